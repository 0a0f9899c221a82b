/** The first game teaches itself: each caption is shown at its moment, and never again. */

import { recall, remember } from "../../../memory.js";
import { hasThrown, myMoves } from "./focus.js";

/** @import { SeatView as Seat } from "../../../host.js" */
/** @import { View } from "../../../types.js" */

/** @type {Record<string, (seat: Seat) => boolean>} The more pressing first. */
const MOMENTS = {
  flip: (seat) => hasThrown(seat) && !seat.answering, // A sum has its own instruction.
  one_die: (seat) => seat.throws.length > 1,
  score: (seat) => seat.flipped.length > 0,
};

/** @returns {string[]} */
const given = () => recall("tips", []);

export class Tips {
  #showing = "";

  get wanted() {
    return this.#showing !== "" || given().length < Object.keys(MOMENTS).length;
  }

  /**
   * Gives the tip for this moment, if there is one, and notes that it has been given.
   * @param {View} view
   * @param {Record<string, string>} tips For this table's rules.
   */
  due(view, tips) {
    const seat = view.seats[myMoves(view)[0]];
    const fits = (/** @type {string} */ name) => Boolean(seat && tips[name] && MOMENTS[name](seat));
    if (!(this.#showing && fits(this.#showing))) {
      const unseen = Object.keys(MOMENTS).filter((name) => !given().includes(name));
      this.#showing = unseen.find(fits) ?? "";
      if (this.#showing) remember("tips", [...given(), this.#showing]);
    }
    return tips[this.#showing];
  }
}
