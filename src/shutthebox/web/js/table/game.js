/** A game in play. One call, `show`, brings all of it up to the connection's view. */

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { homeLink } from "../parts/layout.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { Announcer, latestRemark, playedOn } from "./announcer.js";
import { ResultCard } from "./card.js";
import { correctTurn } from "./correction.js";
import { myMoves, seatNext, seatOnShow } from "./focus.js";
import { headline } from "./headline.js";
import { pressKey } from "./keyboard.js";
import { menuButtons } from "./menu.js";
import { Notice } from "./notice.js";
import { thrownFaces } from "./prompt.js";
import { inCompany } from "./result.js";
import { Scoreboard } from "./scoreboard.js";
import { Sheet } from "./sheet.js";
import { Side } from "./side.js";
import { Tips } from "./tips.js";

/** @import { Connection } from "./connection.js" */
/** @import { NameForm } from "./names.js" */
/** @import { About } from "../host.js" */
/** @import { View } from "../types.js" */

const MOMENT = 1600; // milliseconds
const MOMENT_ALONE = 1100;
const ROOMY = matchMedia("(min-width: 700px) and (min-height: 560px)");
const TABLET = matchMedia("(pointer: coarse), (max-width: 1200px)");
const EDGES = [
  [],
  [],
  ["bottom", "top"],
  ["bottom", "left", "top"],
  ["bottom", "left", "top", "right"],
];

export class Game {
  #title = h("h1");
  #stage = h("p", { class: "quiet" });
  #scores = new Scoreboard();
  #announcer = new Announcer();
  #card = new ResultCard();
  #tips = new Tips();
  /** @type {About | undefined} */
  #about;
  #asked = false;
  #playedHere = false;
  #news = h("p", { class: "news" });
  /** @type {Side[]} */
  #sides = [];
  #lingering = 0; // a timer, while a turn that has just ended has its moment
  #connection;
  #notice;
  #sheet;

  /**
   * @param {Connection} connection
   * @param {NameForm} nameForm
   * @param {AbortSignal} signal
   */
  constructor(connection, nameForm, signal) {
    this.#connection = connection;
    this.#notice = new Notice(connection, nameForm);
    this.#sheet = new Sheet((round, seat) => correctTurn(connection, round, seat));
    const turn = () => {
      remember("facing", !this.#facing);
      this.show(connection.view);
    };
    const heading = h("div", { class: "headline" }, this.#title, this.#stage);
    const buttons = menuButtons(connection, () => (this.#couldFace ? turn : undefined));
    const bar = h("header", { class: "bar" }, homeLink(), heading, buttons);
    this.element = h(
      "div",
      { class: "table" },
      bar,
      this.#scores.element,
      this.#sheet.element,
      this.#card.element,
      this.#notice.element,
      this.#news,
      this.#tips.element,
      this.#announcer.elements,
    );

    // A tapped button gives up the focus, as does one that opened a dialog, so that space throws.
    this.element.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
    });
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    main.addEventListener("close", () => main.focus({ preventScroll: true }), {
      capture: true,
      signal,
    });
    signal.addEventListener("abort", () => clearTimeout(this.#lingering));
    addEventListener("keydown", (event) => pressKey(event, this.#sideInPlay), { signal });
    for (const query of [ROOMY, TABLET]) {
      query.addEventListener("change", () => this.show(connection.view), { signal });
    }
  }

  get #couldFace() {
    const { layout, seats, led } = this.#connection.view;
    return ROOMY.matches && layout.box_each && !led && seats.length < EDGES.length;
  }

  get #facing() {
    const { view } = this.#connection;
    const shared = view.yours.length > 1 || !view.open;
    return this.#couldFace && !this.#chalked && recall("facing", shared && TABLET.matches);
  }

  /** Whether the score sheet is the main thing on the screen. */
  get #chalked() {
    const { view } = this.#connection;
    return view.dice === "score-only" || (view.over && !this.#lingering);
  }

  get #sideInPlay() {
    const [mine] = myMoves(this.#connection.view);
    return (
      this.#sides.find((side) =>
        mine === undefined ? side.post.undoes : side.post.mover === mine,
      ) ?? this.#sides[0]
    );
  }

  /** @param {View} before */
  show(before) {
    const { view, online } = this.#connection;
    const moved = view.actions !== before.actions || view.over !== before.over;
    if (moved) this.#linger(playedOn(view, before));
    this.#playedHere ||= moved;
    this.#askAbout();
    const apart = view.pupil;
    const [facing, chalked, mine] = [this.#facing, this.#chalked, myMoves(view)];
    this.#lay(facing ? EDGES[view.seats.length] : ["front"]);
    const carded = chalked && !inCompany(view) && view.dice !== "score-only";
    const looks = {
      facing,
      chalked,
      carded,
      sums: view.sums,
      ended: chalked && view.over,
      "with-dice": view.seats.some((each) => ["bot", "stand-in"].includes(each.held_by)),
      "your-turn":
        online &&
        !(apart && view.layout.own_pace) &&
        mine.length > 0 &&
        view.yours.length < view.seats.length,
    };
    for (const [name, on] of Object.entries(looks)) this.element.classList.toggle(name, on);
    this.element.style.setProperty("--players", String(apart ? 1 : view.seats.length));
    const post = { online, lingering: this.#lingering > 0, scores: this.#about?.scores };
    this.#sides.forEach((side, seat) => {
      const mover = mine.includes(seat) ? seat : undefined;
      if (facing) side.show({ ...post, shown: seat, mover, undoes: seat === (view.actor ?? 0) });
      else side.show({ ...post, ...this.#focus, undoes: true });
    });
    const stage = stageOf(view);
    this.#title.textContent = headline(view, facing);
    this.#stage.textContent = chalked ? "" : stage;
    document.title = `${headline(view)} · Shut the Box`;
    this.#sheet.element.hidden = !chalked || carded;
    this.#card.element.hidden = !carded;
    this.#tips.show(view, this.#about?.tips ?? {});
    if (carded) this.#card.show(view, this.#playedHere);
    else if (chalked) this.#sheet.show(view, view.over ? t("Final scores") : stage);
    if (chalked || apart) this.#scores.element.hidden = true;
    else this.#scores.show(view, !facing, mine[0] ?? view.to_move[0] ?? view.winners[0] ?? 0);
    this.#notice.show();
    this.#news.textContent = news(view);
    const boxOf = (/** @type {number | null} */ seat) =>
      this.#sides.find((each) => each.post.shown === seat)?.box;
    this.#announcer.announce(view, before, boxOf);
  }

  /** It is asked for once it is needed, and again if that fails. */
  #askAbout() {
    const { view } = this.#connection;
    if (this.#asked || !(view.dice === "score-only" || Tips.wanted(view))) return;
    this.#asked = true;
    call("about", { id: view.id }).then(
      (about) => {
        this.#about = about;
        if (this.element.isConnected) this.show(this.#connection.view);
      },
      () => (this.#asked = false),
    );
  }

  /** Nobody chooses how many dice to throw while looking at another player's tiles. */
  get #focus() {
    const { view } = this.#connection;
    if (this.#lingering) return { shown: seatOnShow(view) };
    return { shown: seatNext(view), mover: myMoves(view)[0] };
  }

  /** @param {boolean} forwards */
  #linger(forwards) {
    const { view } = this.#connection;
    const moveOn = () => {
      this.#lingering = 0;
      this.show(this.#connection.view);
    };
    clearTimeout(this.#lingering);
    const replaced = view.over ? view.dice !== "score-only" : seatNext(view) !== seatOnShow(view);
    this.#lingering =
      forwards && replaced ? setTimeout(moveOn, inCompany(view) ? MOMENT : MOMENT_ALONE) : 0;
  }

  /** @param {string[]} edges */
  #lay(edges) {
    if (edges.length === this.#sides.length) return;
    for (const side of this.#sides) side.box.element.parentElement?.remove();
    this.#sides = edges.map((edge) => {
      const side = new Side(this.#connection, (words) => this.#announcer.say(words));
      this.#news.before(h("div", { class: `side at-${edge}` }, side.box.element));
      return side;
    });
  }
}

/** @param {View} view How far the game has come; for a pupil, their own. */
function stageOf(view) {
  const own = seatNext(view);
  const playOff = view.chips.some(Boolean) ? t("Play-off, for no chips") : t("Play-off");
  const parts = view.pupil
    ? view.over
      ? []
      : [
          view.seats[own].role,
          view.layout.scored && t("total {total}", { total: view.totals[own] ?? 0 }),
        ]
    : [view.play_off && playOff, view.day && t("Today's game"), view.stage];
  return parts.filter(Boolean).join(" · ");
}

/** @param {View} view */
function news(view) {
  if (view.pupil) return "";
  const answering = view.seats.filter((seat) => seat.answering);
  if (answering.length > 0) return answering.slice(0, 2).map(thrownFaces).join(" ");
  return latestRemark(view)?.words ?? view.news;
}
