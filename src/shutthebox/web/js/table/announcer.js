/** What is seen and heard once, as it happens. */

import { h } from "../dom.js";
import { confetti } from "./confetti.js";
import { myMoves } from "./focus.js";
import { headline } from "./headline.js";
import { otherWays, ownResult, thrownFaces } from "./prompt.js";
import { sound } from "./sound.js";

/** @import { Box } from "../parts/box.js" */
/** @import { View } from "../types.js" */

const PROCLAIMED = 4500; // milliseconds

/**
 * Whether the game has been played on, and not taken back or corrected.
 * @param {View} view
 * @param {View} before
 */
export function playedOn(view, before) {
  return view.actions > before.actions && latestRemark(view)?.kind !== "corrected";
}

/** @param {View} view If that is the last thing to have happened. */
export function latestRemark({ remarks, revision }) {
  return remarks.find((each) => each.revision === revision);
}

export class Announcer {
  #banner = h("p", { class: "slate banner", "aria-hidden": "true", hidden: true });
  #spoken = h("div", { class: "unseen", role: "log" });
  #timer = 0;
  elements = [this.#banner, this.#spoken];

  /** @param {string} words For a screen reader. */
  say(words) {
    this.#spoken.append(h("p", {}, words));
    if (this.#spoken.childElementCount > 12) this.#spoken.firstElementChild?.remove();
  }

  /** @param {string} words For everyone to see, without stopping play. */
  #proclaim(words) {
    this.#banner.textContent = words;
    this.#banner.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#banner.hidden = true), PROCLAIMED);
  }

  /**
   * @param {View} view
   * @param {View} before
   * @param {(seat: number | null) => Box | undefined} boxOf The one that is showing a seat.
   */
  announce(view, before, boxOf) {
    const apart = view.pupil;
    for (const { revision, words } of view.led ? [] : view.remarks) {
      if (revision <= before.revision) continue;
      this.say(words);
      if (view.open || view.dice === "score-only") this.#proclaim(words);
    }
    view.seats.forEach((seat, number) => {
      const box = boxOf(number);
      if (!seat.answering || before.seats[number]?.answering || !box) return;
      this.say(thrownFaces(seat));
      box.tumble();
      sound("throw");
    });
    if (playedOn(view, before)) this.#play(view, before, boxOf(view.actor));
    if (apart && view.over && !before.over) {
      this.say(ownResult(view, view.yours[0]));
    }
    const moved = view.actions !== before.actions && !view.over;
    if (moved && headline(view) !== headline(before)) this.say(headline(view));
  }

  /**
   * @param {View} view
   * @param {View} before
   * @param {Box} [box] The actor's.
   */
  #play(view, before, box) {
    const [actor, apart] = [Number(view.actor), view.pupil];
    const happened = (/** @type {string} */ kind) => view.events.includes(kind);
    // Where the players do the sums, a throw has been announced already, and without its total.
    if (view.seats[actor].answering) return;
    if (apart) this.say(view.news);
    else for (const [number, words] of view.log) if (number > before.actions) this.say(words);
    if (view.sums && happened("flip")) this.say(otherWays(view.seats[actor]));
    if (view.reckoning && !view.over) this.#proclaim(view.reckoning);

    if (box && (happened("throw") || happened("roll-off")) && !before.seats[actor]?.answering) {
      box.tumble();
      sound("throw");
    }
    if (box && happened("flip")) sound("clack");
    if (box && happened("flip") && view.seats[actor].open.length === 1) sound("heartbeat");
    const won = view.over && view.winners.some((seat) => view.yours.includes(seat));
    if (happened("shut") || won) {
      sound("glory");
      if (happened("shut") || !happened("stuck")) confetti();
    } else if (box && happened("stuck")) sound("stuck");
    if (view.open && myMoves(view).length > 0 && myMoves(before).length === 0) sound("nudge");
  }
}
