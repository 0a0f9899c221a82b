/** What a device can do about a seat, and about the game as a whole. */

import { button } from "../../dom.js";
import { t } from "../../text.js";
import { named } from "../../values.js";

/** @import { Connection } from "../../connection.js" */
/** @typedef {"enter" | "me" | "back" | "bot" | "home" | "free"} Choice */

/**
 * @param {Connection} connection
 * @param {number} seat
 * @param {{ only?: Choice[], onPress?: () => void }} how `onPress` is called as a button is pressed.
 */
export function seatButtons(connection, seat, { only, onPress } = {}) {
  const { seats, yours, enterable, offers } = connection.view;
  const { person, name, still_plays } = seats[seat];
  const mine = yours.includes(seat);
  const leaving = mine ? t("Leave the game") : t("Play on without them");
  /** @type {[Choice, string][]} */
  const choices = [
    ["enter", t("Enter {name}'s turn", { name: named(name) })],
    ["me", mine ? t("Take it back") : t("Play as {name}", { name: named(name) })],
    ["back", t("Give it back")],
    ["bot", t("Hand to a bot")],
    ["home", still_plays ? leaving : t("Go home")],
    ["free", t("Free the seat")],
  ];
  /** @type {string[]} */
  const offered = [enterable.includes(seat) ? "enter" : "", ...(offers[person] ?? [])];
  const choose = (/** @type {Choice} */ to) => {
    onPress?.();
    if (to === "enter") return connection.enterFor(seat);
    if (to === "home") return sendHome(connection, seat);
    return connection.send("hand_over", { seat, to, person });
  };
  return choices
    .filter(([to]) => offered.includes(to) && (only?.includes(to) ?? true))
    .map(([to, label]) => button(label, () => choose(to), { key: `${person} ${to}` }));
}

/**
 * Takes a player out of the games to come, and out of this one if they still have turns in it.
 * @param {Connection} connection
 * @param {number} seat
 * @param {boolean} confirmed
 */
export async function sendHome(connection, seat, confirmed = false) {
  const { seats, yours, layout } = connection.view;
  const { person, name, still_plays } = seats[seat];
  const question = [
    String(yours) === String(seat)
      ? t("Leave this game? You cannot win it after that.")
      : t("Take {name} out of this game? They cannot win it after that.", { name: named(name) }),
    layout.for_chips && t("Chips that are already at stake must still be paid."),
  ];
  if (still_plays && !confirmed && !confirm(question.filter(Boolean).join(" "))) return;
  await connection.send("hand_over", { seat, to: "home", person });
}

/**
 * @param {Connection} connection
 * @param {() => void} [onPress]
 */
export function endButton(connection, onPress) {
  const end = async () => {
    if (!confirm(t("End the game now, with no winner? What has been played is kept."))) return;
    onPress?.();
    await connection.send("end", {});
  };
  return connection.view.may.includes("end") && button(t("End the game"), end);
}
