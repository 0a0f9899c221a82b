/** The fields that say what is to be played: the game, the dice and the house rules. */

import { button, h } from "../dom.js";
import { field, met, pills, ruleFields, select, toggle } from "../parts/fields.js";
import { labelled, locale, t } from "../text.js";
import { departures, presetOf, rulesOf, withPreset } from "./plan.js";
import { presetCards } from "./presets.js";

/** @import { Offer, Plan } from "./plan.js" */
/** @import { Option } from "../host.js" */
/** @import { Value } from "../parts/fields.js" */

/** @type {Record<string, string>} */
const DICE = { app: t("On screen"), real: t("Real dice"), "score-only": t("Keep score") };

/**
 * @param {Offer} offer
 * @param {Plan} plan Changed in place.
 * @param {() => void} onChange
 */
export function gameFields(offer, plan, onChange) {
  /** @param {Partial<Plan>} changes */
  const change = (changes) => {
    Object.assign(plan, changes);
    onChange();
  };
  const presets = presetCards(offer.presets, (name) => change(withPreset(offer, plan, name)));
  const dice = pills(t("Dice"), Object.entries(DICE), (kind) => change({ dice: kind }));
  const rules = ruleFields(offer.options, (name, value) =>
    change({ rules: { ...plan.rules, [name]: value } }),
  );
  const sums = toggle(t("Do the sums yourself"), plan.sums, (on) => change({ sums: on }));
  const hints = select(
    [
      [true, t("On")],
      [false, t("Off")],
    ],
    plan.hints,
    (on) => change({ hints: on }),
  );
  const goal = field(
    t("Your aim, for hints and the review"),
    select(Object.entries(offer.goals), plan.goal, (aim) => change({ goal: aim })),
  );
  const [aboutDice, aboutRules] = [h("p", { class: "quiet" }), h("p")];
  const clear = button(t("Clear"), () => change({ rules: {} }));
  const ownRules = h("div", { class: "own-rules" }, aboutRules, clear);
  const houseRules = h(
    "details",
    { class: "panel" },
    h("summary", {}, h("strong", {}, t("House rules"))),
    h("div", { class: "fields" }, rules.elements, field(t("Hints"), hints), goal),
  );
  houseRules.addEventListener("invalid", () => houseRules.setAttribute("open", ""), true);

  /** @param {boolean} alone */
  function show(alone) {
    const chosen = rulesOf(offer, plan);
    const diceOffered = (/** @type {string} */ kind) =>
      kind !== "score-only" || met(offer.score_only_needs, chosen);
    if (!diceOffered(plan.dice)) plan.dice = "app";
    const idle = [
      ...offer.options.filter((each) => alone && each.needs_rivals).map((each) => each.name),
      ...(plan.dice === "score-only" ? ["first"] : []),
    ];
    const own = departures(offer, plan).filter(({ name }) => !idle.includes(name));
    presets.show(presetOf(offer, plan).name);
    sums.hidden = plan.dice === "score-only";
    dice.show(plan.dice, diceOffered);
    rules.show(Object.fromEntries(Object.entries(chosen).filter(([name]) => !idle.includes(name))));
    hints.value = String(plan.hints);
    goal.hidden = !alone;
    ownRules.hidden = own.length === 0;
    aboutRules.textContent = t("Your house rules too · {rules}", {
      rules: own.map((option) => inWords(option, chosen[option.name])).join(" · "),
    });
    aboutDice.textContent = `${offer.dice_kinds[plan.dice]}.`;
  }

  return {
    game: h("div", { class: "stack" }, presets.element, ownRules),
    rest: [h("div", { class: "stack" }, dice.element, aboutDice, sums), houseRules],
    show,
  };
}

/**
 * @param {Option} option
 * @param {Value} value
 */
function inWords({ label, values }, value) {
  const words = values?.find(([each]) => each === value)?.[1] ?? value.toLocaleString(locale());
  return labelled(label, words).join("");
}
