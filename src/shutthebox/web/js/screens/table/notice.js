/** The most pressing thing about a table for this device, with what it can do about it. */

import { button, h } from "../../dom.js";
import { t } from "../../text.js";
import { named } from "../../values.js";
import { challengeButton } from "./inviting.js";
import { endButton, seatButtons } from "./seats.js";

/** @import { Child } from "../../dom.js" */
/** @import { Connection } from "../../connection.js" */
/** @import { NameForm } from "./names.js" */
/** @import { View } from "../../types.js" */
/** @typedef {[words: string, ...buttons: Child[]]} Said */

/**
 * @param {Connection} connection
 * @param {NameForm} nameForm For a latecomer.
 */
export function notice(connection, nameForm) {
  const { view, online } = connection;
  const [words, ...buttons] = online
    ? (pressing(connection) ?? [])
    : [t("Connection lost. Reconnecting…")];
  const known = view.maker || view.projector || view.yours.length + view.benched.length > 0;
  return h(
    "div",
    { class: "notice" },
    h("div", { role: "status" }, words && h("span", {}, words), buttons),
    view.open && view.may.includes("join") && (!known || nameForm.typed) && nameForm.draw(),
  );
}

/**
 * @param {Connection} connection
 * @returns {Said | undefined}
 */
function pressing(connection) {
  const { rematch, stands, led } = connection.view;
  if (rematch && !stands) return [t("The next game is being set up.")];
  if (rematch) return [led ? t("The next game has begun.") : t("The rematch has begun.")];
  return (
    unsent(connection) ??
    anotherPupil(connection) ??
    holdUp(connection) ??
    replaced(connection) ??
    onlooker(connection)
  );
}

/**
 * Offers to send a challenge that has just been made.
 * @param {Connection} connection
 * @returns {Said | undefined}
 */
function unsent(connection) {
  const { challenge, day, actions } = connection.view;
  const send = !day && actions === 0 && !challenge?.asker && challengeButton(connection);
  return send ? [t("Play first, or:"), send] : undefined;
}

/**
 * @param {Connection} connection
 * @returns {Said | undefined}
 */
function anotherPupil(connection) {
  const { pupil, previous, actions, over } = connection.view;
  return pupil && previous && actions === 0 && !over ? ["", notMeButton(connection)] : undefined;
}

/**
 * Draws "I am not…", for a shared tablet that another child has picked up.
 * @param {Connection} connection
 */
export function notMeButton(connection) {
  const { seats, bench, yours, benched } = connection.view;
  const own = seats[yours[0]] ?? bench[benched[0]];
  const stepAside = () => connection.send("step_aside", {});
  return (
    own && button(t("I am not {name}", { name: named(own.name) }), stepAside, { class: "link" })
  );
}

/**
 * Says who is holding the game up, with the ways to go on without them.
 * @param {Connection} connection
 * @returns {Said | undefined}
 */
function holdUp(connection) {
  const { to_move, seats, replaceable, enterable, entering, away, led, layout } = connection.view;
  const seat = to_move.find(
    (each) => [...replaceable, ...enterable].includes(each) && seats[each].held_by !== "stand-in",
  );
  if (seat === undefined || entering !== undefined || (led && layout.own_pace)) return;
  const who = { name: named(seats[seat].name) };
  if (!replaceable.includes(seat)) {
    return [t("{name} is away.", who), ...seatButtons(connection, seat, { only: ["enter"] })];
  }
  const words = seats[seat].free
    ? t("The seat of {name} is free.", who)
    : away.includes(seat)
      ? t("{name} is away.", who)
      : t("Still waiting for {name}.", who);
  const buttons = seatButtons(connection, seat, { only: ["enter", "me", "bot", "home"] });
  return [words, ...buttons, buttons.length < 2 && endButton(connection)];
}

/**
 * Tells a player that a bot or someone else has their seat, or that they are sitting out.
 * @param {Connection} connection
 * @returns {Said | undefined}
 */
function replaced(connection) {
  const { view } = connection;
  const { seats, yours, lost } = view;
  const lent = yours.find((seat) => seats[seat].held_by === "stand-in" && seats[seat].still_plays);
  if (lent !== undefined) {
    const { name, unnamed } = seats[lent];
    const words = unnamed
      ? t("A bot is playing for you.")
      : t("A bot is playing for {name}.", { name: named(name) });
    return [why(view, "lent", name) ?? words, ...seatButtons(connection, lent, { only: ["me"] })];
  }
  if (lost.length > 0 && yours.length === 0) {
    const { name, free } = seats[lost[0]];
    const taken = t("Someone else is playing as {name}.", { name: named(name) });
    return [
      (free && why(view, "freed", name)) || taken,
      ...seatButtons(connection, lost[0], { only: ["me"] }),
    ];
  }
  const own = [...yours.map((seat) => seats[seat]), ...view.benched.map((n) => view.bench[n])];
  if (!view.open || own.length === 0 || own.some((each) => !each.sitting_out)) return;
  const [{ person, name }] = own;
  const again = () => connection.send("deal_in", { person });
  return [
    why(view, "removed", name) ?? t("You are sitting out."),
    button(t("Join the next game"), again),
  ];
}

/**
 * Gives the latest remark about a player, if it is of this kind. It says who did what to them.
 * @param {View} view
 * @param {string} kind
 * @param {string} name
 */
export function why({ remarks }, kind, name) {
  const last = remarks.filter((each) => each.player === name).pop();
  return last?.kind === kind ? last.words : undefined;
}

/**
 * Tells a device with no seat that it is watching, and offers any seat that it may take.
 * @param {Connection} connection
 * @returns {Said | undefined}
 */
function onlooker(connection) {
  const { view } = connection;
  if (view.yours.length > 0) return;
  if (view.benched.length > 0) return [t("You are in the next game.")];
  const free = [...view.seats.keys()].flatMap((seat) =>
    seatButtons(connection, seat, { only: ["me"] }),
  );
  return (view.maker || view.led) && free.length === 0
    ? undefined
    : [t("You are watching."), ...free];
}
