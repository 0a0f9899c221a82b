/** Which position comes next. None is asked twice in a day. */

import { recall, remember } from "../../memory.js";
import { call } from "../../transport.js";
import { dayOf } from "../../values.js";

/** @import { Syllabus } from "../../host.js" */
/** @typedef {{ key: string, id?: string, action: number, played?: number }} Item A mistake, or else one of the stock. */

const AT_A_TIME = 1000; // answers, to stay within the size of a request

const madeOn = (/** @type {Item} */ { played }) => (played ? dayOf(new Date(played * 1000)) : "");

/**
 * Lists those still to be asked today: the player's own mistakes, and then the stock.
 * @param {Syllabus} syllabus
 * @returns {Item[]}
 */
export function due({ mistakes, stock, progress }) {
  const rest = Array.from({ length: stock }, (_, action) => ({ key: `stock ${action}`, action }));
  return [...mistakes, ...rest].filter((item) => {
    const [asked, learnt] = progress[item.key] ?? ["", false];
    return asked < dayOf() && !(learnt && asked >= madeOn(item));
  });
}

/**
 * A mistake is learnt once it is answered rightly on a later day than it was made.
 * @param {Item} item
 * @param {boolean} right
 */
export function noteAnswer(item, right) {
  return call("practised", {
    progress: { [item.key]: [dayOf(), right && madeOn(item) < dayOf()] },
  });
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
