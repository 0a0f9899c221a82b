/** The first game teaches itself: each caption is shown at its moment, and never again. */

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { hasThrown, myMoves } from "./focus.js";

/** @import { SeatView as Seat } from "../host.js" */
/** @import { View } from "../types.js" */

/** @type {Record<string, (seat: Seat) => boolean>} The more pressing first. */
const MOMENTS = {
  flip: hasThrown,
  one_die: (seat) => seat.throws.length > 1,
  score: (seat) => seat.flipped.length > 0,
};

/** @returns {string[]} */
const given = () => recall("tips", []);

export class Tips {
  element = h("p", { class: "tip", "aria-live": "polite" });
  #showing = "";

  /** @param {View} view */
  static wanted({ dice }) {
    return dice !== "score-only" && given().length < Object.keys(MOMENTS).length;
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} tips For this table's rules.
   */
  show(view, tips) {
    const seat = view.seats[myMoves(view)[0]];
    const due = (/** @type {string} */ name) => Boolean(seat && tips[name] && MOMENTS[name](seat));
    if (this.#showing && due(this.#showing)) return;
    this.#showing = Object.keys(MOMENTS).find((name) => !given().includes(name) && due(name)) ?? "";
    this.element.textContent = tips[this.#showing] ?? "";
    if (this.#showing) remember("tips", [...given(), this.#showing]);
  }
}
