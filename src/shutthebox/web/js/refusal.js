/** What to do when the host says no. A refusal that nothing catches is shown to the player. */

import { h } from "./dom.js";
import { redraw } from "./render.js";

const SHOWN_FOR = 5000; // milliseconds

export class Refused extends Error {
  /**
   * @param {"unanswered" | "not-now" | "missing" | "refused"} kind
   * @param {string} message For the player.
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

let complaint = "";
let timer = 0;

/**
 * Shows a refusal in the toast. Any other error is thrown again.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof Refused)) throw error;
  const say = (/** @type {string} */ words) => {
    complaint = words;
    redraw();
  };
  clearTimeout(timer);
  timer = setTimeout(() => say(""), SHOWN_FOR);
  say(error.message);
}

export function toast() {
  return h("p", { class: "toast", role: "alert" }, complaint);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  complain(event.reason);
});
