/** Announces what has just happened at a table: banners, sounds, and words for a screen reader. */

import { h } from "../../dom.js";
import { confetti } from "../../parts/confetti.js";
import { trayOf, tumbleDice } from "../../parts/dice.js";
import { sound } from "../../parts/sound.js";
import { redraw } from "../../render.js";
import { headline } from "./headline.js";
import { myMoves } from "./play/focus.js";
import { otherWays, ownResult, thrownFaces } from "./play/prompt.js";

/** @import { View } from "../../types.js" */

const PROCLAIMED = 4500; // milliseconds
const SPOKEN = 12; // sentences, that a screen reader can go back through

/**
 * Says whether the game has been played on, and not taken back or corrected.
 * @param {View} view
 * @param {View} before
 */
export function playedOn(view, before) {
  return view.actions > before.actions && latestRemark(view)?.kind !== "corrected";
}

/**
 * Gives the remark that came with this revision, if any.
 * @param {View} view
 */
export function latestRemark({ remarks, revision }) {
  return remarks.find((each) => each.revision === revision);
}

export class Announcer {
  #banner = "";
  #timer = 0;
  /** @type {{ key: number, words: string }[]} */
  #spoken = [];

  draw() {
    const sentences = this.#spoken.map(({ key, words }) => h("p", { key }, words));
    return [
      this.#banner && h("p", { class: "slate banner", "aria-hidden": "true" }, this.#banner),
      h("div", { class: "unseen", role: "log" }, sentences),
    ];
  }

  /**
   * Has a screen reader say something.
   * @param {string} words
   */
  say(words) {
    const key = (this.#spoken.at(-1)?.key ?? 0) + 1;
    this.#spoken = [...this.#spoken, { key, words }].slice(-SPOKEN);
  }

  /**
   * Shows a banner for a few seconds, without stopping play.
   * @param {string} words
   */
  #proclaim(words) {
    const takeDown = () => {
      this.#banner = "";
      redraw();
    };
    clearTimeout(this.#timer);
    [this.#banner, this.#timer] = [words, setTimeout(takeDown, PROCLAIMED)];
  }

  /**
   * Announces what is new in a view. It is called before the view is drawn.
   * @param {View} view
   * @param {View} before
   */
  tell(view, before) {
    if (view.over !== before.over) this.#banner = "";
    for (const { revision, words } of view.led ? [] : view.remarks) {
      if (revision <= before.revision) continue;
      this.say(words);
      if (!view.over && (view.open || view.dice === "score-only")) this.#proclaim(words);
    }
    for (const seat of toAnswer(view, before)) this.say(thrownFaces(view.seats[seat]));
    const actor = actorOf(view, before);
    if (actor !== undefined) {
      if (view.pupil) this.say(view.news);
      else for (const [number, words] of view.log) if (number > before.actions) this.say(words);
      if (view.seats[actor].sums && view.events.includes("flip"))
        this.say(otherWays(view.seats[actor]));
      if (view.reckoning && !view.over) this.#proclaim(view.reckoning);
    }
    if (view.pupil && view.over && !before.over) this.say(ownResult(view, view.yours[0]));
    const moved = view.actions !== before.actions && !view.over;
    if (moved && headline(view) !== headline(before)) this.say(headline(view));
  }
}

/**
 * Tumbles the dice and makes the sounds for a view that has just been drawn.
 * @param {View} view
 * @param {View} before
 */
export function perform(view, before) {
  for (const seat of toAnswer(view, before)) if (tumbleDice(seat)) sound("throw");
  const actor = actorOf(view, before);
  if (actor === undefined) return;
  const happened = (/** @type {string} */ kind) => view.events.includes(kind);
  const thrown = (happened("throw") || happened("roll-off")) && !before.seats[actor]?.answering;
  if (thrown && tumbleDice(actor)) sound("throw");
  const inSight = trayOf(actor) !== null;
  if (inSight && happened("flip")) sound("clack");
  if (inSight && happened("flip") && view.seats[actor].open.length === 1) sound("heartbeat");
  const won = view.over && view.winners.some((seat) => view.yours.includes(seat));
  if (happened("shut") || won) {
    sound("glory");
    confetti();
  } else if (inSight && happened("stuck")) sound("stuck");
  if (view.open && myMoves(view).length > 0 && myMoves(before).length === 0) sound("nudge");
}

/**
 * Gives the seats that have just thrown, and must do the sum themselves.
 * @param {View} view
 * @param {View} before
 */
function toAnswer({ seats }, before) {
  return [...seats.keys()].filter(
    (seat) => seats[seat].answering && !before.seats[seat]?.answering,
  );
}

/**
 * Gives the seat that has just played, unless it has a sum to do, which the log would give away.
 * @param {View} view
 * @param {View} before
 */
function actorOf(view, before) {
  const actor = Number(view.actor);
  return playedOn(view, before) && !view.seats[actor].answering ? actor : undefined;
}
