/** Fetching the runtime, a piece at a time. What has arrived is kept, so a break loses little. */

import { Refused } from "../../refusal.js";
import { t } from "../../text.js";
import { RELEASE, SITE } from "./release.js";

/** @import { Part, Piece } from "./release.js" */

const STALLED = 20_000; // milliseconds
const RETRY = 2000;

/** The download's progress, in bytes as sent. It fires "change". */
export const downloads = Object.assign(new EventTarget(), { done: 0, wanted: 0, broken: false });

/** The service worker's cache. There is none over plain http. */
const cache = globalThis.caches?.open(`shutthebox ${SITE}`).catch(() => undefined);

/** @type {Map<Part, Promise<Blob>>} */
const parts = new Map();

/**
 * Gives one part of the runtime, joined from its pieces.
 * @param {Part} name
 */
export function part(name) {
  const whole =
    parts.get(name) ??
    Promise.all(RELEASE.parts[name].map(obtain)).then((pieces) => new Blob(pieces));
  parts.set(name, whole);
  whole.catch(() => parts.delete(name));
  return whole;
}

/** @param {Partial<typeof downloads>} news */
function report(news) {
  Object.assign(downloads, news).dispatchEvent(new Event("change"));
}

/** Two queues of pieces. With only two at a time, pieces finish even on a poor connection. */
const lines = [Promise.resolve(), Promise.resolve()];

/**
 * Gives a piece from the cache, or else downloads and keeps it.
 * @param {Piece} piece
 */
async function obtain(piece) {
  const found = (await cache)?.match(piece.url);
  const kept = await found?.then((response) => response?.blob()).catch(() => undefined);
  if (kept) return kept;
  report({ wanted: downloads.wanted + piece.weight });
  const fetched = Promise.resolve(lines.shift()).then(() => downloadWithRetries(piece));
  lines.push(fetched.then(nothing, nothing));
  const blob = await fetched;
  await (await cache)?.put(piece.url, new Response(blob)).catch(nothing);
  return blob;
}

function nothing() {}

/** @param {Piece} piece */
async function downloadWithRetries(piece) {
  for (let again = false; ; again = true) {
    try {
      return await download(piece, again);
    } catch (error) {
      if (error instanceof Refused) throw error;
      report({ broken: true });
      await new Promise((wake) => setTimeout(wake, RETRY));
    }
  }
}

/** @param {Piece} piece */
async function download({ url, bytes, weight }, again = false) {
  const stop = new AbortController();
  const chunks = [];
  let got = 0;
  let timer = setTimeout(() => stop.abort(), STALLED);
  const count = (/** @type {number} */ more) => {
    got += more;
    report({ done: downloads.done + (more * weight) / bytes, broken: more <= 0 });
  };
  try {
    const response = await fetch(url, { signal: stop.signal, cache: again ? "reload" : "default" });
    if (response.status === 404) {
      throw new Refused("refused", t("The game has been updated meanwhile: reload the page."));
    }
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALLED);
      chunks.push(read.value);
      count(read.value.length);
    }
    const blob = new Blob(chunks);
    if (got !== bytes || !(await isNamedFor(url, blob))) throw new Error(`${url} came damaged`);
    return blob;
  } catch (error) {
    count(-got);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Checks a piece against the hash in its name. Over plain http it passes unchecked, and is not kept.
 * @param {string} url
 * @param {Blob} blob
 */
async function isNamedFor(url, blob) {
  const digest = await crypto.subtle?.digest("SHA-256", await blob.arrayBuffer());
  const start = digest && [...new Uint8Array(digest, 0, 6)];
  return !start || url.includes(start.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}
