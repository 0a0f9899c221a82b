/** This device's games, in IndexedDB. A new `VERSION` needs an upgrade here, and a sample. */

import { Refused } from "../../refusal.js";
import { t } from "../../text.js";

/**
 * @typedef {object} Row Python's `device.rows` makes it.
 * @property {string} id
 * @property {number} revision
 * @property {string} status
 * @property {string[]} names
 * @property {string} [evening] The id of its first table.
 * @property {number} played
 * @property {number | null} finished
 * @property {boolean} hidden
 * @property {unknown[]} [summary] Of a finished game. It can be worked out again.
 */

const VERSION = 1;
const MOST_SOLVED = 24;
const BETWEEN_RELOADS = 30_000; // milliseconds

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("shutthebox", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("tables", { keyPath: "id" }).createIndex("status", "status");
    request.result.createObjectStore("solved");
  };
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * All of `work` or none, on disk before it returns. iOS can drop a sleeping page's connection, so
 * there is a second try on a new one.
 * @template T
 * @param {"tables" | "solved"} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(name, mode, work, again = true) {
  /** @type {IDBTransaction | undefined} */
  let transaction;
  try {
    opened ??= open();
    const begun = (await opened).transaction(name, mode, { durability: "strict" });
    transaction = begun;
    const ended = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    return (await Promise.all([work(begun.objectStore(name)), ended]))[0];
  } catch (error) {
    try {
      transaction?.abort();
    } catch {} // It has ended already.
    opened = undefined;
    if (again) return transact(name, mode, work, false);
    if (isLost(error)) await reloadOnce();
    throw new Refused("refused", trouble(error));
  }
}

/** @param {unknown} error Safari's "Connection to Indexed Database server lost" is one of these. */
function isLost(error) {
  return error instanceof DOMException && error.name === "UnknownError";
}

/** Only a reload cures that, and all that was shown is stored. It returns if one has just failed. */
async function reloadOnce() {
  if (Date.now() - (history.state?.reloaded ?? 0) < BETWEEN_RELOADS) return;
  history.replaceState({ reloaded: Date.now() }, "");
  location.reload();
  await new Promise(() => {});
}

/** @param {unknown} error */
function trouble(error) {
  const name = error instanceof DOMException && error.name;
  if (name === "QuotaExceededError") {
    return t("This device has no room left, so nothing has changed. Free some, and try again.");
  }
  if (isLost(error)) {
    return t(
      "The browser has lost touch with your games. Close it fully, and open the game again.",
    );
  }
  if (name === "VersionError") return t("A newer Shut the Box has these games: reload the page.");
  return t(
    "This browser will not let the game store anything, so nothing has changed. Allow this site's data, or leave private browsing.",
  );
}

/**
 * @param {string} id
 * @returns {Promise<Row>}
 */
export async function table(id) {
  const row = await transact("tables", "readonly", (tables) => result(tables.get(id)));
  if (row) return row;
  const elsewhere = t(
    "That game is not on this device. A link does not carry a game: Back up and Restore, in History, do.",
  );
  throw new Refused("missing", elsewhere);
}

export async function isEmpty() {
  return (await transact("tables", "readonly", (tables) => result(tables.count()))) === 0;
}

/** @returns {Promise<Row[]>} */
export function all() {
  return transact("tables", "readonly", (tables) => result(tables.getAll()));
}

/** @param {Row} row */
export async function restOfEvening({ id, evening = id }) {
  return (await all()).filter((each) => each.id !== id && (each.evening ?? each.id) === evening);
}

/**
 * The tries at one day's game, or at any.
 * @returns {Promise<[id: string, over: boolean][]>}
 */
export async function days(day = "") {
  const range = IDBKeyRange.bound(`daily-${day}`, `daily-${day}~`);
  /** @type {Row[]} */
  const rows = await transact("tables", "readonly", (tables) => result(tables.getAll(range)));
  const rank = (/** @type {Row} */ row) => 2 * Number(row.status !== "over") + Number(row.hidden);
  return rows.sort((a, b) => rank(a) - rank(b)).map((row) => [row.id, row.status === "over"]);
}

/** @param {string} status */
export async function listed(status) {
  /** @type {Row[]} */
  const rows = await transact("tables", "readonly", (tables) =>
    result(tables.index("status").getAll(status)),
  );
  return rows.filter((row) => !row.hidden);
}

/**
 * @param {Row[]} rows
 * @param {Row[]} from What they were worked out from. If any has moved on, nothing is stored.
 */
export function put(rows, from = []) {
  return transact("tables", "readwrite", async (tables) => {
    for (const { id, revision } of from) {
      if ((await result(tables.get(id)))?.revision !== revision) return false;
    }
    for (const row of rows) tables.put(row);
    return true;
  });
}

/**
 * @param {IDBObjectStore} tables
 * @param {string} id
 * @param {(row: Row) => Partial<Row>} changes
 */
async function change(tables, id, changes) {
  const row = await result(tables.get(id));
  if (row) tables.put({ ...row, ...changes(row) });
}

/**
 * For what is no part of the table, and so needs no new revision.
 * @param {string} id
 * @param {(row: Row) => Partial<Row>} changes
 */
export function amend(id, changes) {
  return transact("tables", "readwrite", (tables) => change(tables, id, changes));
}

/**
 * @param {Row[]} rows Any that is there already is left as it is.
 * @param {string[]} toHide
 */
export function add(rows, toHide) {
  return transact("tables", "readwrite", async (tables) => {
    const there = new Set(await result(tables.getAllKeys()));
    for (const row of rows) if (!there.has(row.id)) tables.put(row);
    for (const id of toHide) await change(tables, id, () => ({ hidden: true }));
  });
}

/**
 * @param {[release: string, game: string]} key
 * @returns {Promise<string | undefined>}
 */
export function solved(key) {
  return transact("solved", "readonly", (kept) => result(kept.get(key)));
}

/**
 * Another release's go, since only the code that solved a game can read the result.
 * @param {[release: string, game: string]} key
 * @param {string} solution
 */
export function keepSolved(key, solution) {
  return transact("solved", "readwrite", async (kept) => {
    const keys = /** @type {string[][]} */ (await result(kept.getAllKeys()));
    const spared = keys.filter(([release]) => release === key[0]).slice(1 - MOST_SOLVED);
    for (const old of keys) if (!spared.includes(old)) kept.delete(old);
    kept.put(solution, key);
  });
}
