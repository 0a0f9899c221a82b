import { called, t, tn } from "../text.js";
import { listed, named } from "../values.js";
import { myMoves } from "./focus.js";

/** @import { View } from "../types.js" */

/**
 * Whose turn it is.
 * @param {View} view
 * @param {boolean} facing All can act at once, each on their own side.
 */
export function headline(view, facing = false) {
  const [mine] = myMoves(view);
  if (view.over) return t("Game over");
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
