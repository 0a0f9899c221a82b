/** Whose box a device shows, and whose move it offers. */

/** @import { SeatView as Seat } from "../../../host.js" */
/** @import { View } from "../../../types.js" */

/**
 * Says whether a seat has thrown, and has yet to choose its tiles.
 * @param {Seat} seat
 */
export function hasThrown({ flips, answering }) {
  return flips.length > 0 || answering;
}

/**
 * Gives the seats that this device may act for now. One that owes a flip comes first.
 * @param {View} view
 */
export function myMoves({ to_move, yours, seats, entering }) {
  if (entering !== undefined) return [entering];
  const mine = to_move.filter((seat) => yours.includes(seat) && seats[seat].held_by === "device");
  return mine.sort((a, b) => Number(hasThrown(seats[b])) - Number(hasThrown(seats[a])));
}

/**
 * Gives the seat whose box is shown large. A finished turn stays on show until the next throw.
 * @param {View} view
 */
export function seatOnShow(view) {
  const { actor, yours, seats } = view;
  const [mine] = myMoves(view);
  if (view.pupil) return mine ?? Number(yours.at(-1));
  if (mine !== undefined && seats[mine].answering) return mine;
  const stillIn = yours.filter((seat) => !seats[seat].out && !seats[seat].gone);
  if (view.layout.at_once && !view.roll_off && stillIn.length > 0) {
    // Where all throw at once, other people's throws do not take your box away.
    if (actor === null || !yours.includes(actor)) return mine ?? stillIn[0];
  }
  if (mine !== undefined && (hasThrown(seats[mine]) || seats[mine].whole_turn)) return mine;
  const answering = view.to_move.find((seat) => seats[seat].answering);
  if (answering !== undefined && !view.layout.at_once) return answering;
  if (actor === null || (seats[actor].gone && !view.over)) return mine ?? view.to_move[0] ?? 0;
  const worthSeeing = view.events.includes("roll-off") || seats[actor].left !== null;
  return worthSeeing ? actor : (mine ?? actor);
}

/**
 * Gives the seat whose box replaces `seatOnShow`'s after a pause: the winner, or a player who
 * has to see their own tiles to know how many dice to throw.
 * @param {View} view
 */
export function seatNext(view) {
  const shown = seatOnShow(view);
  const [mine] = myMoves(view);
  const { winners, yours, seats, fresh, layout } = view;
  if (view.pupil) return shown;
  const winner = [shown, ...yours, ...winners].find((seat) => winners.includes(seat));
  const choosing = mine !== undefined && seats[mine].throws.includes(1);
  const unseen = choosing && !layout.shared_box && seats[mine].open.length < fresh.length;
  return winner ?? (unseen ? mine : shown);
}
