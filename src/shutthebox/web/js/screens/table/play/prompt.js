/** The prompt: the words beside the dice, which say what to do or what has happened. */

import { flipsWith } from "../../../parts/box.js";
import { typedScore } from "../../../parts/keypad.js";
import { t, tn } from "../../../text.js";
import { named, series, sum } from "../../../values.js";

/** @import { Input, Assignment } from "./side-state.js" */
/** @import { SeatView as Seat } from "../../../host.js" */
/** @import { View } from "../../../types.js" */

/**
 * Gives the prompt's lines. There is usually one, and a few at the end of a turn.
 * @param {View} view
 * @param {Assignment} assignment
 * @param {Input} input
 * @returns {string[]}
 */
export function promptFor(view, { shown, mover, scores, typing, ended }, { chosen, faces, typed }) {
  const seat = view.seats[shown];
  if (mover !== undefined && view.seats[mover].whole_turn)
    return [typing ? typedScore(typed, scores) : standing(chosen, scores)];
  const throws = mover !== undefined && view.dice === "real" ? view.seats[mover].throws : [];
  const asks = throws.length > 0 ? [realDice(throws, faces)] : [];
  if (faces.length > 0) return asks;
  if (ended && hasOnlyAScore(view, seat)) {
    const total = view.totals[shown] ?? 0;
    return seat.turns > 1 ? [t("{total} in all", { total })] : turnOver(view, seat);
  }
  if (ended && view.seats.length > 1 && !view.pupil) return []; // The score sheet says it all.
  if (seat.answering) {
    if (mover !== shown) return [thrownFaces(seat)];
    return [
      chosen.length > 0
        ? `${chosen.join(" + ")} = ?`
        : t("Count the dots. Tap tiles that make the same number."),
    ];
  }
  if (seat.flips.length > 0) {
    if (chosen.length > 0) return [soFar(chosen, seat)];
    return [mover === shown ? toFlip(seat) : threw(seat)];
  }
  if (seat.gone && seat.unnamed) return [t("You left the game.")];
  if (seat.gone) return [t("{name} left the game.", { name: named(seat.name) })];
  if (view.pupil && seat.left && !seat.still_plays && !ended)
    return [...turnOver(view, seat).slice(0, 2), ownResult(view, shown)];
  // The faces that appear below ask for the next throw well enough, unless one die would do.
  if (seat.left) return [...turnOver(view, seat), ...(throws.includes(1) ? asks : [])];
  if (seat.sums && seat.flipped.length > 0) return [otherWays(seat), ...asks];
  if (view.events.includes("start")) {
    const { name, unnamed } = view.seats[Number(view.starter)];
    return [unnamed ? t("You start!") : t("{name} starts!", { name: named(name) })];
  }
  if (view.roll_off && seat.dice.length > 0) return [threw(seat)];
  if (seat.needed && mover === shown) return [needed(seat), ...(throws.includes(1) ? asks : [])];
  if (asks.length > 0 || seat.flipped.length === 0) return asks;
  const waiting = view.layout.at_once && !view.over && !view.to_move.includes(shown);
  return [waiting ? `${done(seat.flipped, seat)} · ${t("waiting")}` : done(seat.flipped, seat)];
}

/**
 * Says whether a seat's last turn was entered as a number, so that its tiles are not known.
 * @param {View} view
 * @param {Seat} seat
 */
export function hasOnlyAScore({ dice }, { left, last_score }) {
  return dice === "score-only" && !left && last_score !== null;
}

/**
 * Gives the odds of the next throw. If there is a choice of dice, it says which they are for.
 * @param {Seat} seat
 */
function needed({ needed: odds, throws, usual_throw }) {
  if (throws.length < 2) return odds;
  return usual_throw === 1 ? t("One die? {odds}", { odds }) : t("Two dice? {odds}", { odds });
}

/**
 * Says what the tiles that are left open would score.
 * @param {number[]} tiles
 * @param {number[]} scores Indexed by the open tiles as bits. Empty until loaded.
 */
export function standing(tiles, scores) {
  if (tiles.length === 0) return t("Tap the tiles that are still open");
  const score = scores[sum(tiles.map((tile) => 2 ** (tile - 1)))];
  return score === undefined ? tiles.join(", ") : t("Scores {score}", { score });
}

/**
 * @param {number[]} throws
 * @param {number[]} faces
 */
function realDice(throws, [first, second]) {
  if (!throws.includes(2))
    return first ? t("One die only: {face}", { face: first }) : t("Roll one die only");
  if (first) return `${first} + ${second ?? "?"}`;
  return throws.includes(1) ? t("Roll one die or two") : t("Tap the dice that you rolled");
}

/** @param {Seat} seat */
function threw({ name, unnamed, dice }) {
  const values = { name: named(name), total: sum(dice) };
  return unnamed ? t("You rolled {total}", values) : t("{name} rolled {total}", values);
}

/**
 * Says what the dice show, without their total.
 * @param {Seat} seat
 */
export function thrownFaces({ name, unnamed, dice }) {
  const values = { name: named(name), dice: series(dice) };
  return unnamed ? t("You rolled {dice}.", values) : t("{name} rolled {dice}.", values);
}

/** @param {Seat} seat */
export function otherWays({ flipped, other_ways }) {
  const values = {
    total: sum(flipped),
    ways: other_ways
      .map((way) => (way.length > 1 ? way.join("+") : t("the {tile} on its own", { tile: way[0] })))
      .join(", "),
  };
  return other_ways.length > 0
    ? t("Yes, {total}! Other ways: {ways}", values)
    : t("Yes, {total}! That was the only way.", values);
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function ownResult({ seats, totals }, seat) {
  const values = { count: seats[seat].turns, total: totals[seat] ?? 0 };
  if (values.count === 0) return t("The game is over.");
  return tn("You scored {total} in {count} turn.", "You scored {total} in {count} turns.", values);
}

/** @param {Seat} seat */
function toFlip(seat) {
  const { flips, opens } = seat;
  if (flips.every((flip) => numbers(seat).includes(sum(flip)))) {
    const total = totalsOf(seat, flips);
    return opens ? t("Open tiles that make {total}", { total }) : t("Make {total}", { total });
  }
  const tiles = series(
    flips.map((flip) => flip.join(" + ")),
    "disjunction",
  );
  return opens ? t("Open {tiles}", { tiles }) : t("Shut {tiles}", { tiles });
}

/**
 * Says why a turn has ended, and how its score comes about. After a first turn, it adds that low is good.
 * @param {View} view
 * @param {Seat} seat
 */
function turnOver({ layout }, { left, why_stuck, scoring, turns, last_score }) {
  if (!why_stuck && left?.length === 0) return [t("Every tile is shut!")];
  if (!why_stuck) return last_score === null ? [] : [t("Scores {score}", { score: last_score })];
  const newcomer = layout.scored && turns === 1 && t("That is the score. Low is good.");
  return [why_stuck, scoring, newcomer || ""].filter(Boolean);
}

/**
 * Gives the numbers that a seat's throw can count as.
 * @param {Seat} seat
 */
function numbers({ makes, dice }) {
  return makes.length > 0 ? makes.map(([number]) => number) : [sum(dice)];
}

/**
 * Lists the numbers that these flips make, as "8 or 2".
 * @param {Seat} seat
 * @param {number[][]} flips
 */
function totalsOf(seat, flips) {
  const made = numbers(seat).filter((number) => flips.some((flip) => sum(flip) === number));
  return series(made.length > 0 ? made : numbers(seat), "disjunction");
}

/**
 * Gives "5 − 3 = 2", where the dice could have made something else.
 * @param {number[]} tiles
 * @param {Seat} seat
 */
function working(tiles, { makes }) {
  const [number, words] = makes.find(([made]) => made === sum(tiles)) ?? [];
  return words && `${words} = ${number}`;
}

/**
 * Describes the tiles chosen so far, as "3 + ? = 7".
 * @param {number[]} tiles
 * @param {Seat} seat
 */
function soFar(tiles, seat) {
  const fitting = flipsWith(seat.flips, tiles);
  const longer = fitting.filter((flip) => flip.length > tiles.length);
  if (longer.length === 0) return done(tiles, seat);
  const further = `${tiles.join(" + ")} + ? = ${totalsOf(seat, longer)}`;
  if (longer.length === fitting.length) return further;
  return t("{sum}, or go on: {further}", {
    sum: working(tiles, seat) ?? tiles.join(" + "),
    further,
  });
}

/**
 * Describes a complete flip, as "3 + 4 = 7 shut".
 * @param {number[]} tiles
 * @param {Seat} seat
 */
function done(tiles, seat) {
  const added = tiles.join(" + ");
  const how = working(tiles, seat);
  const made = tiles.length > 1 && !how ? `${added} = ${sum(tiles)}` : added;
  const flipped = seat.opens ? t("{sum} opened", { sum: made }) : t("{sum} shut", { sum: made });
  return how ? `${how} · ${flipped}` : flipped;
}
