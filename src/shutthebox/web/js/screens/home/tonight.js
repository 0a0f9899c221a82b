/** Remembers this device's last table with other people, for the first screen to link to. */

import { recall, remember } from "../../memory.js";

/** @import { View } from "../../types.js" */
/** @typedef {{ id: string, names: string[], at: number }} Tonight */

const AN_EVENING = 6 * 60 * 60 * 1000; // milliseconds

/** @param {View} view */
export function noteTable({ id, leads, open, seats, bench, dated, finished }) {
  const people = seats.filter((each) => each.held_by !== "bot").length + bench.length;
  const longOver = finished !== null && Date.now() - 1000 * finished > AN_EVENING;
  if (!leads || dated || longOver || !(open || people > 1)) return;
  remember("tonight", { id, names: seats.map((each) => each.name), at: Date.now() });
}

export function tonightsTable() {
  const table = recall("tonight", /** @type {Tonight | undefined} */ (undefined));
  return table && Date.now() - table.at < AN_EVENING ? table : undefined;
}
