/** The one line on the baize. */

import { t, tn } from "../text.js";
import { named, series, sum } from "../values.js";

/** @import { Input, Post } from "./side-state.js" */
/** @import { SeatView as Seat } from "../host.js" */
/** @import { View } from "../types.js" */

/**
 * @param {View} view
 * @param {Post} post
 * @param {Input} input
 */
export function promptFor(view, { shown, mover, scores }, { chosen, faces }) {
  const seat = view.seats[shown];
  if (view.over && view.pupil) return ownResult(view, shown);
  if (view.over)
    return view.seats.length === 1 && seat.left?.length === 1
      ? oneTileShort(seat.left)
      : view.ending;
  if (mover !== undefined && view.seats[mover].whole_turn) {
    return standing(chosen, scores);
  }
  const throws = mover !== undefined && view.dice === "real" ? view.seats[mover].throws : [];
  if (faces.length > 0) return realDice(throws, faces);
  if (view.sums && seat.flipped.length > 0 && !seat.left && seat.held_by === "device") {
    return throws.length > 0 ? `${otherWays(seat)} · ${realDice(throws, faces)}` : otherWays(seat);
  }
  if (throws.includes(1) || (throws.length > 0 && seat.left)) {
    return [seat.left ? turnOver(seat) : seat.stakes, realDice(throws, faces)]
      .filter(Boolean)
      .join(" · ");
  }
  if (seat.answering) {
    if (mover !== shown) return thrownFaces(seat);
    return chosen.length > 0 ? `${chosen.join(" + ")} = ?` : t("Which tiles match the dice?");
  }
  if (seat.flips.length > 0) {
    if (chosen.length > 0) return soFar(chosen, seat);
    return mover === shown ? toFlip(seat) : threw(seat);
  }
  if (seat.gone && seat.unnamed) return t("You left the game.");
  if (seat.gone) return t("{name} left the game.", { name: named(seat.name) });
  if (seat.left) return turnOver(seat);
  if (view.events.includes("start")) {
    const { name, unnamed } = view.seats[Number(view.starter)];
    return unnamed ? t("Roll-off to you") : t("Roll-off to {name}", { name: named(name) });
  }
  if (view.roll_off && seat.dice.length > 0) return threw(seat);
  if (throws.length > 0) return (mover === shown && seat.stakes) || realDice(throws, faces);
  if (seat.stakes && mover === shown) return seat.stakes;
  if (seat.flipped.length === 0) return "";
  const flipped = done(seat.flipped, seat);
  const waiting = view.layout.at_once && !view.to_move.includes(shown);
  return waiting ? `${flipped} · ${t("waiting")}` : flipped;
}

/**
 * @param {number[]} tiles
 * @param {number[]} scores As `About` has them, or none if they have yet to come.
 */
export function standing(tiles, scores = []) {
  if (tiles.length === 0) return t("Tap the tiles left standing");
  const score = scores[sum(tiles.map((tile) => 2 ** (tile - 1)))];
  return score === undefined ? tiles.join(", ") : t("Scores {score}", { score });
}

/**
 * @param {number[]} throws
 * @param {number[]} faces
 */
function realDice(throws, [first, second]) {
  if (!throws.includes(2))
    return first ? t("One die only: {face}", { face: first }) : t("Throw one die only");
  if (first) return `${first} + ${second ?? "?"}`;
  return throws.includes(1) ? t("Throw one die or two") : t("Tap the faces that you threw");
}

/** @param {Seat} seat */
function threw({ name, unnamed, dice }) {
  const values = { name: named(name), total: sum(dice) };
  return unnamed ? t("You threw {total}", values) : t("{name} threw {total}", values);
}

/** @param {Seat} seat Without their total. */
export function thrownFaces({ name, unnamed, dice }) {
  const values = { name: named(name), dice: series(dice) };
  return unnamed ? t("You threw {dice}.", values) : t("{name} threw {dice}.", values);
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
    const total = within(seat, flips);
    return opens ? t("Open tiles that make {total}", { total }) : t("Make {total}", { total });
  }
  const tiles = series(
    flips.map((flip) => flip.join(" + ")),
    "disjunction",
  );
  return opens ? t("Open {tiles}", { tiles }) : t("Shut {tiles}", { tiles });
}

/** @param {Seat} seat */
function turnOver({ left, dice, last_score }) {
  if (left?.length === 0) return t("Every tile down!");
  if (left?.length === 1 && dice.length > 0) return oneTileShort(left);
  const stuck = dice.length > 0 ? t("Stuck on {total}", { total: sum(dice) }) : t("Stuck");
  return last_score === null ? stuck : `${stuck} · ${t("scored {score}", { score: last_score })}`;
}

/** @param {number[]} left */
function oneTileShort([tile]) {
  return t("So close! Only the {tile} was left.", { tile });
}

/** @param {Seat} seat What its throw can count as. */
function numbers({ makes, dice }) {
  return makes.length > 0 ? makes.map(([number]) => number) : [sum(dice)];
}

/**
 * "8 or 2": the numbers that these flips make.
 * @param {Seat} seat
 * @param {number[][]} flips
 */
function within(seat, flips) {
  const made = numbers(seat).filter((number) => flips.some((flip) => sum(flip) === number));
  return series(made.length > 0 ? made : numbers(seat), "disjunction");
}

/**
 * "5 − 3 = 2", where the dice could have made something else.
 * @param {number[]} tiles
 * @param {Seat} seat
 */
function working(tiles, { makes }) {
  const [number, words] = makes.find(([made]) => made === sum(tiles)) ?? [];
  return words && `${words} = ${number}`;
}

/**
 * "3 + ? = 7" on the way to "3 + 4 = 7".
 * @param {number[]} tiles
 * @param {Seat} seat
 */
function soFar(tiles, seat) {
  const fitting = seat.flips.filter((flip) => tiles.every((tile) => flip.includes(tile)));
  const longer = fitting.filter((flip) => flip.length > tiles.length);
  if (longer.length === 0) return done(tiles, seat);
  const further = `${tiles.join(" + ")} + ? = ${within(seat, longer)}`;
  if (longer.length === fitting.length) return further;
  return t("{sum}, or go on: {further}", {
    sum: working(tiles, seat) ?? tiles.join(" + "),
    further,
  });
}

/**
 * @param {number[]} tiles
 * @param {Seat} seat
 */
function done(tiles, seat) {
  const [added, how] = [tiles.join(" + "), working(tiles, seat)];
  if (how) return `${how} · ${t("Flipped {sum}", { sum: added })}`;
  return t("Flipped {sum}", { sum: tiles.length > 1 ? `${added} = ${sum(tiles)}` : added });
}
