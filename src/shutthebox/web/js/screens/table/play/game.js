/** A game, for a device that has a seat in it: while it is played, and once it is over. */

import { h } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { recall, remember } from "../../../memory.js";
import { homeLink } from "../../../parts/layout.js";
import { token } from "../../../parts/player.js";
import { redraw } from "../../../render.js";
import { t } from "../../../text.js";
import { call } from "../../../transport.js";
import { dateOf, dayInWords, dayOf, named } from "../../../values.js";
import { Announcer, latestRemark, perform, playedOn } from "../announcer.js";
import { headline, headlineOver } from "../headline.js";
import { liveSheet, menuButtons } from "../menu.js";
import { notice } from "../notice.js";
import { inCompany, resultButtons } from "../result.js";
import { resultCard } from "./card.js";
import { myMoves, seatNext, seatOnShow } from "./focus.js";
import { pressKey } from "./keyboard.js";
import { ownResult, thrownFaces } from "./prompt.js";
import { scoreboard } from "./scoreboard.js";
import { Side } from "./side.js";
import { Tips } from "./tips.js";

/** @import { View } from "../../../types.js" */
/** @import { Face, Stay } from "../table.js" */
/** @import { Assignment } from "./side-state.js" */

// How many milliseconds a box stays before it is replaced, unless it is tapped.
const AT_THE_END = 2800;
const BETWEEN_PLAYERS = 1600;
const ROOMY = matchMedia("(min-width: 700px) and (min-height: 560px)");
const TABLET = matchMedia("(pointer: coarse), (max-width: 1200px)");
/** Where each player sits round a tablet, by how many there are. */
const EDGES = ["", "", "bottom top", "bottom left top", "bottom left top right"];

/**
 * @param {Stay} stay
 * @returns {Face}
 */
export function open({ connection, nameForm, signal }) {
  const announcer = new Announcer();
  const tips = new Tips();
  const about = fetched(() => call("about", { id: connection.view.id }));
  const card = resultCard(connection, signal);
  const sideAt = (/** @type {number} */ n) =>
    new Side(connection, () => assignmentOf(n), announcer);
  const allSides = [0, 1, 2, 3].map(sideAt);
  let lingering = 0; // a timer, while a turn that has just ended stays on show

  const ended = () => connection.view.over && !lingering;
  const kept = () => connection.view.dice === "score-only";

  function couldFace() {
    const { layout, seats, led } = connection.view;
    return ROOMY.matches && layout.box_each && !led && seats.length < EDGES.length && !ended();
  }

  function facing() {
    const { yours, open } = connection.view;
    return couldFace() && recall("facing", (yours.length > 1 || !open) && TABLET.matches);
  }

  const sides = () => allSides.slice(0, facing() ? connection.view.seats.length : 1);

  /**
   * @param {number} side
   * @returns {Assignment}
   */
  function assignmentOf(side) {
    const { view, online } = connection;
    const mine = myMoves(view);
    const scores = (kept() && about()?.scores) || [];
    const assignment = { online, ended: ended(), scores, typing: recall("typing", false) };
    if (facing()) {
      const mover = mine.includes(side) ? side : undefined;
      return { ...assignment, shown: side, mover, undoes: side === (view.actor ?? 0) };
    }
    // Nobody chooses how many dice to throw while looking at another player's tiles.
    if (lingering) return { ...assignment, shown: seatOnShow(view), undoes: true };
    return { ...assignment, shown: seatNext(view), mover: mine[0], undoes: true };
  }

  /** @param {View} before */
  function changed(before) {
    const { view } = connection;
    announcer.tell(view, before);
    if (view.actions === before.actions && view.over === before.over) return;
    const replaced = view.over ? !kept() : seatNext(view) !== seatOnShow(view);
    const moment = view.over ? AT_THE_END : BETWEEN_PLAYERS;
    clearTimeout(lingering);
    lingering = playedOn(view, before) && replaced ? setTimeout(moveOn, moment) : 0;
  }

  function moveOn() {
    clearTimeout(lingering);
    lingering = 0;
    redraw();
  }

  function bar() {
    const { view } = connection;
    const { shown } = allSides[0].state;
    const plain = facing() || ended();
    const title = plain ? headline(view, facing()) : headlineOver(view, shown);
    // The token is that of whoever the headline is about.
    const [mine] = myMoves(view);
    const subject = ended() ? view.winners[0] : view.yours.length === 1 ? (mine ?? shown) : shown;
    const marked =
      !facing() && !view.led && view.seats.length > 1 && !(ended() && view.winners.length !== 1);
    const turnBoxes = couldFace() ? () => remember("facing", !facing()) : undefined;
    return h(
      "header",
      { class: "bar" },
      homeLink(),
      h(
        "div",
        { class: "headline" },
        h("h1", {}, marked && token(view.seats[subject].colour), title),
        !kept() && !ended() && h("p", { class: "quiet" }, stageOf(view)),
      ),
      menuButtons(connection, kept() || ended(), turnBoxes),
    );
  }

  /** Draws what lies beside the box while the game is played. */
  function inPlay() {
    const { view } = connection;
    if (kept()) return liveSheet(connection, stageOf(view));
    const tip = tips.wanted && tips.due(view, about()?.tips ?? {});
    return [
      !view.pupil && scoreboard(view, !facing()),
      h("p", { class: "news" }, news(view)),
      h("p", { class: "tip", "aria-live": "polite" }, tip),
    ];
  }

  /** Draws what lies beside the box at the end. */
  function result() {
    const { view } = connection;
    const caption = view.pupil ? ownResult(view, view.yours[0]) : view.ending;
    const next = view.challenge ? card.buttons() : resultButtons(connection);
    return [
      inCompany(view) || kept() ? liveSheet(connection, caption) : card.draw(),
      h("div", { class: "next" }, next, allSides[0].undoButton()),
    ];
  }

  function draw() {
    const { view, online } = connection;
    const calls = online && !(view.pupil && view.layout.own_pace) && myMoves(view).length > 0;
    const looks = {
      facing: facing(),
      chalked: kept() || ended(),
      over: ended(),
      alone: ended() && !inCompany(view) && !kept(),
      sums: view.seats.some((each) => each.sums),
      "with-dice": view.seats.some((each) => ["bot", "stand-in"].includes(each.held_by)),
      "your-turn": calls && view.yours.length < view.seats.length,
    };
    const edges = facing() ? EDGES[view.seats.length].split(" ") : ["front"];
    if (view.over && !inCompany(view) && !kept()) card.prepare();
    return h(
      "div",
      {
        class: ["table", ...Object.entries(looks).map(([name, on]) => on && name)],
        style: { "--players": view.pupil ? 1 : view.seats.length },
        tabindex: -1,
        "data-keys": true,
        "data-your-go": looks["your-turn"] && view.open,
        // A tapped button gives up the focus, so that space throws.
        onclick: ({ detail, target }) => detail > 0 && target.closest("button")?.blur(),
      },
      bar(),
      notice(connection, nameForm),
      sides().map((side, n) =>
        h(
          "div",
          { class: `side at-${edges[n]}`, onclick: lingering ? moveOn : undefined },
          side.draw(),
        ),
      ),
      h("div", { key: String(ended()), class: "beside" }, ended() ? result() : inPlay()),
      announcer.draw(),
    );
  }

  /**
   * Passes a key to the side that is to play, or else to the side that has Undo.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    const [mine] = myMoves(connection.view);
    const side = sides().find(({ assignment }) =>
      mine === undefined ? assignment.undoes : assignment.mover === mine,
    );
    pressKey(event, side ?? allSides[0]);
    redraw();
  }

  addEventListener("keydown", onKey, { signal });
  for (const query of [ROOMY, TABLET]) query.addEventListener("change", redraw, { signal });
  signal.addEventListener("abort", () => clearTimeout(lingering));
  return { draw, changed, drawn: (before) => perform(connection.view, before) };
}

/**
 * Says how far the game has come, or a pupil's own part of it.
 * @param {View} view
 */
function stageOf(view) {
  const own = seatNext(view);
  const playOff = view.chips.some(Boolean) ? t("Play-off, for no chips") : t("Play-off");
  const total = view.layout.scored && t("total {total}", { total: view.totals[own] ?? 0 });
  const parts = view.pupil
    ? [view.seats[own].role, total]
    : [
        view.dated && dateOf(view.dated, { dateStyle: "medium" }),
        view.play_off && playOff,
        view.challenge && kindOfChallenge(view),
        view.stage,
      ];
  // A blank still takes up its line, so that the box does not move.
  return parts.filter(Boolean).join(" · ") || "\u00a0";
}

/** @param {View} view */
function kindOfChallenge({ day, challenge }) {
  if (day) return day === dayOf() ? t("Today's game") : dayInWords(day, { dateStyle: "long" });
  return !challenge?.for_class && t("Challenge");
}

/**
 * Says how the others did in the round that the player has just finished.
 * @param {View} view
 */
function withTheSameDice({ challenge, seats }) {
  const { left, turns } = seats[0];
  const scores = (challenge?.standings ?? [])
    .filter((each) => !each.own && each.scores?.[turns - 1] !== undefined)
    .map(({ name, scores }) => `${named(name)}\u00a0${scores?.[turns - 1]}`);
  return (
    left && scores.length > 0 && t("With the same dice: {scores}", { scores: scores.join(" · ") })
  );
}

/**
 * Says what has just happened, unless the box itself is saying so.
 * @param {View} view
 */
function news(view) {
  if (view.pupil) return "";
  const answering = view.seats.filter((seat) => seat.answering);
  if (answering.length > 0) return answering.slice(0, 2).map(thrownFaces).join(" ");
  const onTheBox = view.seats.length === 1 && view.events.includes("stuck");
  return latestRemark(view)?.words ?? (withTheSameDice(view) || (onTheBox ? "" : view.news));
}
