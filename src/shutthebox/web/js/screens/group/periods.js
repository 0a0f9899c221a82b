/** The stretches of time that a group's league can be shown for. Only this device knows its clock. */

import { t } from "../../text.js";
import { dateOf, dayOf } from "../../values.js";

/** @import { GroupReport, Period } from "../../host.js" */
/** @typedef {{ title: string, period: Period }} Named */

const DAWN = 6; // An evening runs on past midnight, until this hour.

const seconds = (/** @type {Date} */ moment) => moment.getTime() / 1000;

/**
 * @param {GroupReport} group
 * @returns {Record<string, Named>} In the order in which they are offered.
 */
export function periodsOf({ kind, evenings, seasons }) {
  const now = new Date();
  const year = now.getFullYear();
  const month = now.getMonth();
  const day = now.getDate();
  const night = seconds(new Date(year, month, day - Number(now.getHours() < DAWN), DAWN));
  /** @type {Record<string, Named>} */
  const found = {
    now: { title: kind === "built-in" ? t("All time") : t("This season"), period: {} },
  };
  if (kind !== "class" && evenings.some(({ ended }) => ended >= night))
    found.tonight = { title: t("Tonight"), period: { since: night } };
  for (const [n, [since, until]] of [...seasons.entries()].reverse()) {
    const closed = dateOf(until, { dateStyle: "medium" });
    const title = t("Season {number}, closed {day}", { number: n + 1, day: closed });
    found[`season ${n + 1}`] = { title, period: { since, until } };
  }
  const times = evenings.flatMap(({ began, ended }) => [began, ended]).sort((a, b) => b - a);
  for (const time of times) {
    const moment = new Date(time * 1000);
    const first = (/** @type {number} */ later) =>
      seconds(new Date(moment.getFullYear(), moment.getMonth() + later));
    found[dayOf(moment).slice(0, 7)] ??= {
      title: dateOf(time, { month: "long", year: "numeric" }),
      period: { since: first(0), until: first(1) },
    };
  }
  if (seasons.length > 0) found.all = { title: t("All time"), period: { since: 0 } };
  return found;
}

/**
 * Gives the time of a day's evening as the host reads it, with this device's zone.
 * @param {string} day As `dayOf` gives it.
 */
export function eveningOf(day) {
  const moment = new Date(Math.min(new Date(`${day}T20:00`).getTime(), Date.now()));
  const east = -moment.getTimezoneOffset();
  const zone = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return `${day}T${moment.toTimeString().slice(0, 8)}${east < 0 ? "-" : "+"}${zone}`;
}
