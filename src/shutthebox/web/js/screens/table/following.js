/** From one game of an evening to the next, without anyone missing a result. */

import { address } from "../../addresses.js";
import { Connection } from "../../connection.js";
import { button } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { go } from "../../navigation.js";
import { anyDialog, openDialog } from "../../parts/dialog.js";
import { scoreSheet } from "../../parts/sheet.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";

/** @import { View } from "../../types.js" */

const TIME_TO_READ = 8000; // milliseconds
const TICK = 250;

/** @returns {string[]} The ids of games whose result has been on this device's screen. */
const seen = () => recall("seen", []);

/** @param {View} view */
export function noteSeen({ id, over }) {
  if (over && !document.hidden && !seen().includes(id))
    remember("seen", [id, ...seen()].slice(0, 50));
}

/**
 * Follows a table's rematches to the evening's latest game.
 * @param {View} view
 */
export async function latest(view) {
  let now = view;
  while (now.rematch) now = await call("look", { id: now.rematch });
  return now;
}

/**
 * Moves on to the next game once this one's result has been in sight for long enough.
 * @param {Connection} connection
 * @param {AbortSignal} signal
 * @param {boolean} patient Whether to stay on this result until the next game starts.
 */
export function follow(connection, signal, patient) {
  let inSight = 0;
  let next = ""; // the table that is being watched

  // A device that watches the next table is not marked as away there.
  const watchNext = (/** @type {string} */ id) => {
    next = id;
    call("look", { id }).then(
      (view) => signal.aborted || new Connection(view, signal, () => {}),
      () => (next = ""),
    );
  };
  const timer = setInterval(() => {
    const { over, rematch, led, stands } = connection.view;
    inSight = over ? inSight + (document.hidden ? 0 : TICK) : 0;
    noteSeen(connection.view);
    if (!rematch) return;
    if (next !== rematch) watchNext(rematch);
    const waits = !stands && (patient || anyDialog());
    if (!over || (inSight >= (led ? TIME_TO_READ / 2 : TIME_TO_READ) && !waits))
      go(address.table(rematch));
  }, TICK);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export async function showMissedResult({ previous, over, open, led }, signal) {
  if (!previous || over || !open || led || seen().includes(previous)) return;
  const last = await call("look", { id: previous });
  if (signal.aborted || !last.over || !(last.maker || last.yours.length > 0)) return;
  noteSeen(last);
  openDialog(t("The last game"), (close) => [
    scoreSheet(last, last.ending),
    button(t("On to this game"), close, { class: "brass" }),
  ]);
}
