/** The transport to a host on this device: Python in workers, and IndexedDB. `make app` uses it. */

import { complain, Refused } from "../refusal.js";
import { t } from "../text.js";
import { ask } from "./device/driver.js";
import { installOffer } from "./device/install.js";
import { keepOffline } from "./device/offline.js";
import { letPythonStart } from "./device/python.js";
import { written } from "./device/quick/quick.js";
import { footnote } from "./device/status.js";
import * as store from "./device/store.js";

export { solvedSoFar } from "./device/solving.js";
export { arriving } from "./device/status.js";

/** @import { Unfinished } from "../host.js" */
/** @import { Later } from "./device/driver.js" */
/** @import { Call, Watch } from "../transport.js" */

const REST_AFTER_A_FAULT = 5; // seconds

/** @type {Set<{ id: string }>} The tables on this tab's screen. Only their bots play. */
const watched = new Set();
/** @type {Map<string, { due: number, timer: number }>} By request and table. */
const timers = new Map();

/** @type {Call} */
export function call(name, fields) {
  return answer(name, fields).catch((error) => {
    if (!(error instanceof Refused && error.kind === "missing")) throw error;
    const elsewhere = t(
      "That game is not on this device. A link does not carry a game: a backup, from History, does.",
    );
    throw new Refused("missing", elsewhere);
  });
}

/**
 * @param {string} name
 * @param {object} fields
 */
async function answer(name, fields) {
  const { reply, later } = await ask(name, fields);
  // Python may start once the first throw is on the screen.
  if (name === "act") requestAnimationFrame(() => setTimeout(letPythonStart));
  later.forEach(schedule);
  return reply;
}

/**
 * Sets a timer for a request that the host wants made later, unless one is due sooner.
 * @param {Later} later
 */
function schedule(later) {
  const { name, id, seconds, optional } = later;
  const key = `${name} ${id}`;
  const due = performance.now() + 1000 * seconds;
  const { due: already = Infinity, timer } = timers.get(key) ?? {};
  if (performance.now() < already && already <= due) return;
  const wake = () => {
    timers.delete(key);
    if (![...watched].some((each) => each.id === id)) return;
    answer(name, { id }).catch((error) => {
      if (optional) return; // Whatever needs it will say what is wrong.
      schedule({ ...later, seconds: REST_AFTER_A_FAULT });
      complain(error);
    });
  };
  clearTimeout(timer);
  timers.set(key, { due, timer: setTimeout(wake, 1000 * seconds) });
}

/** @type {Watch} */
export function watch({ id }, watcher, signal) {
  const table = { id };
  const look = () => call("look", { id }).then(watcher.onNews, complain);
  watched.add(table);
  signal.addEventListener("abort", () => watched.delete(table));
  store.changes.addEventListener(id, look, { signal });
  // A tab that was asleep has missed the others' news.
  document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
  look();
  return () => {};
}

/** Gives the footnote, and the unfinished games without titles, since Python is slow to start. */
export async function firstScreen() {
  written();
  const listed = { keys: ["profile this"], tags: ["unfinished this"] };
  const { rows } = await store.load(listed).catch(() => ({ rows: {} })); // Play will say what is wrong.
  const [profile, ...entries] = Object.values(rows).map((row) => row && JSON.parse(row[1]));
  /** @type {Unfinished[]} */
  const unfinished = entries
    .map(([id, , status, played, , , names]) => ({
      id,
      status,
      played,
      names,
      title: "",
      by_link: false,
      your_go: false,
    }))
    .filter(({ id }) => profile?.removed?.[id] === undefined);
  const offer = installOffer();
  return {
    footnote: () => [offer(), footnote()],
    unfinished: unfinished.sort((a, b) => b.played - a.played).slice(0, 20),
  };
}

keepOffline();
