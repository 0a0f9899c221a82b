/** Practice: a short set of positions on one rule of thumb, and then a score. */

import { address } from "../../addresses.js";
import { button, h, linkButton } from "../../dom.js";
import { rewriteAddress } from "../../navigation.js";
import { judge } from "../../parts/judging.js";
import { page, quiet, starter } from "../../parts/layout.js";
import { askPuzzle } from "../../parts/puzzle.js";
import { Refused } from "../../refusal.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { handProgressOver, nextTopic, noteAnswer, questionsOn } from "./schedule.js";

/** @import { Draw } from "../../dom.js" */
/** @import { Topic } from "../../host.js" */
/** @import { Visit } from "../../types.js" */
/** @import { Item } from "./schedule.js" */

const SET = 5; // questions
const LATEST_GAMES = 50; // Practice waits for the coach to go through so many.

/** @param {Visit} visit */
export async function open({ query, signal }) {
  const syllabus = await fetchSyllabus(signal);
  let topic = syllabus.topics.find(({ rule }) => rule === query.rule) ?? nextTopic(syllabus);
  /** @type {Item[]} */
  let queue = [];
  /** @type {boolean[]} Whether each answer in this set was right. */
  let marks = [];
  /** @type {{ item: Item, number: number, draw: Draw } | undefined} None once the set is over. */
  let question;

  /** @param {Topic} chosen */
  async function begin(chosen) {
    queue = questionsOn(chosen, syllabus);
    question = await nextQuestion(1);
    topic = chosen;
    marks = [];
    if (!signal.aborted) rewriteAddress(address.practice({ rule: chosen.rule }));
  }

  /**
   * @param {number} number
   * @returns {Promise<typeof question>}
   */
  async function nextQuestion(number) {
    const [item] = queue;
    if (!item || number > SET) return;
    const puzzle = await fetchPuzzle(item);
    queue.shift();
    if (!puzzle) return nextQuestion(number);
    const draw = askPuzzle(puzzle, (right) => {
      marks.push(right);
      noteAnswer(syllabus, item, right);
    });
    return { item, number, draw };
  }

  /** @param {NonNullable<typeof question>} asked */
  function drawQuestion({ item, number, draw }) {
    const key = item.key;
    const place = t("{number} of {count}", { number, count: SET });
    const next = async () => {
      question = await nextQuestion(number + 1);
    };
    return [
      h(
        "div",
        { key: `about ${key}`, tabindex: -1, made: focus },
        h("h2", {}, topic.name),
        quiet(item.id ? `${place} · ${t("from your own game")}` : place),
        number === 1 && h("p", {}, topic.detail),
      ),
      h("div", { key }, draw()),
      marks.length === number && starter("", button(t("Next"), next, { class: "brass go" })),
    ];
  }

  function drawScore() {
    const score = { right: marks.filter(Boolean).length, count: marks.length };
    const passed = score.right >= score.count - 1;
    const following = nextTopic(syllabus, topic);
    return [
      h(
        "div",
        { key: "score", class: "slate stack set-score", tabindex: -1, made: focus },
        h("h2", {}, topic.name),
        h("p", { class: "score" }, t("{right} out of {count}", score)),
        h("p", { "aria-hidden": "true" }, marks.map((right) => (right ? "✓" : "✗")).join(" ")),
        quiet(
          score.right < score.count
            ? t("Any that you missed come back another day.")
            : t("Well done!"),
        ),
      ),
      button(t("Five more like these"), () => begin(topic), { class: !passed && "brass" }),
      button(t("Next: {rule}", { rule: following.name }), () => begin(following), {
        class: passed && "brass",
      }),
      linkButton(address.playWell(), t("Play well")),
    ];
  }

  await begin(topic);
  return () => page(t("Practice"), "", question ? drawQuestion(question) : drawScore());
}

const focus = (/** @type {HTMLElement} */ element) => element.focus();

/**
 * Gives nothing for a mistake whose game has been changed since.
 * @param {Item} item
 */
function fetchPuzzle({ key, id, action = 0 }) {
  if (!id) return call("stock_puzzle", { key });
  return call("puzzle", { id, action }).catch((error) => {
    if (!(error instanceof Refused && error.kind === "not-now")) throw error;
  });
}

/** @param {AbortSignal} signal */
async function fetchSyllabus(signal) {
  await handProgressOver();
  const known = await call("practice", {});
  if (known.unjudged.length === 0) return known;
  await judge(known.unjudged.slice(0, LATEST_GAMES), signal);
  return call("practice", {});
}
