/** The words at the top of a table. */

import { called, t, tn } from "../../text.js";
import { figure, listed, named } from "../../values.js";
import { myMoves } from "./play/focus.js";

/** @import { SeatView as Seat } from "../../host.js" */
/** @import { View } from "../../types.js" */

/**
 * Gives the headline over one large box. It is never about one player while the box is another's,
 * except to call a player on their own phone to their turn.
 * @param {View} view
 * @param {number} shown The seat whose box it is.
 */
export function headlineOver(view, shown) {
  const seat = view.seats[shown];
  const [mine] = myMoves(view);
  const summoned = view.yours.length === 1 && mine !== undefined && mine !== shown;
  if (view.pupil || summoned || view.seats.length === 1) return headline(view);
  if (view.roll_off || view.events.includes("start")) return t("Who starts?");
  if (view.layout.at_once && !view.over) return headline(view);
  if (shown === view.actor && seat.left && !seat.whole_turn) return howItWent(seat);
  return view.over || view.to_move.includes(shown) ? headline(view) : called(seat.name);
}

/**
 * Says whose turn it is, or else who has won.
 * @param {View} view
 * @param {boolean} facing All can act at once, each on their own side.
 */
export function headline(view, facing = false) {
  const [mine] = myMoves(view);
  if (view.over) return outcome(view);
  if (view.pupil) {
    if (mine !== undefined) return called(view.seats[mine].name);
    return view.yours.some((seat) => view.seats[seat].still_plays)
      ? t("Wait for your turn")
      : t("All done!");
  }
  if (view.yours.length === 1 && mine === view.yours[0]) return t("Your turn");
  const count = view.to_move.length;
  if (count === 1 || (mine !== undefined && !facing)) {
    const { name, unnamed } = view.seats[mine ?? view.to_move[0]];
    return unnamed ? t("Your turn") : t("{name}'s turn", { name: named(name) });
  }
  const names = listed(view.to_move.map((seat) => view.seats[seat].name));
  if (mine === undefined && view.yours.length > 0) {
    if (count === 2) return t("Waiting for {names}", { names });
    return tn("Waiting for {count} player", "Waiting for {count} players", { count });
  }
  if (count === view.seats.length) return t("Everyone plays");
  if (count === 2) return t("{names} to play", { names });
  return tn("{count} still to play", "{count} still to play", { count });
}

/** @param {View} view */
function outcome({ winners, seats, totals, ranking, pupil, challenge }) {
  if (pupil || !ranking) return t("Game over");
  const leaders = (challenge?.standings ?? []).filter(({ place }) => place === 1);
  const first = [
    ...winners.map((seat) => seats[seat]),
    ...leaders.map(({ name, own }) => ({ name, unnamed: own })),
  ];
  if (first.length > 1) return t("It's a tie!");
  if (first.length === 1) {
    const [{ name, unnamed }] = first;
    return unnamed ? t("You win!") : t("{name} wins!", { name: named(name) });
  }
  if (seats.length > 1 || seats[0].turns === 0) return t("Game over");
  const total = Number(totals[0]);
  return seats[0].turns > 1
    ? t("{total} in all", { total: figure(total) })
    : scored(seats[0], total);
}

/**
 * Says how a seat's turn has just ended.
 * @param {Seat} seat
 */
function howItWent(seat) {
  if (seat.last_score !== null) return scored(seat, seat.last_score);
  if (seat.left?.length === 0 && !seat.why_stuck) return called(seat.name);
  return seat.unnamed ? t("You are stuck") : t("{name} is stuck", { name: named(seat.name) });
}

/**
 * @param {Seat} seat
 * @param {number} score
 */
function scored({ name, unnamed }, score) {
  const values = { name: named(name), score: figure(score) };
  return unnamed ? t("You scored {score}", values) : t("{name} scored {score}", values);
}
