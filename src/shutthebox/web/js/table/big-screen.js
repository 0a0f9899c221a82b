/** A device with no seat: everyone at once, and at the end the results. */

import { address } from "../addresses.js";
import { button, fill, h, linkButton, redraw } from "../dom.js";
import { homeLink } from "../parts/layout.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { nameTag } from "../values.js";
import { Announcer } from "./announcer.js";
import { correctTurn } from "./correction.js";
import { headline } from "./headline.js";
import { invited, qrCode, shortCode } from "./invitation.js";
import { menuButtons } from "./menu.js";
import { Notice } from "./notice.js";
import { goBackButton, resultButtons } from "./result.js";
import { endButton } from "./seats.js";
import { averageTurn, cutShort, Sheet } from "./sheet.js";
import { Wall } from "./wall.js";

/** @import { Connection } from "./connection.js" */
/** @import { NameForm } from "./names.js" */
/** @import { View } from "../types.js" */

const ON_A_SHEET = 10;

export class BigScreen {
  #title = h("h1");
  #stage = h("p", { class: "quiet" });
  #ending = h("p", { class: "lead ending" });
  #tools = h("div", { class: "row tools" });
  #wall = new Wall();
  #ranking = h("ol", { class: "slate ranking", "aria-label": t("Results"), tabindex: 0 });
  #figures = h("div", { class: "stack class-figures" });
  #announcer = new Announcer();
  #figuresFor = -1; // a number of actions
  #connection;
  #notice;
  #sheet;

  /**
   * @param {Connection} connection
   * @param {NameForm} nameForm
   */
  constructor(connection, nameForm) {
    this.#connection = connection;
    this.#notice = new Notice(connection, nameForm);
    this.#sheet = new Sheet((round, seat) => correctTurn(connection, round, seat));
    const corner = h("div", { class: "corner" });
    const heading = h("div", { class: "headline" }, this.#title, this.#stage);
    this.element = h(
      "div",
      { class: "table big-screen" },
      h(
        "header",
        { class: "bar" },
        homeLink(),
        heading,
        this.#tools,
        menuButtons(connection),
        corner,
      ),
      this.#notice.element,
      this.#ending,
      h(
        "div",
        { class: "showing" },
        this.#wall.element,
        this.#sheet.element,
        this.#ranking,
        this.#figures,
      ),
      this.#announcer.elements,
    );
    invited(connection.view.id).then(
      (about) => fill(corner, shortCode(about), about.short_code && qrCode(about.link)),
      () => {}, // The menu has them too.
    );
  }

  /** @param {View} before */
  show(before) {
    const { view } = this.#connection;
    const few = view.seats.length <= ON_A_SHEET;
    const chalked = view.ranking && few && (view.over || view.dice === "score-only");
    const unhurried = view.layout.own_pace && !view.over;
    this.#title.textContent = unhurried ? t("Everyone plays") : headline(view);
    const basis = cutShort(view) ? t("Ranked by the average turn.") : "";
    this.#ending.textContent = view.ranking ? `${view.ending} ${basis}`.trim() : "";
    this.element.classList.toggle("unranked", !view.ranking);
    this.#stage.textContent = view.over || chalked ? "" : view.stage;
    document.title = `${headline(view)} · Shut the Box`;
    this.#wall.element.hidden = view.over || chalked;
    this.#sheet.element.hidden = !chalked;
    this.#ranking.hidden = !view.over || few || !view.ranking;
    this.#figures.hidden = !view.over || !(view.led || !view.ranking);
    this.element.style.setProperty("--players", String(view.seats.length));
    if (!this.#wall.element.hidden) this.#wall.show(view);
    if (chalked) this.#sheet.show(view, view.over ? "" : view.stage);
    if (!this.#ranking.hidden) redraw(this.#ranking, view.revision, () => ranking(view));
    if (!this.#figures.hidden) this.#showFigures(view);
    redraw(this.#tools, [view.over, view.ranking, view.may, view.rematch], () => this.#buttons());
    this.#notice.show();
    if (few && view.ranking)
      this.#announcer.announce(view, before, (seat) => this.#wall.boxOf(seat));
  }

  #buttons() {
    const [connection, { id, over, led, maker, ranking }] = [
      this.#connection,
      this.#connection.view,
    ];
    const flip = () => connection.send("switch", { ranking: !ranking });
    const teachers = [
      button(ranking ? t("Hide the ranking") : t("Show the ranking"), flip),
      linkButton(address.results(id), t("Results")),
      endButton(connection),
    ];
    return [
      ...(over && (maker || !led) ? resultButtons(connection) : []),
      goBackButton(connection),
      ...(led && maker ? teachers : []),
    ];
  }

  /** @param {View} view */
  async #showFigures({ id, actions }) {
    if (this.#figuresFor === actions) return;
    this.#figuresFor = actions;
    try {
      const [{ classFigures }, results] = await Promise.all([
        import("../lesson/results.js"),
        call("results", { id }),
      ]);
      fill(this.#figures, classFigures(results));
    } catch {
      this.#figuresFor = -1; // The next news tries again.
    }
  }
}

/** @param {View} view */
function ranking(view) {
  const { seats, winners } = view;
  const order = [...seats.keys()].filter((seat) => !seats[seat].gone);
  return order
    .sort((a, b) => Number(seats[a].place) - Number(seats[b].place))
    .map((seat) => {
      const { place, shown_score } = seats[seat];
      const score = (cutShort(view) ? averageTurn(view, seat) : shown_score) ?? "–";
      const line = [h("small", {}, place), nameTag(seats[seat].name), h("b", {}, score)];
      return h("li", { class: winners.includes(seat) && "winner" }, line);
    });
}
