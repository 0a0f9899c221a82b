/** The app's driver of the host: it loads what is needed, commits, and only then tells anyone. */

import { Refused } from "../../refusal.js";
import { language, sampleNumber } from "../../text.js";
import { dayOf } from "../../values.js";
import { coach, letPythonStart, play } from "./python.js";
import { answerQuickly, QUICK } from "./quick/quick.js";
import { solve } from "./solving.js";
import * as store from "./store.js";

/** @typedef {{ name: string, id: string, seconds: number, optional: boolean }} Later */

/** @type {Map<unknown, string[]>} The rows that every request about a table turns out to need. */
const usualKeys = new Map();
let requestsMade = 0;
/** @type {Promise<void> | undefined} */
let upgrading;
/** @type {Promise<unknown>} The latest request to take the quick path. */
let quick = Promise.resolve();

/**
 * Answers a request: by the quick path while Python is starting, or else by the host.
 * @param {string} name
 * @param {object} fields Or a file.
 * @returns {Promise<{ reply: any, later: Later[] }>}
 */
export async function ask(name, fields) {
  if (!play.ready) {
    const answer = answerQuickly(name, fields);
    quick = answer.catch(() => {});
    const reply = await answer;
    if (reply) return { reply, later: [] };
    if (name !== "home") letPythonStart(); // The first screen can do without its answer.
  }
  await catchUp();
  return committed(name, fields);
}

/** Starts the host, and has it take over whatever was stored without it. */
export async function catchUp() {
  await play.start().catch(() => {}); // A call tries again, and says what is wrong.
  await quick;
  await upgradeOnce();
  while ((await store.load({ keys: [], tags: [QUICK] })).tagged[QUICK].length > 0) {
    await committed("adopt_quick_game", {});
  }
}

/**
 * Makes a request and commits its writes. If a bot or another tab writes first, it starts again.
 * @param {string} name
 * @param {object} fields
 */
async function committed(name, fields) {
  for (;;) {
    const outcome = await attempted(name, fields);
    if (outcome.writes.length > 0 && !(await store.commit(outcome.writes))) continue;
    outcome.told.forEach(store.tell);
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
    request.coach ||= Boolean(answer.needs.coach);
    if (answer.needs.solve) await solve(answer.needs.solve);
  }
}

/** Upgrades a version 1 store's tables. That needs Python, so it is not done as the store opens. */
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
