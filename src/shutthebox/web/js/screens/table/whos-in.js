/** Who's in? One list of everyone, in a lobby or during a game. A tap takes a name in or out. */

import { button, h } from "../../dom.js";
import { openDialog } from "../../parts/dialog.js";
import { toggle } from "../../parts/fields.js";
import { iconButton } from "../../parts/icons.js";
import { quiet, row } from "../../parts/layout.js";
import { colourClass } from "../../parts/player.js";
import { shownSeats } from "../../parts/sheet.js";
import { called, t, tn } from "../../text.js";
import { named, nameTag, signed } from "../../values.js";
import { askHowToTakeOut, doorSwitch, removePupil } from "./door.js";
import { NameForm, namesSeen } from "./names.js";
import { seatButtons, sendHome } from "./seats.js";

/** @import { Connection } from "../../connection.js" */
/** @import { Draw, Listener } from "../../dom.js" */
/** @import { View } from "../../types.js" */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {string} [person] There is none for a name that only this device remembers.
 * @property {number} [seat]
 * @property {number} [colour]
 * @property {boolean} [sums]
 * @property {boolean} sitting_out
 * @property {number} chips
 * @property {boolean} [own]
 */

/** @param {Connection} connection */
export function openWhosIn(connection) {
  const list = roster(connection);
  const form = new NameForm(connection);
  openDialog(t("Who's in?"), () => {
    const { led, may, takes_latecomers } = connection.view;
    const late = !takes_latecomers && t("Someone who is added now plays from the next game.");
    return [
      list(),
      doorSwitch(connection),
      !led && may.includes("join") && [form.draw(), quiet(late)],
    ];
  });
}

/**
 * @param {Connection} connection
 * @returns {Draw}
 */
export function roster(connection) {
  /** @type {string[]} A row stays where it first was, so that the next tap does not miss. */
  let order = [];
  return () => {
    const all = lines(connection.view);
    order = [...new Set([...order, ...all.map((line) => line.name)])];
    all.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    const rows = all.map((line) => drawLine(connection, line));
    const switches = all.some((line) => switchOf(connection, line));
    return [
      switches && quiet(t("Tap a name to take them out, or to bring them in.")),
      all.length > 0 && h("ul", { class: "list roster slate" }, rows),
    ];
  };
}

/**
 * @param {View} view
 * @returns {Line[]}
 */
function lines(view) {
  const seated = shownSeats(view).map((seat) => ({
    ...view.seats[seat],
    seat,
    chips: view.chips[seat] ?? 0,
    own: view.yours.includes(seat),
  }));
  const benched = view.bench
    .map((each, n) => ({ ...each, own: view.benched.includes(n) }))
    .filter(
      (each) =>
        each.own ||
        each.chips ||
        !each.sitting_out ||
        (view.maker && (view.previous || view.group)),
    );
  const taken = [...view.seats, ...view.bench].map(({ name }) => name);
  const remembered = (view.maker && view.previous && !view.led && !view.group ? namesSeen() : [])
    .filter((name) => !taken.includes(name))
    .map((name) => ({ name, sitting_out: true, chips: 0 }));
  return [...seated, ...benched, ...remembered];
}

/**
 * Gives a function that takes someone in or out, if this device may.
 * @param {Connection} connection
 * @param {Line} line
 */
function switchOf(connection, { name, person, seat, sitting_out }) {
  if (!person) return () => connection.send("join", { name, newcomer: true });
  const offered = connection.view.offers[person] ?? [];
  if (sitting_out && offered.includes("deal_in"))
    return () => connection.send("deal_in", { person });
  if (!offered.includes("leave") && !offered.includes("home")) return;
  const { led, maker, previous, seats } = connection.view;
  const pupilWithScores = Boolean(led && maker && (previous || seats[Number(seat)]?.turns));
  const takeOut = offered.includes("leave")
    ? () => connection.send("leave", { name })
    : () => sendHome(connection, Number(seat), pupilWithScores);
  return pupilWithScores ? () => askHowToTakeOut(connection, { person, name }, takeOut) : takeOut;
}

/**
 * @param {Connection} connection
 * @param {Line} line
 */
function drawLine(connection, line) {
  const { view } = connection;
  const { name, person, seat, colour = 0, sums, sitting_out, chips, own } = line;
  const onclick = switchOf(connection, line);
  const props = { type: "checkbox", checked: !sitting_out, disabled: !onclick, onclick };
  const playing = seat !== undefined && !view.seats[seat].gone;
  const details = [
    !playing && !sitting_out && t("next game"),
    sums && !view.led && t("does the sums"),
    view.open && own && t("this device"),
    playing && view.away.includes(seat) && t("page closed"),
    chips !== 0 && tn("{chips} chip", "{chips} chips", { count: chips, chips: signed(chips) }),
  ];
  const label = h(
    "label",
    {},
    h("input", { ...props, "aria-label": called(name) }),
    h("span", { class: ["seat", colourClass(colour)], "aria-hidden": "true" }, playing && seat + 1),
    nameTag(name),
    h("span", { class: "quiet" }, details.filter(Boolean).join(" · ")),
  );
  const title = t("Change {name}", { name: named(name) });
  const changeable = person && changes(connection, person, () => {}).some(Boolean);
  const change = () => openDialog(title, (close) => changes(connection, String(person), close));
  return h("li", { key: name }, label, changeable && iconButton("pencil", title, change));
}

/**
 * Gives whatever this device may change about one person: their name, their sums and their seat.
 * @param {Connection} connection
 * @param {string} person
 * @param {() => void} close
 */
function changes(connection, person, close) {
  const { seats, bench, offers, may, dice, led, maker } = connection.view;
  const seat = seats.findIndex((each) => each.person === person);
  const who = seats[seat] ?? bench.find((each) => each.person === person);
  if (!who) return [];
  /** @type {Listener} */
  const onsubmit = async ({ target }) => {
    if (await connection.send("rename", { person, to: target.to.value })) close();
  };
  const input = h("input", {
    name: "to",
    value: called(who.name),
    required: true,
    "aria-label": t("Name"),
  });
  const sums = may.includes("switch") && dice !== "score-only" && seats[seat]?.held_by !== "bot";
  const setSums = (/** @type {boolean} */ on) => connection.send("switch", { person, sums_on: on });
  const handovers =
    seat < 0
      ? []
      : seatButtons(connection, seat, {
          only: ["enter", "me", "back", "bot", "free"],
          onPress: close,
        });
  return [
    offers[person]?.includes("rename") && [
      h("form", { class: "inline-form", onsubmit }, input, h("button", {}, t("Save"))),
      !led && quiet(t("A name changes in all of this table's games, and in their league.")),
    ],
    sums && toggle(t("Does the sums"), who.sums, setSums),
    handovers.length > 0 && row(handovers),
    led &&
      maker &&
      row(
        button(t("Remove this name"), async () => (await removePupil(connection, who)) && close()),
      ),
  ];
}
