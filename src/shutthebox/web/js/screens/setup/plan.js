/** What the set-up form holds, and the table that it comes to. Nothing here touches the page. */

import { allows, applying, outOfRange } from "../../parts/house-rules.js";
import { t, tn } from "../../text.js";

/** @import { Requests, SetupForm } from "../../host.js" */
/** @import { Rules, View } from "../../types.js" */

/**
 * @typedef {{ name: string, bot: string, sums?: boolean }} Player
 *
 * @typedef {object} Plan
 * @property {string} game
 * @property {Rules} rules Only those that the players have chosen, which outlast a change of game.
 * @property {Player[]} players
 * @property {string} dice
 * @property {boolean} open
 * @property {boolean} led
 * @property {boolean} [overDays] By default, on for an online server, unless only a score is kept.
 * @property {boolean} sums For a whole class.
 * @property {boolean} [hints] By default, on where all share a device.
 * @property {string} goal
 */

export const person = (name = "") => ({ name, bot: "" });
export const placeholder = (/** @type {number} */ seat) =>
  t("Player {number}", { number: seat + 1 });

/**
 * Gives the plan that was last stored, by this release or an earlier one, less whatever is no longer
 * on offer.
 * @param {SetupForm} form
 * @param {Partial<Plan> & { preset?: string }} last
 * @returns {Plan}
 */
export function firstPlan(form, last) {
  const oneOf = (/** @type {object} */ known, /** @type {unknown} */ value, otherwise = "") =>
    typeof value === "string" && Object.hasOwn(known, value) ? value : otherwise;
  const stored = { ...form.presets[oneOf(form.presets, last.preset)], ...last.rules };
  const valid = form.options.filter((option) => allows(option, stored[option.name]));
  const rules = Object.fromEntries(valid.map(({ name }) => [name, stored[name]]));
  const known = form.games.some(({ name }) => name === last.game);
  const players = last.players?.map(({ name, bot, sums }) => ({
    name,
    bot: oneOf(form.bots, bot === "highest" ? "thumb" : bot), // The good bot has taken its place.
    sums: typeof sums === "boolean" ? sums : (last.sums && !last.led) || undefined,
  }));
  return {
    ...(known ? { game: String(last.game), rules } : asGame(form, rules)),
    players: players ?? [person(), person()],
    dice: oneOf(form.dice_kinds, last.dice, "app"),
    goal: oneOf(form.goals, last.goal, "score"),
    open: form.shared && last.open === true,
    led: form.shared && last.led === true,
    sums: last.sums === true && last.led === true,
    overDays: typeof last.overDays === "boolean" ? last.overDays : undefined,
    hints: typeof last.hints === "boolean" ? last.hints : undefined,
  };
}

/**
 * Gives the plan of an existing table.
 * @param {SetupForm} form
 * @param {View} view
 */
export function planOf(form, { rules, dice, hints }) {
  return firstPlan(form, { rules, dice, hints });
}

/**
 * Finds the listed game that some rules belong to, and gives it with the rules that differ from it.
 * @param {SetupForm} form
 * @param {Rules} rules
 */
function asGame(form, rules) {
  const [first, ...others] = form.games;
  const isIt = (/** @type {Rules} */ own) =>
    own.mode ? own.mode === rules.mode : Object.keys(own).every((key) => own[key] === rules[key]);
  const game = others.find((each) => isIt(each.rules)) ?? first;
  const usual = inForce(form, { ...game.rules, rounds: rules.rounds });
  const own = form.options.filter(({ name, default: otherwise }) => {
    const expected = name === "rounds" ? game.rules.rounds : usual[name];
    return name !== "mode" && name in rules && rules[name] !== (expected ?? otherwise);
  });
  return { game: game.name, rules: Object.fromEntries(own.map(({ name }) => [name, rules[name]])) };
}

/**
 * @param {SetupForm} form
 * @param {Plan} plan
 */
export function gameOf({ games }, { game }) {
  return games.find(({ name }) => name === game) ?? games[0];
}

/**
 * Gives the rules in force: the players' own, and for the rest whatever suits their game.
 * @param {SetupForm} form
 * @param {Plan} plan
 */
export function rulesOf(form, plan) {
  const suited = {
    ...(plan.led && form.for_a_class),
    ...(overDays(form, plan) && { first: "listed" }), // Rolling for the start could take days.
    ...gameOf(form, plan).rules,
  };
  return inForce(form, { ...suited, ...plan.rules });
}

/**
 * @param {SetupForm} form
 * @param {Rules} wanted
 */
function inForce({ options, for_several_rounds }, wanted) {
  return applying(options, { ...(Number(wanted.rounds) > 1 && for_several_rounds), ...wanted });
}

/**
 * @param {SetupForm} form
 * @param {Plan} plan
 */
export function overDays(form, plan) {
  return plan.open && !plan.led && (plan.overDays ?? (form.online && plan.dice !== "score-only"));
}

/** @param {Plan} plan */
export const hintsOn = (plan) => plan.hints ?? !plan.open;

/**
 * Says whether a player does the sums. In a game for a child, the first player does by default.
 * @param {SetupForm} form
 * @param {Plan} plan
 * @param {Player} player
 */
export function doesSums(form, plan, player) {
  return !player.bot && (player.sums ?? (gameOf(form, plan).sums && player === plan.players[0]));
}

/**
 * Says why these rules cannot be played, if they cannot.
 * @param {SetupForm} form
 * @param {Plan} plan
 */
export function whyNotRules(form, plan) {
  /** @type {Rules} */
  const rules = { ...rulesOf(form, plan), dice: plan.dice };
  const clashes = (/** @type {SetupForm["clashes"][0]} */ { when }) =>
    Object.entries(when).every(([name, values]) => values.includes(rules[name]));
  return outOfRange(form.options, rules) ?? form.clashes.find(clashes)?.why;
}

/**
 * Says why these people cannot sit down, if they cannot.
 * @param {SetupForm} form
 * @param {Plan} plan
 */
export function whyNotPlayers(form, plan) {
  if (plan.led) return;
  const { fewest, most } = gameOf(form, plan);
  const nameless = plan.open && plan.players.some(({ name, bot }) => !bot && !name.trim());
  if (nameless) return t("Type a name, so that the others know who is who.");
  return wrongNumber(plan.players.length, { fewest: plan.open ? 0 : fewest, most });
}

/**
 * @param {number} count Of players.
 * @param {{ fewest: number, most: number }} game
 */
export function wrongNumber(count, { fewest, most }) {
  if (count < fewest) {
    return tn("This game needs {count} more player.", "This game needs {count} more players.", {
      count: fewest - count,
    });
  }
  if (count <= most) return;
  return tn(
    "This game is for {count} player: remove {extra}.",
    "This game is for {count} players: remove {extra}.",
    { count: most, extra: count - most },
  );
}

/**
 * Gives the fields of the request that makes the plan's table.
 * @param {SetupForm} form
 * @param {Plan} plan
 */
export function tableFrom(form, plan) {
  const { dice, open, led } = plan;
  const onlyPerson = plan.players.filter((each) => !each.bot).length === 1;
  const players = (led ? [] : plan.players).map((player, seat) => {
    if (player.bot) return { bot: player.bot };
    const name = player.name.trim();
    const sums = doesSums(form, plan, player) || undefined;
    return onlyPerson && !name
      ? { unnamed: true, sums }
      : { name: name || placeholder(seat), sums };
  });
  const goal = players.length === 1 && !open ? plan.goal : undefined;
  const table = {
    players,
    rules: rulesOf(form, plan),
    dice,
    open,
    led,
    hints: hintsOn(plan),
    goal,
    over_days: overDays(form, plan),
  };
  return /** @type {Requests["make"][0]} */ (table);
}
