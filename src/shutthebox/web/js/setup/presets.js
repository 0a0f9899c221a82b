/** The choice of game: the few that most people want, and the rest one tap away. */

import { button, h } from "../dom.js";
import { t } from "../text.js";

/** @import { Preset } from "../host.js" */

/**
 * @param {Preset[]} presets
 * @param {(name: string) => void} onChange
 */
export function presetCards(presets, onChange) {
  const ordered = [...presets].sort((a, b) => Number(b.popular) - Number(a.popular));
  const inputs = ordered.map(({ name, title }) =>
    h("input", {
      type: "radio",
      name: "preset",
      "aria-label": title,
      "aria-describedby": `about-${name}`,
      onchange: () => onChange(name),
    }),
  );
  const cards = ordered.map(({ name, title, about, popular }, n) => {
    const words = [h("strong", {}, title), h("span", { id: `about-${name}` }, about)];
    return h("label", { hidden: !popular }, inputs[n], words);
  });
  const more = button(t("More games"), () => {
    const next = cards.find((card) => card.hidden);
    for (const card of cards) card.hidden = false;
    more.hidden = true;
    next?.querySelector("input")?.focus({ preventScroll: true });
  });
  const choices = h("div", { class: "pills cards felt" }, cards, more);
  return {
    element: h("fieldset", {}, h("legend", {}, t("Game")), choices),
    /** @param {string} chosen It is in sight, popular or not. */
    show(chosen) {
      const n = ordered.findIndex(({ name }) => name === chosen);
      [inputs[n].checked, cards[n].hidden] = [true, false];
    },
  };
}
