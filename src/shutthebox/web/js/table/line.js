/** The one line on the baize. */

import { named } from "../words.js";

/** @import { View } from "../types.js" */

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * @param {View} view
 * @param {number} shown
 * @param {number | undefined} mover
 * @param {number[]} chosen
 * @param {number[]} faces
 */
export function lineFor(view, shown, mover, chosen, faces) {
  const seat = view.seats[shown];
  const total = sum(seat.dice);
  if (view.over) return view.ending;
  if (mover !== undefined && view.seats[mover].whole_turn) {
    return chosen.length > 0 ? `Standing: ${chosen.join(", ")}` : "Tap the tiles left standing";
  }
  if (faces.length > 0) return `${faces[0]} + ${faces[1] ?? "?"}`;
  if (seat.flips.length > 0) {
    if (chosen.length > 0) return equation(chosen, seat.flips, total);
    if (mover !== shown) return `${named(seat.name)} threw ${total}`;
    if (seat.flips.some((flip) => sum(flip) !== total)) {
      return `${seat.opens ? "Open" : "Shut"} ${seat.flips.map((flip) => flip.join(" + ")).join(" or ")}`;
    }
    return seat.opens ? `Open tiles that make ${total}` : `Make ${total}`;
  }
  if (seat.left?.length === 0) return "Every tile down!";
  if (seat.left) {
    const scored = seat.last_score === null ? "" : ` · scored ${seat.last_score}`;
    return `${total ? `Stuck on ${total}` : "Stuck"}${scored}`;
  }
  if (view.events.includes("start"))
    return `Roll-off to ${named(view.seats[view.to_move[0]].name)}`;
  if (view.roll_off && total) return `${named(seat.name)} threw ${total}`;
  if (mover !== undefined && view.dice === "real") return "Tap the faces that you threw";
  if (seat.flipped.length === 0) return "";
  const waiting = view.rules.order === "together" && !view.to_move.includes(shown);
  return `${equation(seat.flipped, [seat.flipped], total)}${waiting ? " · waiting" : ""}`;
}

/**
 * "3 + ? = 7" on the way to "3 + 4 = 7".
 * @param {number[]} tiles
 * @param {number[][]} flips
 * @param {number} total
 */
function equation(tiles, flips, total) {
  if (!flips.some((flip) => String(flip) === String(tiles)))
    return `${tiles.join(" + ")} + ? = ${total}`;
  return `Flipped ${tiles.join(" + ")}${tiles.length > 1 ? ` = ${total}` : ""}`;
}
