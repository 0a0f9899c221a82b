/** Typing a name, and remembering those that this device has seen. */

import { h } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { t } from "../../text.js";

/** @import { Connection } from "../../connection.js" */
/** @import { View } from "../../types.js" */

const REMEMBERED = 24;

/** @returns {string[]} The latest first. */
export function namesSeen() {
  return recall("names", []);
}

/** @param {View} view */
export function rememberNames({ seats, led }) {
  if (led) return;
  const people = seats.filter((each) => each.held_by !== "bot" && !each.unnamed);
  const names = new Set([...people.map((each) => each.name), ...namesSeen()]);
  remember("names", [...names].slice(0, REMEMBERED));
}

/**
 * Corrects a name wherever this device remembers it, whoever corrected it at the table.
 * @param {View} view
 * @param {View} before
 */
export function noteRenames(view, before) {
  const now = new Map([...view.seats, ...view.bench].map((each) => [each.person, each.name]));
  for (const { person, name: was } of [...before.seats, ...before.bench]) {
    const to = now.get(person) ?? was;
    if (to === was) continue;
    const corrected = (/** @type {string} */ name) => (name.trim() === was ? to : name);
    remember("names", [...new Set(namesSeen().map(corrected))]);
    remember("name", corrected(recall("name", "")));
    const plan = recall(
      "table",
      /** @type {{ players: { name: string }[] } | undefined} */ (undefined),
    );
    for (const player of plan?.players ?? []) player.name = corrected(player.name);
    if (plan) remember("table", plan);
  }
}

/** The form for joining a table. It outlasts the lobby, so a half-typed name is not lost. */
export class NameForm {
  #name;
  #edited = false;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    // A class's tablet may be another child's today, so no name is kept there.
    this.#name = this.#isStranger && !connection.view.led ? recall("name", "") : "";
  }

  get #isStranger() {
    const { maker, yours, benched } = this.#connection.view;
    return !maker && yours.length + benched.length === 0;
  }

  get typed() {
    return this.#name.trim() !== "";
  }

  draw() {
    const { status, yours, open, led, takes_latecomers } = this.#connection.view;
    const another = open ? t("Another player on this device") : t("Another player");
    const asks = (yours.length > 0 && !led) || !open ? another : t("Your name");
    const joinsNow = status === "lobby" || takes_latecomers;
    const input = h("input", {
      value: this.#name,
      required: true,
      autocomplete: led ? "off" : "nickname",
      enterkeyhint: "go",
      placeholder: asks,
      "aria-label": asks,
      oninput: ({ target }) => ([this.#name, this.#edited] = [target.value, true]),
      made: (field) => this.#edited && this.typed && field.focus(), // The game began as they typed.
    });
    const action = asks === another ? t("Add") : joinsNow ? t("Join") : t("Join the next game");
    const submit = h("button", { class: this.#isStranger && joinsNow && "brass" }, action);
    return h("form", { class: "inline-form", onsubmit: () => this.send() }, input, submit);
  }

  /** @returns {Promise<boolean>} False if there was a name, and it was refused. */
  async send() {
    const name = this.#name.trim();
    const own = this.#isStranger;
    if (name && !(await this.#connection.send("join", { name, newcomer: true }))) return false;
    if (name && own && !this.#connection.view.led) remember("name", name);
    if (this.#name.trim() === name) this.#name = "";
    return true;
  }
}
