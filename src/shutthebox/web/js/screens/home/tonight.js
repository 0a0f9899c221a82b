/** Remembers this device's last table with other people, for the first screen to link to. */

import { recall, remember } from "../../memory.js";

/** @import { View } from "../../types.js" */
/** @typedef {{ id: string, names: string[], lesson?: boolean, at: number }} Tonight */

const AN_EVENING = 6 * 60 * 60 * 1000; // milliseconds

/** @param {View} view */
export function noteTable({
  id,
  leads,
  led,
  open,
  seats,
  bench,
  dated,
  finished,
  status,
  previous,
}) {
  const people = seats.filter((each) => each.held_by !== "bot").length + bench.length;
  const longOver = finished !== null && Date.now() - 1000 * finished > AN_EVENING;
  if (!leads || dated || longOver || !(open || led || people > 1)) return;
  // A new evening takes another's place only once it has been started.
  if (status === "lobby" && !previous && (tonightsTable()?.id ?? id) !== id) return;
  // Pupils' names are not kept here, where a removed one would stay on show.
  const names = led ? [] : seats.map((each) => each.name);
  remember("tonight", { id, names, lesson: led, at: Date.now() });
}

export function tonightsTable() {
  const table = recall("tonight", /** @type {Tonight | undefined} */ (undefined));
  return table && Date.now() - table.at < AN_EVENING ? table : undefined;
}
