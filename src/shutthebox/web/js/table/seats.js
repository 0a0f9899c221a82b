/** What a device can do about a seat, and about the game as a whole. */

import { button, h, redraw } from "../dom.js";
import { openDialog } from "../parts/layout.js";
import { t } from "../text.js";
import { named, nameTag } from "../values.js";
import { NameForm, renameButton } from "./names.js";

/** @import { Connection } from "./connection.js" */
/** @import { View } from "../types.js" */
/** @typedef {"enter" | "me" | "back" | "bot" | "home" | "free" | "deal_in"} Choice */

/**
 * @param {View} view
 * @param {number} seat
 * @returns {[Choice, string][]}
 */
function choices({ seats, yours, led, enterable, offers }, seat) {
  const [mine, who] = [yours.includes(seat), { name: named(seats[seat].name) }];
  const leaving = mine ? t("Leave the game") : t("Play on without them");
  const going = mine && yours.length === 1 ? t("Go home") : t("Mark as gone home");
  const labels = {
    enter: t("Enter {name}'s turn", who),
    me: mine ? t("Take it back") : t("Play as {name}", who),
    back: t("Give it back"),
    bot: t("Hand to a bot"),
    home: led ? t("Remove") : seats[seat].still_plays ? leaving : going,
    free: t("Free the seat"),
    deal_in: t("Deal into the next game"),
  };
  /** @type {string[]} */
  const offered = [enterable.includes(seat) ? "enter" : "", ...(offers[seats[seat].person] ?? [])];
  return /** @type {[Choice, string][]} */ (Object.entries(labels)).filter(([choice]) =>
    offered.includes(choice),
  );
}

/**
 * @param {Connection} connection
 * @param {number} seat
 * @param {Choice[]} [only]
 */
export function seatButtons(connection, seat, only) {
  const { person, name, still_plays } = connection.view.seats[seat];
  const question =
    String(connection.view.yours) === String(seat)
      ? t("Leave this game? You cannot win it after that.")
      : t("Take {name} out of this game? They cannot win it after that.", { name: named(name) });
  const stake = connection.view.layout.for_chips
    ? ` ${t("Chips that are already at stake must still be paid.")}`
    : "";
  const choose = (/** @type {Choice} */ to) => {
    if (to === "enter") connection.enterFor(seat);
    else if (to === "deal_in") connection.send("deal_in", { person });
    else if (to !== "home" || !still_plays || confirm(question + stake)) {
      connection.send("hand_over", { seat, to, person });
    }
  };
  return choices(connection.view, seat)
    .filter(([to]) => only?.includes(to) ?? true)
    .map(([to, label]) => button(label, () => choose(to)));
}

/** @param {Connection} connection */
export function endButton(connection) {
  const question = t("End the game now, with no winner? What has been played is kept.");
  return (
    connection.view.may.includes("end") &&
    button(t("End the game"), () => confirm(question) && connection.send("end", {}))
  );
}

/**
 * Everyone at the table. It stays live while it is open.
 * @param {Connection} connection
 */
export function openPlayers(connection) {
  const [list, form] = [h("ul", { class: "list seats" }), new NameForm(connection)];
  const late = h("p", { class: "quiet" }, t("Someone who is added now plays from the next game."));
  const dialog = openDialog(t("Players"), list, form.element, late);
  list.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".row")) dialog.close();
  });
  connection.whileOpen(dialog, (view) => {
    const seats = view.seats.map((each, seat) => [each.name, choices(view, seat)]);
    form.show();
    form.element.hidden = view.led || !view.may.includes("join");
    late.hidden = form.element.hidden || view.takes_latecomers;
    redraw(list, [seats, view.bench, view.offers], () => [
      ...seatRows(connection),
      ...benchRows(connection),
    ]);
  });
}

/** @param {Connection} connection */
function seatRows(connection) {
  return connection.view.seats.map((each, seat) =>
    h(
      "li",
      {},
      nameTag(each.name),
      renameButton(connection, each),
      h("div", { class: "row" }, seatButtons(connection, seat)),
    ),
  );
}

/** @param {Connection} connection */
function benchRows(connection) {
  const { bench, offers } = connection.view;
  return bench.flatMap(({ person, name }) => {
    const change = offers[person]?.includes("deal_in")
      ? button(t("Deal into the next game"), () => connection.send("deal_in", { person }))
      : offers[person]?.includes("leave") &&
        button(t("Sit the next game out"), () => connection.send("leave", { name }));
    const rename = renameButton(connection, { person, name });
    return change ? h("li", {}, nameTag(name), rename, h("div", { class: "row" }, change)) : [];
  });
}
