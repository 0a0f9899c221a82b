/** `t`, `tn` and `tr` mark a whole sentence for translation. The catalogue is Python's too. */

import { recall } from "./memory.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, string[]>} translations
 * @property {number[]} plural_forms For each count below 200. Above, they repeat from 100.
 * @property {Record<string, string>} names Translations of names that nobody typed, such as a bot's.
 */

export const LANGUAGES = String(document.documentElement.dataset.languages).split(" ");

/** @type {Catalogue} */
let catalogue = { translations: {}, plural_forms: [], names: { "Random bot": "Easy bot" } };

/** @param {string} tag Such as "de-AT". */
const languageOf = (tag) => tag.split("-")[0].toLowerCase();

/**
 * Finds our language for a tag: an exact match, or else the same language in another region.
 * @param {string} tag
 */
const nearest = (tag) =>
  LANGUAGES.find((each) => each === tag) ??
  LANGUAGES.find((each) => languageOf(each) === languageOf(tag));

/** Fetches the chosen language, or else the browser's, before any screen is loaded. */
export async function fetchCatalogue() {
  const chosen =
    [recall("language", ""), ...navigator.languages].map(nearest).find(Boolean) ?? "en";
  if (chosen === "en") return;
  try {
    const url = new URL(`../catalogues/${chosen}.json`, import.meta.url);
    const response = await fetch(url, { signal: AbortSignal.timeout(10_000) });
    if (!response.ok) return;
    catalogue = await response.json();
    document.documentElement.lang = chosen;
  } catch {} // English will do for this visit.
}

export function language() {
  return document.documentElement.lang;
}

/** Gives the locale for numbers and dates: the page's language, in the reader's region. */
export function locale() {
  const region = /-([A-Z]{2}|\d{3})\b/.exec(navigator.language)?.[0];
  return region ? languageOf(language()) + region : language();
}

/** Gives 1,234.5 as the reader writes it, so that Python's sentences can use the same marks. */
export function sampleNumber() {
  return (11234.5).toLocaleString(locale()).slice(1); // Spain leaves four digits ungrouped.
}

/**
 * Gives a name to show. One that nobody typed, such as "Perfect bot 2", is translated.
 * Characters that could break a line, move a cursor or turn the text round are spelt out.
 * @param {string} name
 */
export function called(name) {
  const [, stem, number = ""] = /^(.*?)( \d+)?$/s.exec(name) ?? [];
  if (Object.hasOwn(catalogue.names, stem)) return catalogue.names[stem] + number;
  const spelt = (/** @type {string} */ letter) =>
    `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return name.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, spelt);
}

/**
 * Translates a sentence, and fills in its values.
 * @param {string} english
 * @param {Record<string, string | number>} values
 */
export function t(english, values = {}) {
  return tr(english, values).join("");
}

/**
 * Translates a sentence in the plural form that `count` takes.
 * @param {string} one
 * @param {string} several
 * @param {{ count: number } & Record<string, string | number>} values
 */
export function tn(one, several, values) {
  const count = Math.abs(values.count);
  // A fraction takes the form of 0 or of 2: in French, all below 2 is singular, as 0 is.
  const whole = Number.isInteger(count) ? count : count < 2 ? 0 : 2;
  const form = catalogue.plural_forms[whole < 200 ? whole : 100 + (whole % 100)];
  const words = catalogue.translations[one]?.[form] ?? (count === 1 ? one : several);
  return fillIn(words, { ...values, count: values.count.toLocaleString(locale()) }).join("");
}

/**
 * Gives "Ada: 12", with the colon spaced as the language has it.
 * @param {Child} label
 * @param {Child} value
 */
export function labelled(label, value) {
  return tr("{label}: {value}", { label, value });
}

/**
 * Translates a sentence whose values may be elements.
 * @param {string} english
 * @param {Record<string, Child>} values
 */
export function tr(english, values) {
  return fillIn(catalogue.translations[english]?.[0] ?? english, values);
}

/**
 * @param {string} words
 * @param {Record<string, Child>} values
 */
function fillIn(words, values) {
  return words.split(/\{(\w+)\}/).map((part, n) => (n % 2 ? values[part] : part));
}
