/** Practice: one position after another. */

import { button, h } from "../../dom.js";
import { judge } from "../../parts/judging.js";
import { page, starter } from "../../parts/layout.js";
import { askPuzzle } from "../../parts/puzzle.js";
import { Refused } from "../../refusal.js";
import { t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { due, handProgressOver, noteAnswer } from "./schedule.js";

/** @import { Draw } from "../../dom.js" */
/** @import { Visit } from "../../types.js" */
/** @import { Item } from "./schedule.js" */
/** @typedef {{ key: string, source: string, draw?: Draw, answered?: boolean }} Question */

const LATEST_GAMES = 50; // Practice waits for the coach to go through so many.

/** @param {Visit} visit */
export async function open({ signal }) {
  const queue = due(await syllabus(signal));
  let question = await nextQuestion(queue);
  const next = async () => {
    question = await nextQuestion(queue);
  };

  return () => {
    const { key, source, draw, answered } = question;
    const made = (/** @type {HTMLElement} */ words) => words.focus();
    return page(
      t("Practice"),
      "",
      h("p", { key, class: "lead", tabindex: -1, made }, source),
      h("div", { key }, draw?.()),
      answered && starter("", button(t("Next"), next, { class: "brass go" })),
    );
  };
}

/**
 * @param {Item[]} queue The question is taken off it.
 * @returns {Promise<Question>}
 */
async function nextQuestion(queue) {
  const [item] = queue;
  if (!item)
    return { key: "", source: t("That is all for today. Any that you missed come back tomorrow.") };
  const puzzle = await call("puzzle", { id: item.id, action: item.action }).catch((error) => {
    if (!(error instanceof Refused && error.kind === "not-now")) throw error;
  });
  const count = queue.filter((each) => each.id).length;
  queue.shift();
  if (!puzzle) return nextQuestion(queue); // Its game has been changed since.
  const own = tn("From your own games: {count} to go", "From your own games: {count} to go", {
    count,
  });
  /** @type {Question} */
  const question = {
    key: item.key,
    source: item.id ? own : t("Look past the obvious choice"),
    draw: askPuzzle(puzzle, (right) => {
      question.answered = true;
      noteAnswer(item, right);
    }),
  };
  return question;
}

/** @param {AbortSignal} signal */
async function syllabus(signal) {
  await handProgressOver();
  const known = await call("practice", {});
  if (known.unjudged.length === 0) return known;
  await judge(known.unjudged.slice(0, LATEST_GAMES), signal);
  return call("practice", {});
}
