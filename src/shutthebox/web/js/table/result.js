/** What comes after a game: the next one, or the way back from that. */

import { address, here } from "../addresses.js";
import { button, h, linkButton } from "../dom.js";
import { go } from "../navigation.js";
import { once } from "../refusal.js";
import { t } from "../text.js";
import { call } from "../transport.js";

/** @import { Connection } from "./connection.js" */
/** @import { View } from "../types.js" */

/** @param {View} view Whether there is more to it than one person's game. */
export function inCompany({ seats, bench, open }) {
  return open || seats.length + bench.length > 1;
}

/**
 * Gives a listener that sends a command, and goes to the table that it leads to.
 * @param {Connection} connection
 * @param {() => Promise<{ id: string } | undefined>} send
 */
function leadingOn(connection, send) {
  return once(async () => {
    const next = await send();
    if (next && here().id === connection.view.id) go(address.table(next.id), { replace: true });
  });
}

/** @param {Connection} connection */
export function goBack(connection) {
  return leadingOn(connection, () => connection.send("go_back", {}));
}

/** @param {Connection} connection */
export function goBackButton(connection) {
  return (
    connection.view.may.includes("go_back") &&
    button(t("Back to the last game"), goBack(connection))
  );
}

/**
 * Gives the buttons for what can be done once a game is over.
 * @param {Connection} connection
 */
export function resultButtons(connection) {
  const { view } = connection;
  const brass = { class: "brass" };
  if (view.day) {
    const { rules, seats } = view;
    const players = [seats[0].unnamed ? { unnamed: true } : { name: seats[0].name }];
    const again = leadingOn(connection, () => call("make", { rules, players }));
    return [
      button([t("Play again"), h("small", {}, ` ${t("new dice")}`)], again, brass),
      linkButton(address.practice(), t("Practice")),
    ];
  }
  const next = (fields = {}) => leadingOn(connection, () => connection.send("rematch", fields, 3));
  const { rematch } = view;
  const choosing = view.may.includes("rematch");
  const again = view.led || !inCompany(view) ? t("Play again") : t("Rematch");
  return [
    choosing && button(again, next(), brass),
    rematch &&
      !view.led &&
      button(
        again,
        leadingOn(connection, async () => ({ id: rematch })),
        brass,
      ),
    view.may.includes("play_off") && button(t("Play-off"), next({ play_off: true }), brass),
    choosing && inCompany(view) && button(t("Who's in?"), next({ lobby: true })),
    linkButton(address.review(view.id), t("Review")),
  ];
}
