/** Form fields. Each shows a value that it is given, and reports a new one. */

import { button, h } from "../dom.js";
import { t } from "../text.js";

/** @import { Child, Listener, Props } from "../dom.js" */

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", { class: "quiet" }, label), control);
}

/**
 * @template {string | number} V
 * @param {[V, string][]} values
 * @param {V} chosen
 * @param {(value: V) => unknown} onChange
 * @param {Props} [props]
 */
export function select(values, chosen, onChange, props) {
  const options = values.map(([value, words]) => h("option", { key: value, value }, words));
  /** @type {Listener} */
  const onchange = ({ target }) => onChange(values[target.selectedIndex][0]);
  return h("select", { value: chosen, onchange, ...props }, options);
}

/**
 * @param {Child} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} onChange
 */
export function toggle(label, on, onChange) {
  const props = { type: "checkbox", role: "switch", checked: on, onclick: () => onChange(!on) };
  return h("label", { class: "switch" }, h("span", {}, label), h("input", props));
}

/**
 * Draws a question with radio buttons.
 * @template V
 * @param {string} question
 * @param {[value: V, words: string, about?: string | null][]} answers
 * @param {V} chosen
 * @param {(value: V) => unknown} onChange
 * @param {string} look Short answers go in a row, as "pills"; others are "cards" or "options".
 */
export function choice(question, answers, chosen, onChange, look = "pills") {
  const labels = answers.map(([value, words, about]) => {
    const checked = value === chosen;
    const input = h("input", {
      type: "radio",
      name: question,
      checked,
      onclick: () => onChange(value),
    });
    const said = [h("strong", {}, words), about && [" ", h("small", {}, about)]];
    return h("label", { key: String(value) }, input, h("span", {}, said));
  });
  const legend = h("legend", {}, question);
  return h("fieldset", { key: question }, legend, h("div", { class: ["answers", look] }, labels));
}

/**
 * Draws a question whose answer is a whole number, with − and + buttons.
 * @param {string} question
 * @param {{ min?: number, max?: number }} range
 * @param {number} value It is NaN while the field is empty.
 * @param {(value: number) => unknown} onChange
 */
export function stepper(question, { min = 0, max = 0 }, value, onChange) {
  const step = (
    /** @type {number} */ by,
    /** @type {string} */ sign,
    /** @type {string} */ name,
  ) => {
    const next = Math.min(max, Math.max(min, Math.round(value || 0) + by));
    const props = { "aria-label": name, "aria-disabled": String(next === value) };
    return button(sign, () => onChange(next), props);
  };
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min,
    max,
    value: Number.isNaN(value) ? "" : value,
    "aria-label": question,
    oninput: ({ target }) => onChange(target.valueAsNumber),
    // Enter finishes the number, and not the form.
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      event.target.blur();
    },
  });
  const controls = h("div", {}, step(-1, "−", t("Fewer")), input, step(1, "+", t("More")));
  return h("div", { key: question, class: "stepper" }, h("h2", {}, question), controls);
}
