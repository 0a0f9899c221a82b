/** A lobby's names, each switched in or out. A row stays where it is, and shows its seat. */

import { h, redraw } from "../dom.js";
import { called, t, tn } from "../text.js";
import { nameTag, signed } from "../values.js";
import { namesSeen, renameButton } from "./names.js";

/** @import { Connection } from "./connection.js" */
/** @import { View } from "../types.js" */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {number} seat From 1, or 0 for none.
 * @property {number} chips
 * @property {string} [person] There is none for a name that only this device remembers.
 * @property {boolean} own
 * @property {boolean} [away]
 * @property {boolean} switchable
 */

export class Roster {
  element = h("ul", { class: "list roster slate" });
  /** @type {string[]} */
  #order = [];
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  show() {
    const { view } = this.#connection;
    const all = lines(view);
    this.#order = [...new Set([...this.#order, ...all.map((line) => line.name)])];
    all.sort((a, b) => this.#order.indexOf(a.name) - this.#order.indexOf(b.name));
    const focused = this.element.querySelector("input:focus")?.getAttribute("aria-label");
    redraw(this.element, all, () => all.map((line) => this.#row(line)));
    for (const input of this.element.querySelectorAll("input")) {
      if (input.getAttribute("aria-label") === focused) input.focus({ preventScroll: true });
    }
  }

  /** @param {Line} line */
  #row({ name, seat, chips, person, own, away, switchable }) {
    const [connection, { open }] = [this.#connection, this.#connection.view];
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault(); // The tick shows what the table has stored.
      if (seat) connection.send("leave", { name });
      else if (person) connection.send("deal_in", { person });
      else connection.send("join", { name, newcomer: true });
    };
    const disabled = !switchable;
    const input = h("input", { type: "checkbox", checked: seat > 0, disabled, onclick });
    input.setAttribute("aria-label", called(name));
    const details = [
      open && own && person && t("this device"),
      away && t("page closed"),
      chips !== 0 && tn("{chips} chip", "{chips} chips", { count: chips, chips: signed(chips) }),
    ];
    const label = h(
      "label",
      {},
      input,
      h("span", { class: "seat", "aria-hidden": "true" }, seat || ""),
      nameTag(name),
      h("span", { class: "quiet" }, details.filter(Boolean).join(" · ")),
    );
    return h("li", {}, label, person && renameButton(connection, { person, name }));
  }
}

/**
 * @param {View} view
 * @returns {Line[]}
 */
function lines(view) {
  const seated = view.seats.map(({ name, person }, seat) => ({
    name,
    seat: seat + 1,
    chips: view.chips[seat] ?? 0,
    person,
    own: view.yours.includes(seat),
    away: view.away.includes(seat),
    switchable: Boolean(view.offers[person]?.includes("leave")),
  }));
  const benched = view.bench
    .map(({ name, person, chips }, n) => ({
      name,
      seat: 0,
      chips,
      person,
      own: view.benched.includes(n),
      switchable: Boolean(
        view.offers[person]?.some((offer) => ["deal_in", "leave"].includes(offer)),
      ),
    }))
    .filter(({ own, chips }) => own || chips !== 0 || (view.maker && view.previous));
  const taken = [...view.seats, ...view.bench].map(({ name }) => name);
  const remembered = (view.maker && view.previous ? namesSeen() : [])
    .filter((name) => !taken.includes(name))
    .map((name) => ({ name, seat: 0, chips: 0, own: true, switchable: true }));
  return [...seated, ...benched, ...remembered];
}
