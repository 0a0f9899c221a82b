/** The backend that is a server. No other module knows its routes. */

import { address } from "../addresses.js";
import { codeForm } from "../parts/code.js";
import { Refused } from "../refusal.js";
import { language, sampleNumber, t } from "../text.js";
import { News } from "./news.js";

/** @import { Query } from "../addresses.js" */
/** @import { Backend } from "../backend.js" */

/** @type {Record<number, Refused["kind"]>} */
const KINDS = { 404: "missing", 409: "not-now" };
const TABLE_CODE = 6; // digits. A position in Odds has more.
const PRIVATE = ["deal-in", "rules", "release", "play-off", "rename", "switch", "stuck"];

const table = (/** @type {string} */ id) => `/api/tables/${id}`;
const extras = (/** @type {string} */ id) => `/page/tables/${id}`;

/** @type {Backend} */
export const server = {
  footnote: () =>
    codeForm(t("Table code"), async (code) =>
      code.length <= TABLE_CODE
        ? address.table((await json(route(`/page/codes/${code}`))).id)
        : address.odds({ code }),
    ),
  setupForm: () => json(route("/page/setup")),
  makeTable: (plan) => json(route("/api/tables"), plan),
  look: (id) => json(route(table(id))),
  send: (id, command, body) =>
    json(route(`${(PRIVATE.includes(command) ? extras : table)(id)}/${command}`), body, 5),
  preview: (id, turn) => json(route(`${extras(id)}/preview`), turn),
  watch(view, watcher, signal) {
    const url = location.origin.replace("http", "ws") + route(`${table(view.id)}/live`);
    const look = () => json(route(table(view.id)), undefined, 5);
    const news = new News(url, look, view.revision, watcher, signal);
    return () => news.check();
  },
  hurry: (id) => json(route(`${extras(id)}/hurry`), {}),
  hint: (id, seat) => json(route(`${table(id)}/hint`, { seat: String(seat) })),
  async about(id) {
    const about = json(route(`${extras(id)}/about`));
    const [link, rest] = await Promise.all([server.link(address.table(id)), about]);
    return { ...rest, link };
  },
  reply: (id, tried) => json(route(`${extras(id)}/reply`), tried),
  results: (id) => json(route(`${extras(id)}/results`)),
  card: (id) => json(route(`${extras(id)}/card`)),
  daily: (today) => json(route("/page/daily", { today })),
  syllabus: () => json(route("/page/practice")),
  puzzle: ({ id, action }) => json(route(`${id ? extras(id) : "/page"}/practice/${action}`)),
  async link(path) {
    const site = await json(route("/page/site"));
    // The site is in the picture's address so that a new one is not mistaken for a cached one.
    return site
      ? { address: site + path, picture: route("/page/code.svg", { path, site }) }
      : undefined;
  },
  record: (id) => request(route(`${table(id)}/record`)),
  review: (game) =>
    game instanceof Blob
      ? json(route("/page/review"), game, 600)
      : json(route(`${extras(game)}/review`)),
  unfinished: () => json(route("/page/unfinished")),
  history: (page, night, month) =>
    json(route("/page/history", { page: `${page}`, night: `${night}`, month: `${month}` })),
  rivals: (name) => json(route("/page/history/rivals", { name })),
  spreadsheet: () => json(route("/page/history/spreadsheet")),
  hide: (id) => json(route(`${extras(id)}/hide`), {}),
  backUp: () => request(route("/page/backup")),
  restore: async (file) => (await json(route("/page/restore"), file, 600)).words,
  odds: (query) => json(route("/page/odds", query)),
};

/**
 * @param {string} path
 * @param {Query} query
 */
function route(path, query = {}) {
  return `${path}?${new URLSearchParams({ ...query, lang: language(), numbers: sampleNumber() })}`;
}

/** @returns {never} */
function unanswered() {
  throw new Refused("unanswered", t("The server cannot be reached."));
}

/**
 * A GET, or a POST if there is a body.
 * @param {string} url
 * @param {object} [body] A file is sent as it is.
 */
async function request(url, body, seconds = 120) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const signal = AbortSignal.timeout(seconds * 1000);
  const response = await fetch(url, { ...post, signal }).catch(unanswered);
  if (response.ok) return response.blob().catch(unanswered);
  const { detail } = await response.json().catch(unanswered);
  throw new Refused(KINDS[response.status] ?? "refused", detail);
}

/** @param {Parameters<typeof request>} what */
async function json(...what) {
  return new Response(await request(...what)).json().catch(unanswered);
}
