/** The page's one way to its tables. Every call may throw `Refused`. */

/** @import { Query } from "./addresses.js" */
/** @import { Spreadsheet } from "./parts/spreadsheet.js" */
/** @import { About, Advice, Link, View } from "./types.js" */

/**
 * @typedef {object} Watcher
 * @property {(news: Partial<View>) => void} onNews A whole view, or only who is there.
 * @property {() => void} onLost Until the next news, the last view may be old.
 *
 * @typedef {object} Backend
 * @property {() => HTMLElement | false} footnote For the first screen.
 * @property {() => Promise<any>} setupForm
 * @property {(plan: object) => Promise<View>} makeTable
 * @property {(id: string) => Promise<View>} look
 * @property {(id: string, command: string, body: object) => Promise<View>} send
 * @property {(view: View, watcher: Watcher, signal: AbortSignal) => () => void} watch
 *   It gives a way to have the watcher told at once if the news has stopped.
 * @property {(id: string, turn: { round: number, seat: number, left?: number[] }) => Promise<{ left: number[], consequences: string[], chips: string | null }>} preview
 *   What a turn left standing, and what would follow from correcting that.
 * @property {(id: string, tried: { seat: number, tiles: number[] }) => Promise<string>} reply
 *   To a wrong try at a sum.
 * @property {(id: string) => Promise<any>} results
 * @property {(id: string) => Promise<any>} card
 * @property {(today: string) => Promise<{ status: string, streak: number }>} daily
 * @property {() => Promise<any>} syllabus
 * @property {(which: { id?: string, action: number }) => Promise<any>} puzzle
 *   At a table's action; or, with no table, that one of the stock.
 * @property {(address: string) => Promise<Link | undefined>} link To a screen, for other devices.
 * @property {(id: string) => Promise<unknown>} hurry
 * @property {(id: string, seat: number) => Promise<Advice>} hint
 * @property {(id: string) => Promise<About>} about
 * @property {(id: string) => Promise<Blob>} record
 * @property {(game: string | Blob) => Promise<any>} review A table's id, or a record.
 * @property {() => Promise<any>} unfinished
 * @property {(page: number, night: number, month: number) => Promise<any>} history
 *   With the times at which tonight and this month began.
 * @property {(name: string) => Promise<any>} rivals
 * @property {() => Promise<Spreadsheet>} spreadsheet
 * @property {(id: string) => Promise<unknown>} hide
 * @property {() => Promise<Blob>} backUp
 * @property {(file: Blob) => Promise<string>} restore It says what was done.
 * @property {(query: Query) => Promise<any>} odds
 */

// `make app` names the other one here.
export { server as backend } from "./backend/server.js";
