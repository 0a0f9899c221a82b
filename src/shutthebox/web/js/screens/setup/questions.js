/** The questions about what is to be played, for a new table and for a lobby that changes its game. */

import { button, h } from "../../dom.js";
import { choice, toggle } from "../../parts/fields.js";
import { groupedRules, numberRules, valueIn } from "../../parts/house-rules.js";
import { folded, quiet, section } from "../../parts/layout.js";
import { t } from "../../text.js";
import { gameOf, hintsOn, rulesOf } from "./plan.js";

/** @import { Child } from "../../dom.js" */
/** @import { SetupForm } from "../../host.js" */
/** @import { Rules } from "../../types.js" */
/** @import { Plan } from "./plan.js" */

/** @type {[string, string][]} */
const DICE = [
  ["app", t("On this screen")],
  ["score-only", t("On a wooden box")],
  ["real", t("With real dice")],
];

/**
 * @param {SetupForm} form
 * @param {Plan} plan The answers are put into it.
 * @param {boolean} alone
 * @param {Child} [afterTheGame] Whatever follows from the choice of game.
 */
export function gameQuestions(form, plan, alone, afterTheGame) {
  const set = (/** @type {Partial<Plan>} */ changes) => void Object.assign(plan, changes);
  const setRule = (/** @type {string} */ name, /** @type {Rules[string]} */ value) =>
    set({ rules: { ...plan.rules, [name]: value } });
  const rules = rulesOf(form, plan);
  // Players at a wooden box settle who starts themselves.
  const asked = form.options.filter(
    ({ name, needs_rivals }) =>
      !(alone && needs_rivals) && !(name === "first" && plan.dice === "score-only"),
  );
  /** @type {[string, string, string][]} */
  const games = form.games.map(({ name, title, about }) => [name, title, about]);
  const numbers = numberRules(asked, rules, setRule);
  const stakes = t("If it is 1: {rule}", { rule: gameOf(form, plan).stakes });
  const changed = Object.keys(plan.rules).length > 0;
  return [
    h(
      "div",
      { class: "stack" },
      choice(t("How are you playing?"), DICE, plan.dice, (dice) => set({ dice })),
      quiet(`${form.dice_kinds[plan.dice]}.`),
    ),
    choice(t("Which game?"), games, plan.game, (game) => set({ game }), "cards felt"),
    afterTheGame,
    h("div", { class: "stack" }, numbers, Number(rules.stake) > 0 && !alone && quiet(stakes)),
    section(
      t("House rules"),
      groupedRules(asked, rules, setRule),
      plan.dice !== "score-only" && help(form, plan, alone),
      unused(form, plan, rules),
      changed && button(t("Back to the usual rules"), () => set({ rules: {} }), { class: "link" }),
    ),
  ];
}

/**
 * @param {SetupForm} form
 * @param {Plan} plan
 * @param {boolean} alone
 */
function help({ goals }, plan, alone) {
  const aim = t("Your aim, for hints and the review");
  return folded(t("Hints"), hintsOn(plan) ? t("on") : t("off"), [
    toggle(t("Players may ask for the best choice"), hintsOn(plan), (on) => (plan.hints = on)),
    alone && choice(aim, Object.entries(goals), plan.goal, (goal) => (plan.goal = goal), "options"),
  ]);
}

/**
 * Names the chosen house rules that this game has no use for. The plan keeps them for other games.
 * @param {SetupForm} form
 * @param {Plan} plan
 * @param {Rules} rules
 */
function unused({ options }, plan, rules) {
  const idle = options
    .filter(({ name, ...option }) => ![rules[name], option.default].includes(plan.rules[name]))
    .flatMap((option) => valueIn(plan.rules, option)?.in_short ?? []);
  const words = t("Not used in this game: {rules}", { rules: idle.join(" · ") });
  return idle.length > 0 && h("p", { class: "trouble" }, words);
}
