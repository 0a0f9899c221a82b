/**
 * The host's rows, in IndexedDB: see Python's `host.rows` for what a store has to do.
 * A new `VERSION` needs an upgrade here, and a sample.
 */

import { Refused } from "../../refusal.js";
import { t } from "../../text.js";

/**
 * @typedef {{ key: string, text: string | null, tags: string[] | null, revision: number, guarded: boolean }} Write
 * @typedef {{ rows: Record<string, [revision: number, text: string] | null>, tagged: Record<string, string[]> }} Found
 */

const VERSION = 2;
const MOST_SOLVED = 24;
const BETWEEN_RELOADS = 30_000; // milliseconds

/** It has an event for each table that is changed, by this tab or another, named by its id. */
export const changes = new EventTarget();
const otherTabs = new BroadcastChannel("shutthebox");
otherTabs.onmessage = ({ data }) => changes.dispatchEvent(new Event(data));

/**
 * Tells this tab and the others that a table's change has been stored.
 * @param {string} id
 */
export function tell(id) {
  otherTabs.postMessage(id);
  changes.dispatchEvent(new Event(id));
}

let askedToPersist = false;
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
  request.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion < 1) {
      request.result.createObjectStore("tables"); // Version 1's. It is empty once they are upgraded.
      request.result.createObjectStore("solved");
    }
    const rows = request.result.createObjectStore("rows", { keyPath: "key" });
    rows.createIndex("tags", "tags", { multiEntry: true });
  };
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Does all of `work` or none, and returns once that is on disk. iOS can drop a sleeping page's
 * connection, so there is a second try on a new one.
 * @template T
 * @param {("rows" | "tables" | "solved")[]} names
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(names, mode, work, again = true) {
  /** @type {IDBTransaction | undefined} */
  let transaction;
  try {
    opened ??= open();
    const begun = (await opened).transaction(names, mode, { durability: "strict" });
    transaction = begun;
    const ended = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    return (await Promise.all([work(...names.map((name) => begun.objectStore(name))), ended]))[0];
  } catch (error) {
    try {
      transaction?.abort();
    } catch {} // It has ended already.
    opened = undefined;
    if (again) return transact(names, mode, work, false);
    if (isLost(error)) await reloadOnce();
    throw new Refused("refused", trouble(error));
  }
}

/**
 * Says whether an error may be Safari's "Connection to Indexed Database server lost".
 * @param {unknown} error
 */
function isLost(error) {
  return error instanceof DOMException && error.name === "UnknownError";
}

/** Reloads the page, the only cure for a lost database. It returns only if that was just tried. */
async function reloadOnce() {
  if (Date.now() - (history.state?.reloaded ?? 0) < BETWEEN_RELOADS) return;
  history.replaceState({ ...history.state, reloaded: Date.now() }, "");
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
 * @param {{ keys: string[], tags: string[] }} wanted
 * @returns {Promise<Found>}
 */
export async function load({ keys, tags }) {
  /** @type {Found} */
  const found = { rows: Object.fromEntries(keys.map((key) => [key, null])), tagged: {} };
  if (keys.length + tags.length === 0) return found;
  const [byKey, ...byTag] = await transact(["rows"], "readonly", (rows) =>
    Promise.all([
      Promise.all(keys.map((key) => result(rows.get(key)))),
      ...tags.map((tag) => result(rows.index("tags").getAll(tag))),
    ]),
  );
  for (const row of [byKey, ...byTag].flat())
    if (row) found.rows[row.key] = [row.revision, row.text];
  for (const [n, tag] of tags.entries()) found.tagged[tag] = byTag[n].map((row) => row.key);
  return found;
}

/**
 * @param {Write[]} writes
 * @returns {Promise<boolean>} False, with nothing stored, if a row has changed since it was read.
 */
export function commit(writes) {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
  return transact(["rows"], "readwrite", (rows) => write(rows, writes));
}

/**
 * @param {IDBObjectStore} rows
 * @param {Write[]} writes
 */
async function write(rows, writes) {
  const old = await Promise.all(writes.map(({ key }) => result(rows.get(key))));
  if (writes.some((each, n) => each.guarded && (old[n]?.revision ?? 0) !== each.revision - 1))
    return false;
  for (const [n, { key, text, tags, revision }] of writes.entries()) {
    if (text === null) rows.delete(key);
    else rows.put({ key, revision, text, tags: tags ?? old[n]?.tags ?? [] });
  }
  return true;
}

export async function isEmpty() {
  const counts = await transact(["rows", "tables"], "readonly", (...stores) =>
    Promise.all(stores.map((each) => result(each.count()))),
  );
  return counts.every((count) => count === 0);
}

/** @returns {Promise<object[]>} */
export function oldTables() {
  return transact(["tables"], "readonly", (tables) => result(tables.getAll()));
}

/**
 * Replaces version 1's tables with these rows, unless another tab has done so meanwhile.
 * @param {Write[]} writes
 */
export function replaceOldTables(writes) {
  return transact(["rows", "tables"], "readwrite", async (rows, tables) => {
    if ((await result(tables.count())) > 0 && (await write(rows, writes))) tables.clear();
  });
}

/**
 * @param {[release: string, game: string]} key
 * @returns {Promise<string | undefined>}
 */
export function solved(key) {
  return transact(["solved"], "readonly", (kept) => result(kept.get(key)));
}

/**
 * Stores a solution, and drops other releases', since only the code that solved a game can read it.
 * @param {[release: string, game: string]} key
 * @param {string} solution
 */
export function keepSolved(key, solution) {
  return transact(["solved"], "readwrite", async (kept) => {
    const keys = /** @type {string[][]} */ (await result(kept.getAllKeys()));
    const spared = keys.filter(([release]) => release === key[0]).slice(1 - MOST_SOLVED);
    for (const old of keys) if (!spared.includes(old)) kept.delete(old);
    kept.put(solution, key);
  });
}
