/** Numbers, names and lists, as the reader's language writes them. */

import { h } from "./dom.js";
import { called, language, locale, t, tn } from "./text.js";

/**
 * @param {number} chance
 * @param {number} decimals
 */
export function percent(chance, decimals = 1) {
  const least = 1 / 10 ** decimals;
  const tiny = chance > 0 && chance * 100 < least / 2;
  const words = t("{number}%", { number: figure(tiny ? least : chance * 100, decimals, decimals) });
  return tiny ? `<${words}` : words;
}

/**
 * @param {number} value
 * @param {number} most Decimals.
 * @param {number} least
 */
export function figure(value, most = 1, least = 0) {
  return value.toLocaleString(locale(), {
    maximumFractionDigits: most,
    minimumFractionDigits: least,
  });
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/** @param {number} value */
export function signed(value) {
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${Math.abs(value).toLocaleString(locale())}`;
}

/**
 * Gives a name for a sentence, isolated so that a right-to-left one leaves the rest in order.
 * @param {string} name
 */
export function named(name) {
  return /^[ -\u058f]*$/.test(name) ? called(name) : `\u2068${called(name)}\u2069`;
}

/** @param {string} name */
export function nameTag(name) {
  return h("bdi", {}, called(name));
}

/**
 * @param {(string | number)[]} things
 * @param {"conjunction" | "disjunction"} type
 */
export function series(things, type = "conjunction") {
  const style = language() === "en" ? "en-GB" : language(); // It must match the lists that Python writes.
  return new Intl.ListFormat(style, { type }).format(things.map(String));
}

/**
 * Lists up to four names, or else three and how many more.
 * @param {string[]} names
 */
export function listed(names) {
  if (names.length <= 4) return series(names.map(named));
  const more = tn("{count} more", "{count} more", { count: names.length - 3 });
  return series([...names.slice(0, 3).map(named), more]);
}

/** @param {number} seconds Since 1970. */
export function when(seconds) {
  return new Date(seconds * 1000).toLocaleString(locale(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/**
 * @param {number} seconds Since 1970.
 * @param {Intl.DateTimeFormatOptions} style
 */
export function dateOf(seconds, style = { dateStyle: "full" }) {
  return new Date(seconds * 1000).toLocaleDateString(locale(), style);
}

/** @param {number} seconds Since 1970. */
export function timeOf(seconds) {
  return new Date(seconds * 1000).toLocaleTimeString(locale(), { timeStyle: "short" });
}

/** Gives the local date, as 2026-12-25. */
export function dayOf(moment = new Date()) {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/**
 * Gives a day as people write it, such as "Friday 25 December 2026".
 * @param {string} written As `dayOf` gives it.
 * @param {Intl.DateTimeFormatOptions} style
 */
export function dayInWords(written, style = { dateStyle: "full" }) {
  return dateOf(new Date(`${written}T12:00`).getTime() / 1000, style);
}
