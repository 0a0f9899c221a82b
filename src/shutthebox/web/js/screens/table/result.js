/** What comes after a game: the next one, or the way back from that. */

import { address, here } from "../../addresses.js";
import { button, linkButton } from "../../dom.js";
import { go } from "../../navigation.js";
import { t } from "../../text.js";

/** @import { Connection } from "../../connection.js" */
/** @import { View } from "../../types.js" */

/**
 * Says whether a table has more than one player, or is open to others.
 * @param {View} view
 */
export function inCompany({ seats, bench, open }) {
  return open || seats.length + bench.length > 1;
}

/**
 * Goes to the table that a command leads to, unless the player has gone elsewhere meanwhile.
 * @param {Connection} connection
 * @param {Promise<{ id: string } | undefined>} answer
 */
export async function goOnTo(connection, answer) {
  const next = await answer;
  if (next && here().id === connection.view.id) await go(address.table(next.id));
}

/** @param {Connection} connection */
export function goBack(connection) {
  return goOnTo(connection, connection.send("go_back", {}));
}

/** @param {Connection} connection */
export function goBackButton(connection) {
  const offered = connection.view.may.includes("go_back");
  return offered && button(t("Back to the last game"), () => goBack(connection));
}

/**
 * @param {Connection} connection
 * @param {{ lobby?: boolean, play_off?: boolean }} fields
 */
function rematch(connection, fields = {}) {
  return goOnTo(connection, connection.send("rematch", { ...fields, pass_start: true }, 3));
}

/**
 * Shows who is in: over a game that is being played, or else in the lobby of the next one.
 * @param {Connection} connection
 */
export async function whosIn(connection) {
  if (connection.view.may.includes("rematch")) return rematch(connection, { lobby: true });
  (await import("./whos-in.js")).openWhosIn(connection);
}

/**
 * Gives the buttons for what can be done once a game is over. The likeliest is the main one.
 * @param {Connection} connection
 */
export function resultButtons(connection) {
  const { view } = connection;
  const choosing = view.may.includes("rematch");
  const tied = view.may.includes("play_off");
  const again = view.led || !inCompany(view) ? t("Play again") : t("Rematch");
  const following = !view.led && view.rematch;
  const playOn = () => (following ? go(address.table(following)) : rematch(connection));
  // A teacher has Results in its place, and a kept score has no choices to review.
  const reviewed = view.dice !== "score-only" && !(view.led && view.maker);
  return [
    tied &&
      button(t("Play-off"), () => rematch(connection, { play_off: true }), { class: "brass" }),
    (choosing || following) && button(again, playOn, { class: !tied && "brass" }),
    choosing && inCompany(view) && button(t("Who's in?"), () => whosIn(connection)),
    view.group && !view.led && linkButton(address.group(view.group), t("League")),
    reviewed && linkButton(address.review(view.id), t("Review")),
  ];
}
