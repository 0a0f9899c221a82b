/** A table before its game starts: who is in, and what they will play. */

import { address } from "../addresses.js";
import { button, fill, h, linkButton } from "../dom.js";
import { openDialog, page, section } from "../parts/layout.js";
import { complain, once } from "../refusal.js";
import { t, tn } from "../text.js";
import { call } from "../transport.js";
import { listed } from "../values.js";
import { invitation, projectorButton } from "./invitation.js";
import { why } from "./notice.js";
import { goBackButton } from "./result.js";
import { Roster } from "./roster.js";

/** @import { Connection } from "./connection.js" */
/** @import { Invited } from "./invitation.js" */
/** @import { NameForm } from "./names.js" */
/** @import { Player, Requests } from "../host.js" */
/** @import { About } from "../host.js" */
/** @import { View } from "../types.js" */

export class Lobby {
  #title = h("p", { class: "lead" });
  #howToPlay = h("div", { class: "stack" });
  #status = h("p", { class: "quiet", role: "status" });
  #connection;
  #form;
  #roster;
  #start;
  #change;
  #addBot;

  /**
   * @param {Connection} connection
   * @param {NameForm} form
   * @param {Invited} about
   */
  constructor(connection, form, about) {
    const { maker, projector, open, previous, led } = connection.view;
    this.#connection = connection;
    this.#form = form;
    this.#roster = new Roster(connection);
    const start = once(async () => (await form.send()) && connection.send("start", {}));
    this.#start = button(t("Start"), start, { class: "brass go" });
    this.#change = button(
      t("Change"),
      once(() => changeGame(connection)),
    );
    const bots = Object.entries(about.bots).map(([bot, words]) =>
      button(
        `+ ${words}`,
        once(() => connection.send("join", /** @type {Player} */ ({ bot }))),
      ),
    );
    this.#addBot = h("div", { class: "row" }, bots);
    this.#describe(about);

    const roster = this.#roster.element;
    const players = section(
      t("Players"),
      previous && connection.view.leads ? [roster, form.element] : [form.element, roster],
      this.#addBot,
    );
    if (maker) roster.before(h("p", { class: "quiet" }, t("Tap a name to deal it in or out.")));
    const invite = open && section(t("Scan to join"), invitation(about));
    this.element = page(
      previous ? t("Who's in?") : t("A table is open"),
      h("div", { class: "own-rules" }, this.#title, this.#change),
      h(
        "div",
        { class: "columns" },
        projector || (maker && (led || !previous)) ? [invite, players] : [players, invite],
      ),
      h("details", { class: "panel" }, h("summary", {}, t("How to play")), this.#howToPlay),
      h(
        "div",
        { class: "row" },
        open &&
          !projector &&
          previous &&
          linkButton(address.lastGame(previous), t("The last game")),
        maker && goBackButton(connection),
        projectorButton(connection.view),
        maker && linkButton(address.board(connection.view.id), t("Print a blank board")),
      ),
      h("div", { class: "stack starter" }, this.#status, this.#start),
    );
    this.element.classList.toggle("wide", open);
    this.element.classList.toggle("led", led);
  }

  /** @param {About} about */
  #describe({ title, how_to_play }) {
    this.#title.textContent = title;
    fill(
      this.#howToPlay,
      how_to_play.map((words) => h("p", {}, words)),
    );
  }

  /** @param {View} before */
  show(before) {
    const { view, online } = this.#connection;
    const starts = view.may.includes("set_up") && (view.maker || !view.maker_here);
    if (JSON.stringify(view.rules) !== JSON.stringify(before.rules)) {
      call("about", { id: view.id }).then((about) => this.#describe(about), complain);
    }
    this.#form.show();
    this.#roster.show();
    this.#form.element.hidden = view.full || view.led;
    this.#addBot.hidden = view.full || view.led || !starts || view.dice !== "app";
    this.#start.hidden = this.#change.hidden = !starts;
    this.#start.disabled = !online;
    const [removed] = view.benched.map((n) => why(view, "removed", view.bench[n].name));
    const waiting = view.leads ? !starts && t("Waiting for the host to start.") : removed;
    this.#status.textContent = online
      ? [company(view), waiting].filter(Boolean).join(" ")
      : t("Connection lost. Reconnecting…");
  }
}

/** @param {Connection} connection */
async function changeGame(connection) {
  const [offer, { gameFields }, { firstPlan, rulesOf }] = await Promise.all([
    call("setup_form", {}),
    import("../setup/game.js"),
    import("../setup/plan.js"),
  ]);
  const { rules, dice, hints, sums } = connection.view;
  const plan = firstPlan(offer, { rules, dice, hints, sums });
  const fields = gameFields(offer, plan, () => fields.show(false));
  const onsubmit = once(async () => {
    const chosen = /** @type {Requests["change_rules"][0]} */ ({
      rules: rulesOf(offer, plan),
      dice: plan.dice,
      hints: plan.hints,
    });
    if (plan.sums !== sums) await connection.send("switch", { sums_on: plan.sums });
    if (await connection.send("change_rules", chosen)) dialog.close();
  });
  const done = h("button", { class: "brass go" }, t("Done"));
  const form = h("form", { class: "stack roomy", onsubmit }, fields.game, fields.rest, done);
  const dialog = openDialog(t("Change the game"), form);
  fields.show(false);
}

/** @param {View} view */
function company({ seats, full, previous }) {
  if (seats.length === 0) return t("Nobody has sat down yet.");
  const names = seats.map((each) => each.name);
  if (!previous && names.length > 4) names.reverse(); // The latest to arrive are those named.
  const values = { count: seats.length, names: listed(names) };
  return full
    ? tn("{count} player (full): {names}.", "{count} players (full): {names}.", values)
    : tn("{count} player: {names}.", "{count} players: {names}.", values);
}
