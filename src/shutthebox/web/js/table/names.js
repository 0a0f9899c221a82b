/** Typing a name, correcting one, and remembering those that this device has seen. */

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { iconButton } from "../parts/icons.js";
import { openDialog } from "../parts/layout.js";
import { once } from "../refusal.js";
import { t } from "../text.js";
import { named } from "../values.js";

/** @import { Connection } from "./connection.js" */
/** @import { View } from "../types.js" */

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

/** One of these lasts from a lobby into its game, and so does whatever has been typed in it. */
export class NameForm {
  #input = h("input", { required: true, autocomplete: "nickname", enterkeyhint: "go" });
  #button = h("button");
  #connection;
  #onSent;

  /** @param {Connection} connection */
  constructor(connection, onSent = () => {}) {
    this.#onSent = onSent;
    this.#connection = connection;
    const onsubmit = once(() => this.send());
    this.element = h("form", { class: "player", onsubmit }, this.#input, this.#button);
    if (this.#isStranger) this.#input.value = recall("name", "");
  }

  get #isStranger() {
    const { maker, yours, benched } = this.#connection.view;
    return !maker && yours.length + benched.length === 0;
  }

  get typed() {
    return this.#input.value.trim() !== "";
  }

  show() {
    const { status, yours, open, led, takes_latecomers } = this.#connection.view;
    const another = open ? t("Another player on this device") : t("Another player");
    const asks = (yours.length > 0 && !led) || !open ? another : t("Your name");
    this.#input.placeholder = asks;
    this.#input.setAttribute("aria-label", asks);
    const joins = status === "lobby" || takes_latecomers ? t("Join") : t("Join the next game");
    this.#button.textContent = asks === another ? t("Add") : joins;
    this.#button.classList.toggle(
      "brass",
      this.#isStranger && (status === "lobby" || takes_latecomers),
    );
  }

  /** @returns {Promise<boolean>} False if there was a name, and it was refused. */
  async send() {
    const [name, own] = [this.#input.value.trim(), this.#isStranger];
    if (name && !(await this.#connection.send("join", { name, newcomer: true }))) return false;
    if (name && own) remember("name", name);
    this.#input.value = "";
    this.#onSent();
    return true;
  }
}

/**
 * Gives the button for correcting someone's name, if this device may.
 * @param {Connection} connection
 * @param {{ person: string, name: string }} who
 */
export function renameButton(connection, { person, name }) {
  if (!connection.view.offers[person]?.includes("rename")) return;
  const title = t("Correct the name {name}", { name: named(name) });
  return iconButton("pencil", title, () => {
    const input = h("input", { value: name, required: true, "aria-label": t("Name") });
    const onsubmit = once(async () => {
      if (await connection.send("rename", { person, to: input.value })) dialog.close();
    });
    const dialog = openDialog(
      title,
      h("form", { class: "player", onsubmit }, input, h("button", {}, t("Save"))),
      h("p", { class: "quiet" }, t("It changes in all of this table's games, and so in History.")),
    );
    input.focus();
  });
}
