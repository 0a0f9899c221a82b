/** Form fields, and the house rules as a form, built from the host's list of options. */

import { h } from "../dom.js";

/** @import { Option } from "../host.js" */
/** @import { Needs, Rules } from "../types.js" */
/** @typedef {Rules[string]} Value */

let made = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id = `field-${made++}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

/**
 * @template {Value} V
 * @param {[V, string, ...unknown[]][]} values
 * @param {V} chosen
 * @param {(value: V) => void} onChange
 */
export function select(values, chosen, onChange) {
  const options = values.map(([value, words]) =>
    h("option", { value: String(value), selected: value === chosen }, words),
  );
  const element = h("select", {}, options);
  element.addEventListener("change", () => onChange(values[element.selectedIndex][0]));
  return element;
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => void} onChange
 */
export function toggle(label, on, onChange) {
  const input = h("input", { type: "checkbox", role: "switch", checked: on });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "switch" }, label, input);
}

/**
 * A row of choices, of which at most one is ticked.
 * @template V
 * @param {string} title
 * @param {[V, string][]} values
 * @param {(value: V) => void} onChange
 */
export function pills(title, values, onChange) {
  const name = `field-${made++}`;
  const inputs = values.map(([value]) =>
    h("input", { type: "radio", name, onchange: () => onChange(value) }),
  );
  const labels = inputs.map((input, n) => h("label", {}, input, values[n][1]));
  return {
    element: h("fieldset", {}, h("legend", {}, title), h("div", { class: "pills" }, labels)),
    /**
     * @param {V | undefined} chosen
     * @param {(value: V) => boolean} offered
     */
    show(chosen, offered = () => true) {
      values.forEach(([value], n) => {
        inputs[n].checked = value === chosen;
        labels[n].hidden = !offered(value);
      });
    },
  };
}

/**
 * @param {Needs} needs
 * @param {Rules} rules
 */
export function met(needs, rules) {
  return Object.entries(needs).every(
    ([name, values]) => !(name in rules) || values.includes(rules[name]),
  );
}

/**
 * Every option that applies, with its chosen value or else its default.
 * @param {Option[]} options
 * @param {Rules} chosen
 * @returns {Rules}
 */
export function applying(options, chosen) {
  const all = Object.fromEntries(
    options.map((each) => [each.name, chosen[each.name] ?? each.default]),
  );
  const fitting = (/** @type {Option} */ { name, values, ...option }) => {
    const needs = values?.find(([value]) => value === all[name])?.[2] ?? {};
    return [name, met(needs, all) ? all[name] : option.default];
  };
  return Object.fromEntries(options.filter((each) => met(each.needs, all)).map(fitting));
}

/**
 * @param {Option[]} options
 * @param {(name: string, value: Value) => void} onChange
 */
export function ruleFields(options, onChange) {
  const controls = options.map(({ name, values, min, max, ...option }) => {
    if (values) return select(values, option.default, (value) => onChange(name, value));
    const input = h("input", { type: "number", inputmode: "numeric", min, max, required: true });
    // Not on leaving the field: that would move things under the tap that is leaving it.
    input.addEventListener(
      "input",
      () => input.validity.valid && onChange(name, input.valueAsNumber),
    );
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (input.reportValidity()) input.blur();
    });
    return input;
  });
  const elements = options.map((option, n) => field(option.label, controls[n]));
  return {
    elements,
    /** @param {Rules} rules Those left out are not offered. */
    show(rules) {
      options.forEach(({ name, values }, n) => {
        controls[n].querySelectorAll("option").forEach((option, nth) => {
          option.hidden = option.disabled = !met(values?.[nth][2] ?? {}, rules);
        });
        elements[n].hidden = controls[n].disabled = !(name in rules);
        const typing = controls[n].matches("input:focus");
        if (name in rules && !typing) controls[n].value = String(rules[name]);
      });
    },
  };
}
