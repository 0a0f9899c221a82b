/** Practice: one position after another. */

import { button, fill, h } from "../dom.js";
import { judge } from "../history/judging.js";
import { page } from "../parts/layout.js";
import { puzzleElement } from "../practice/puzzle.js";
import { due, handProgressOver, noteAnswer } from "../practice/schedule.js";
import { complain, once, Refused } from "../refusal.js";
import { t, tn } from "../text.js";
import { call } from "../transport.js";

/** @import { Visit } from "../types.js" */

const LATEST_GAMES = 50; // Practice waits for the coach to go through so many.

/** @param {Visit} visit */
export async function open({ signal, show }) {
  const queue = due(await syllabus(signal));
  const [source, place] = [h("p", { class: "lead", tabindex: -1 }), h("div")];
  const next = button(t("Next"), once(ask), { class: "brass go" });
  const footer = h("div", { class: "stack starter", hidden: true }, next);

  /** @returns {Promise<void>} */
  async function ask() {
    const [item] = queue;
    if (!item) {
      footer.hidden = true;
      fill(place);
      return fill(source, t("That is all for today. Any that you missed come back tomorrow."));
    }
    const puzzle = await call("puzzle", { id: item.id, action: item.action }).catch((error) => {
      if (!(error instanceof Refused && error.kind === "not-now")) throw error;
    });
    const count = queue.filter((each) => each.id).length;
    queue.shift();
    if (!puzzle) return ask(); // Its game has been changed since.
    const own = tn("From your own games: {count} to go", "From your own games: {count} to go", {
      count,
    });
    const answered = (/** @type {boolean} */ right) => {
      noteAnswer(item, right).catch(complain);
      footer.hidden = false;
    };
    footer.hidden = true;
    fill(source, item.id ? own : t("Look past the obvious flip"));
    fill(place, puzzleElement(puzzle, answered));
    source.focus();
  }

  await ask();
  show(t("Practice"), page(t("Practice"), source, place, footer));
}

/** @param {AbortSignal} signal */
async function syllabus(signal) {
  await handProgressOver();
  const known = await call("practice", {});
  if (known.unjudged.length === 0) return known;
  await judge(known.unjudged.slice(0, LATEST_GAMES), signal);
  return call("practice", {});
}
