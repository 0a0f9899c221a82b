/** The transport to a server: HTTP for requests, and a WebSocket for news. */

import { address } from "../addresses.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { codeForm } from "../parts/code.js";
import { installButton } from "../parts/install.js";
import { Refused } from "../refusal.js";
import { redraw } from "../render.js";
import { language, sampleNumber, t } from "../text.js";
import { dayOf } from "../values.js";
import { News } from "./news.js";

/** @import { Unfinished } from "../host.js" */
/** @import { Call, Watch } from "../transport.js" */

/** @type {Record<number, Refused["kind"]>} */
const KINDS = { 404: "missing", 409: "not-now" };
/** These requests time out early: they are never slow, and a player is waiting. */
const QUICK = ["look", "act", "admit_stuck", "undo", "join", "start", "rematch"];

let reachable = true; // going by the latest request

// Browsers allow a service worker only with https, or on this machine.
if (navigator.serviceWorker) {
  setTimeout(() =>
    import("./server/unreachable.js").then((it) => it.keepApology()).catch(() => {}),
  );
}

/** @type {Call} */
export async function call(name, fields) {
  const file = fields instanceof Blob && fields;
  const response = await fetch(`/page/${name}?${reader()}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: file || JSON.stringify(fields),
    signal: AbortSignal.timeout(1000 * (QUICK.includes(name) ? 5 : 600)),
  }).catch(unanswered);
  const reply = await response.json().catch(unanswered);
  reachable = true;
  if (response.ok) return reply;
  throw new Refused(KINDS[response.status] ?? "refused", reply.detail);
}

/** @type {Watch} */
export function watch({ id, revision }, watcher, signal) {
  const url = `${location.origin.replace("http", "ws")}/api/tables/${id}/live?${reader()}`;
  const news = new News(url, () => call("look", { id }), revision, watcher, signal);
  return () => news.check();
}

/** Gives the first screen its footnote, and any games known without a call. */
export async function firstScreen() {
  const site = fetched(() => call("site", {}));
  const find = async (/** @type {string} */ code) => {
    const id = await call("enter_code", { code });
    return id ? address.table(id) : address.odds({ code });
  };
  const inSafari = () => () => h("p", {}, t("Tap Share, and then Add to Home Screen."));
  const footnote = () => [
    !reachable && h("p", { class: "trouble", role: "status" }, t("The server cannot be reached.")),
    // Where no other device can reach this server, nobody can have been given a code.
    site() && codeForm(t("Table code"), find),
    site() && isSecureContext && installButton(inSafari),
  ];
  return { footnote, unfinished: /** @type {Unfinished[]} */ ([]) };
}

/** @type {import("../transport.js").Arriving} A server is there already. */
export const arriving = () => undefined;

/** @type {import("../transport.js").SolvedSoFar} */
export const solvedSoFar = (id) => call("solved_so_far", { id });

/** Tells the server the reader's language, number format and date. */
function reader() {
  return new URLSearchParams({ lang: language(), numbers: sampleNumber(), today: dayOf() });
}

/** @returns {never} */
function unanswered() {
  if (reachable) queueMicrotask(redraw);
  reachable = false;
  throw new Refused("unanswered", t("The server cannot be reached."));
}
