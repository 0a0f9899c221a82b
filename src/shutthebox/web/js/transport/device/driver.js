/** The app's driver of the host: it loads what is needed, commits, and only then tells anyone. */

import { Refused } from "../../refusal.js";
import { language, sampleNumber } from "../../text.js";
import { dayOf } from "../../values.js";
import { part } from "./download.js";
import { whileWaiting } from "./footnote.js";
import { coach, play } from "./python.js";
import { solve } from "./solving.js";
import * as store from "./store.js";

/** @typedef {{ name: string, id: string, seconds: number, optional: boolean }} Later */

/** Nobody is kept waiting by these. */
const BEHIND_THE_SCENES = ["home", "about", "card", "judge", "solve_ahead"];
/** These say for themselves that the coach is at work, so only its download is shown. */
const SAY_SO_THEMSELVES = ["hint", "review", "review_file", "puzzle", "play_bots"];

/** It has an event for each table that is changed, by this tab or another, named by its id. */
export const changes = new EventTarget();
const otherTabs = new BroadcastChannel("shutthebox");
otherTabs.onmessage = ({ data }) => changes.dispatchEvent(new Event(data));

/** @type {Map<unknown, string[]>} The rows that every request about a table turns out to need. */
const usualKeys = new Map();
let requestsMade = 0;
/** @type {Promise<void> | undefined} */
let upgrading;
let askedToPersist = false;

/**
 * @param {string} name
 * @param {object} fields Or a file.
 * @returns {Promise<{ reply: any, later: Later[] }>}
 */
export function ask(name, fields) {
  const shown = !BEHIND_THE_SCENES.includes(name) && !SAY_SO_THEMSELVES.includes(name);
  return shown ? whileWaiting(committed(name, fields)) : committed(name, fields);
}

/**
 * If a bot or another tab gets in first, the host judges the request afresh.
 * @param {string} name
 * @param {object} fields
 */
async function committed(name, fields) {
  await upgradeOnce();
  for (;;) {
    const outcome = await attempted(name, fields);
    if (outcome.writes.length > 0 && !(await store.commit(outcome.writes))) continue;
    for (const id of outcome.told) {
      otherTabs.postMessage(id);
      changes.dispatchEvent(new Event(id));
    }
    if (outcome.writes.length > 0 && !askedToPersist) {
      askedToPersist = true;
      navigator.storage?.persist?.().catch(() => {});
    }
    return outcome;
  }
}

/**
 * Asks the host until it needs nothing more.
 * @param {string} name
 * @param {object} given
 */
async function attempted(name, given) {
  const [file, fields] = given instanceof Blob ? [given, {}] : [undefined, given];
  const table = "id" in fields ? fields.id : undefined;
  const reader = [language(), sampleNumber(), dayOf()];
  const request = { reader, name, fields, number: ++requestsMade, coach: false };
  let wanted = { keys: usualKeys.get(table) ?? [], tags: [] };
  for (;;) {
    const found = await store.load(wanted);
    const answer = await (request.coach ? coach : play).call(
      "attempt",
      { ...request, found },
      file,
    );
    if (answer.refused) throw new Refused(answer.refused, answer.message);
    if (!answer.needs) return answer;
    wanted = answer.needs.load ?? { keys: usualKeys.get(table) ?? [], tags: [] };
    if (table && answer.needs.load) {
      // Its table, its entry and its evening come first.
      usualKeys.set(
        table,
        [...new Set([...(usualKeys.get(table) ?? []), ...wanted.keys])].slice(0, 3),
      );
    }
    if (answer.needs.coach && SAY_SO_THEMSELVES.includes(name)) await whileWaiting(part("numpy"));
    request.coach ||= Boolean(answer.needs.coach);
    if (answer.needs.solve) await solve(answer.needs.solve);
  }
}

/** A version 1 store's tables need Python to upgrade them, so that waits for the first request. */
function upgradeOnce() {
  upgrading ??= store
    .oldTables()
    .then(async (tables) => {
      if (tables.length > 0) await store.replaceOldTables(await play.call("upgrade", { tables }));
    })
    .catch((error) => {
      upgrading = undefined;
      throw error;
    });
  return upgrading;
}
