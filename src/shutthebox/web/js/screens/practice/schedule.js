/** Which rule and which positions Practice asks about next. */

import { recall, remember } from "../../memory.js";
import { call } from "../../transport.js";
import { dayOf } from "../../values.js";

/** @import { Syllabus, Topic } from "../../host.js" */
/** @typedef {{ key: string, id?: string, action?: number, played?: number }} Item A mistake, or a standard position. */

const AT_A_TIME = 1000; // answers, to stay within the size of a request

const madeOn = (/** @type {Item} */ { played }) => (played ? dayOf(new Date(played * 1000)) : "");

/**
 * Lists the player's own mistakes that are still to be learnt. None is asked twice in a day.
 * @param {Topic} topic
 * @param {Syllabus} syllabus
 */
function mistakesDue({ mistakes }, { progress }) {
  return mistakes.filter((item) => {
    const [asked, learnt] = progress[item.key] ?? ["", false];
    return asked < dayOf() && !(learnt && asked >= madeOn(item));
  });
}

/**
 * Lists what to ask: the player's own mistakes, then the standard positions that they missed on an
 * earlier day, then new ones, and then the rest, from the longest ago.
 * @param {Topic} topic
 * @param {Syllabus} syllabus
 * @returns {Item[]}
 */
export function questionsOn(topic, syllabus) {
  const place = (/** @type {string} */ key) => {
    const [asked, learnt] = syllabus.progress[key] ?? ["", true];
    return !learnt && asked < dayOf() ? 0 : 1 + (Date.parse(asked) || 0);
  };
  const stock = [...topic.stock].sort((one, other) => place(one) - place(other));
  return [...mistakesDue(topic, syllabus), ...stock.map((key) => ({ key }))];
}

/**
 * Chooses the rule with most mistakes to learn from, or else the one that has been practised least.
 * @param {Syllabus} syllabus
 * @param {Topic} [justDone]
 */
export function nextTopic(syllabus, justDone) {
  const due = (/** @type {Topic} */ topic) => mistakesDue(topic, syllabus).length;
  const asked = (/** @type {Topic} */ { stock }) =>
    stock.filter((key) => syllabus.progress[key]).length;
  const others = syllabus.topics.filter((topic) => topic !== justDone);
  return others.sort((one, other) => due(other) - due(one) || asked(one) - asked(other))[0];
}

/**
 * Stores an answer. A mistake is learnt once it is answered rightly on a later day than it was made.
 * @param {Syllabus} syllabus
 * @param {Item} item
 * @param {boolean} right
 */
export function noteAnswer(syllabus, item, right) {
  /** @type {Syllabus["progress"]} */
  const progress = { [item.key]: [dayOf(), right && madeOn(item) < dayOf()] };
  Object.assign(syllabus.progress, progress);
  return call("practised", { progress });
}

/** Release 1.1 kept the progress among the preferences. This moves any that is there to the host. */
export async function handProgressOver() {
  const answers = Object.entries(recall("practice", /** @type {Syllabus["progress"]} */ ({})))
    .filter(([key, [day]]) => /^[\w ]{1,64}$/.test(key) && /^[\d-]{10}$/.test(day))
    .map(([key, [day, learnt]]) => [key, [String(day), learnt === true]]);
  for (let done = 0; done < answers.length; done += AT_A_TIME) {
    await call("practised", {
      progress: Object.fromEntries(answers.slice(done, done + AT_A_TIME)),
    });
  }
  if (answers.length > 0) remember("practice", {});
}
