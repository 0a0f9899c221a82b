/** What the set-up form holds, and the table that it comes to. Nothing here touches the page. */

import { applying } from "../parts/fields.js";
import { t } from "../text.js";

/** @import { Requests, SetupForm } from "../host.js" */
/** @import { Rules } from "../types.js" */

/**
 * @typedef {SetupForm} Offer
 * @typedef {{ name: string, bot: string }} Player
 *
 * @typedef {object} Plan
 * @property {string} preset
 * @property {Rules} rules The house's own, which outlast a change of preset.
 * @property {Player[]} players
 * @property {string} dice
 * @property {boolean} open
 * @property {boolean} led
 * @property {boolean} sums
 * @property {boolean} hints
 * @property {string} goal
 */

export const person = () => ({ name: "", bot: "" });
export const placeholder = (/** @type {number} */ seat) =>
  t("Player {number}", { number: seat + 1 });

/**
 * @param {Offer} offer
 * @param {Partial<Plan>} last As it was stored, or as a table has it. With no preset, the nearest is found.
 * @returns {Plan}
 */
export function firstPlan(offer, last) {
  const oneOf = (/** @type {object} */ known, /** @type {unknown} */ value, otherwise = "") =>
    typeof value === "string" && Object.hasOwn(known, value) ? value : otherwise;
  const rules = offer.options.flatMap(({ name, values, min = 0, max = 0 }) => {
    const value = last.rules?.[name];
    const inRange = Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
    return (values ? values.some(([each]) => each === value) : inRange) ? [[name, value]] : [];
  });
  const players = last.players?.map(({ name, bot }) => ({ name, bot: oneOf(offer.bots, bot) }));
  /** @type {Plan} Whatever was stored that is not on offer now is passed over. */
  const plan = {
    preset: offer.presets.find(({ name }) => name === last.preset)?.name ?? "",
    rules: Object.fromEntries(rules),
    players: players ?? [person(), person()],
    dice: oneOf(offer.dice_kinds, last.dice, "app"),
    goal: oneOf(offer.goals, last.goal, "score"),
    open: offer.shared && last.open === true,
    led: offer.shared && last.led === true,
    sums: last.sums === true,
    hints: last.hints !== false,
  };
  if (plan.preset) return plan;
  const [{ name }] = offer.presets
    .filter(({ rules }) => Object.keys(rules).every((key) => last.rules?.[key] === rules[key]))
    .sort((a, b) => Object.keys(b.rules).length - Object.keys(a.rules).length);
  return { ...plan, ...withPreset(offer, plan, name) };
}

/**
 * @param {Offer} offer
 * @param {Plan} plan
 */
export function presetOf({ presets }, { preset }) {
  return presets.find(({ name }) => name === preset) ?? presets[0];
}

/**
 * @param {Offer} offer
 * @param {Plan} plan
 */
export function rulesOf(offer, plan) {
  return applying(offer.options, { ...presetOf(offer, plan).rules, ...plan.rules });
}

/**
 * The options in force that are not as the preset has them.
 * @param {Offer} offer
 * @param {Plan} plan
 */
export function departures(offer, plan) {
  const [rules, usual] = [rulesOf(offer, plan), presetOf(offer, plan).rules];
  return offer.options.filter(
    (each) => each.name in rules && rules[each.name] !== (usual[each.name] ?? each.default),
  );
}

/**
 * The house's rules stay, but for those that make the new preset what it is.
 * @param {Offer} offer
 * @param {Plan} plan
 * @param {string} preset
 */
export function withPreset(offer, plan, preset) {
  const { rules } = presetOf(offer, { ...plan, preset });
  const usual = presetOf(offer, plan).rules;
  const kept = offer.options.filter(
    ({ name, ...option }) =>
      name in plan.rules &&
      !(name in rules) &&
      !(name === "mode" && plan.preset) &&
      plan.rules[name] !== (usual[name] ?? option.default),
  );
  return { preset, rules: Object.fromEntries(kept.map(({ name }) => [name, plan.rules[name]])) };
}

/**
 * @param {Offer} offer
 * @param {Plan} plan
 */
export function tableFrom(offer, plan) {
  const { dice, open, led, hints } = plan;
  const players = (led ? [] : plan.players)
    .filter(({ name, bot }) => !plan.open || bot || name.trim())
    .map(({ name, bot }, seat, all) => {
      const onlyPerson = all.filter((each) => !each.bot).length === 1;
      if (bot) return { bot };
      return onlyPerson && !name.trim()
        ? { unnamed: true }
        : { name: name.trim() || placeholder(seat) };
    });
  const goal = players.length === 1 ? plan.goal : undefined;
  const table = { players, rules: rulesOf(offer, plan), dice, open, led, hints, goal };
  return /** @type {Requests["make"][0]} */ (table);
}
