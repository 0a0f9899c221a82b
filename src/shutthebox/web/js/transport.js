/**
 * The page's one way to the host: `call` makes a request, and `watch` follows a table.
 * A request is declared in Python's `host/requests`. Any call may throw `Refused`.
 */

/** @import { Requests, View } from "./host.js" */

/**
 * @typedef {<Name extends keyof Requests>(name: Name, fields: Requests[Name][0]) => Promise<Requests[Name][1]>} Call
 *
 * @typedef {object} Watcher
 * @property {(news: Partial<View>) => void} onNews A whole view, or only who is there.
 * @property {() => void} onLost Until the next news, the last view may be old.
 *
 * @typedef {() => { share: number, words: string } | undefined} Arriving
 *   While the host itself is being fetched, it says how much has come.
 *
 * @typedef {(id: string) => Promise<number | null>} SolvedSoFar
 *   While a table's game is being solved, it says what share of that is done.
 *
 * @typedef {(view: View, watcher: Watcher, signal: AbortSignal) => () => void} Watch
 *   Follows a table, and gives a function that checks at once whether the news has stopped.
 */

// `make app` puts `device.js` here.
export { arriving, call, firstScreen, solvedSoFar, watch } from "./transport/server.js";
