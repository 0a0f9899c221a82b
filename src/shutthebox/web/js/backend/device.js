/** The backend that is this device: Python in workers, and IndexedDB. `make app` puts it in use. */

import { h } from "../dom.js";
import { Refused } from "../refusal.js";
import { footnote, whileWaiting } from "./device/footnote.js";
import { installOffer } from "./device/install.js";
import { keepOffline } from "./device/offline.js";
import { coach, play } from "./device/python.js";
import { solveFor, solveNow } from "./device/solving.js";
import * as store from "./device/store.js";
import { commit, hurry, watch } from "./device/watching.js";

/** @import { Backend } from "../backend.js" */
/** @import { Row } from "./device/store.js" */

const SUMMARY_VERSION = 2; // as Python makes one now

/** @type {Backend} */
export const device = {
  footnote: () => h("div", { class: "stack" }, installOffer(), footnote()),
  setupForm: async () => ({ ...(await asked("tables.form")), shared: false, serverless: true }),
  async makeTable(plan) {
    const [tried] = "daily" in plan ? await store.days(String(plan.daily)) : [];
    if (tried) return device.look(tried[0]);
    const { rows, view } = await asked("tables.make", plan);
    await store.add(rows, []);
    navigator.storage?.persist?.().catch(() => {});
    return view;
  },
  look: async (id) => (await asked("tables.look", await store.table(id))).view,
  async send(id, command, body) {
    // If a bot or another tab gets in first, the table judges the command afresh.
    for (;;) {
      const row = await store.table(id);
      const others = ["correct", "rename", "play-off"].includes(command)
        ? await store.restOfEvening(row)
        : [];
      const { rows, view } = await play.call("tables.send", [row, command, body, others]);
      if (await commit(rows, row, ...others)) return view;
    }
  },
  preview: async (id, turn) => play.call("tables.preview", [await store.table(id), turn]),
  watch(view, watcher, signal) {
    watch(view.id, signal, watcher.onNews);
    return () => {};
  },
  hurry: async (id) => hurry(id),
  async hint(id, seat) {
    const row = await store.table(id);
    await solveNow(row);
    return coach.call("coach.hint", [row, seat]);
  },
  about: async (id) => play.call("tables.about", [await store.table(id)]),
  reply: async (id, tried) => play.call("tables.reply", [await store.table(id), tried]),
  async card(id) {
    const [row, alone] = [
      await store.table(id),
      (/** @type {Row} */ each) => each.names.length === 1,
    ];
    await solveFor(row);
    return coach.call("coach.result_card", [row, await finished(alone), await store.days()]);
  },
  async daily(today) {
    const tries = await store.days();
    return tries.length > 0
      ? play.call("past.progress", [tries, today])
      : { status: "new", streak: 0 };
  },
  syllabus: async () =>
    whileWaiting(coach.call("coach.syllabus", [await whileWaiting(finished())])),
  async puzzle({ id, action }) {
    if (!id) return coach.call("coach.stock_puzzle", [action]);
    const row = await store.table(id);
    await solveNow(row);
    return coach.call("coach.own_puzzle", [row, action]);
  },
  results: async (id) => whileWaiting(coach.call("coach.results", [await store.table(id)])),
  link: async (address) => ({ address: new URL(address, location.href).href }),
  record: async (id) => jsonFile(await asked("tables.record", await store.table(id))),
  async review(game) {
    const subject = game instanceof Blob ? game : await store.table(game);
    await solveNow(subject);
    return coach.call(game instanceof Blob ? "coach.review_file" : "coach.review", [subject]);
  },
  async unfinished() {
    const rows = await Promise.all(["playing", "lobby"].map(store.listed)).catch(() => []); // Play will say what is wrong.
    return rows
      .flat()
      .sort((a, b) => b.played - a.played)
      .slice(0, 20)
      .map((row) => ({ ...row, title: titleOf(row) }));
  },
  history: async (page, night, month) =>
    asked("past.history", await whileWaiting(finished()), page, [night, month, 0]),
  rivals: async (name) => asked("past.rivals", await finished(), name),
  spreadsheet: async () => asked("past.rows_to_export", await finished()),
  hide: (id) => store.amend(id, () => ({ hidden: true })),
  odds: (query) => whileWaiting(coach.call("coach.odds", [query])),
  backUp: async () => jsonFile(await asked("past.back_up", await store.all())),
  async restore(file) {
    const { added, superseded, words } = await asked("past.restore", await store.all(), file);
    await store.add(added, superseded);
    navigator.storage?.persist?.().catch(() => {});
    return words;
  },
};

/**
 * A call that the player is waiting on.
 * @param {string} name
 * @param {unknown[]} given
 */
function asked(name, ...given) {
  return whileWaiting(play.call(name, given));
}

/** @param {string} text */
function jsonFile(text) {
  return new Blob([text], { type: "application/json" });
}

/** @param {Row} row */
function titleOf(row) {
  return play.call("tables.about", [{ ...row, actions: [] }]).then(
    (about) => about.title,
    () => "",
  );
}

/**
 * Each finished game's id, time and summary. One that cannot be summarised has none.
 * @param {(row: Row) => boolean} wanted
 */
async function finished(wanted = () => true) {
  const games = [];
  for (const row of (await store.listed("over")).filter(wanted)) {
    const kept = row.summary?.[0] === SUMMARY_VERSION && row.summary;
    games.push([row.id, row.finished, kept || (await summarise(row))]);
  }
  return games;
}

/** @param {Row} row */
async function summarise(row) {
  await coach.start();
  try {
    await solveFor(row);
    const summary = await coach.call("coach.summary", [row]);
    const unchanged = (/** @type {Row} */ now) => now.revision === row.revision;
    store.amend(row.id, (now) => (unchanged(now) ? { summary } : {})).catch(() => {});
    return summary;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return null;
  }
}

keepOffline();
