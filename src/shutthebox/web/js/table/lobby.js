/** An open table before the game starts. */

import { once } from "../api.js";
import { button, h, redraw } from "../dom.js";
import { recall, remember } from "../memory.js";
import { iconButton } from "../parts/icons.js";
import { page, section } from "../parts/page.js";
import { counted, listed } from "../words.js";
import { invitation } from "./invitation.js";

/** @import { Link } from "./link.js" */
/** @import { About } from "../types.js" */

export class Lobby {
  #players = h("ul", { class: "list" });
  #status = h("p", { class: "quiet", role: "status" });
  #link;
  #name;
  #form;
  #start;
  #addBot;

  /**
   * @param {Link} link
   * @param {About} about
   */
  constructor(link, about) {
    this.#link = link;
    const remembered = link.view.yours.length > 0 || link.view.maker ? "" : recall("name", "");
    this.#name = h("input", {
      maxlength: about.max_name,
      required: true,
      value: remembered,
      autocomplete: "nickname",
      enterkeyhint: "go",
    });
    const join = once(async () => {
      const first = link.view.yours.length === 0;
      if (!(await link.send("seats", { name: this.#name.value.trim() }))) return;
      if (first) remember("name", this.#name.value);
      this.#name.value = "";
    });
    this.#form = h(
      "form",
      { class: "player", onsubmit: join },
      this.#name,
      h("button", {}, "Join"),
    );
    this.#start = button(
      "Start",
      once(() => link.send("start", {})),
      { class: "brass go" },
    );
    const bots = Object.entries(about.bots).map(([bot, words]) =>
      button(
        `+ ${words}`,
        once(() => link.send("seats", { bot })),
      ),
    );
    this.#addBot = h("div", { class: "row" }, bots);

    const players = section("Players", this.#form, this.#players, this.#addBot);
    const invite = section("Scan to join", invitation(link.view.id, about));
    const rules = h(
      "details",
      {},
      h("summary", {}, "How to play"),
      h(
        "div",
        { class: "stack" },
        about.how_to_play.map((line) => h("p", {}, line)),
      ),
    );
    const columns = h(
      "div",
      { class: "columns" },
      link.view.maker ? [invite, players] : [players, invite],
    );
    this.element = page(
      "A table is open",
      h("p", { class: "quiet" }, about.summary),
      columns,
      rules,
      h("div", { class: "stack starter" }, this.#status, this.#start),
    );
    this.element.classList.add("wide");
  }

  show() {
    const { view, online } = this.#link;
    const seated = view.yours.length > 0;
    const hasSay = seated || view.maker;
    const asks = seated ? "Another player on this device" : "Your name";
    this.#name.placeholder = asks;
    this.#name.setAttribute("aria-label", asks);
    this.#form.lastElementChild?.classList.toggle("brass", !hasSay);
    this.#form.hidden = view.full;
    this.#addBot.hidden = view.full || !hasSay;
    this.#start.hidden = !hasSay;
    this.#start.disabled = view.seats.length === 0 || !online;
    const full = view.full ? " (full)" : "";
    const count =
      view.seats.length > 0
        ? `${counted(view.seats.length, "player")}${full}: ${listed(view.seats.map(({ name }) => name).reverse())}.`
        : "Nobody has sat down yet.";
    this.#status.textContent = online ? count : "Connection lost. Reconnecting…";
    redraw(this.#players, view.revision, () =>
      view.seats.map(({ name, held_by }, seat) => {
        const mine = view.yours.includes(seat);
        const removable = mine || view.maker || (hasSay && held_by === "bot");
        const remove = () => this.#link.send("leave", { name });
        const who = h(
          "span",
          {},
          h("bdi", {}, name),
          mine && h("span", { class: "quiet" }, " · this device"),
        );
        return h("li", {}, who, removable && iconButton("close", `Remove ${name}`, remove));
      }),
    );
  }
}
