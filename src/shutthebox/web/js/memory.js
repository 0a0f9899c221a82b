/** Preferences. A browser may withhold storage, and then they last only for this visit. */

/** @type {Map<string, unknown>} */
const thisVisit = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    if (thisVisit.has(key)) return /** @type {T} */ (thisVisit.get(key));
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    thisVisit.set(key, value);
  }
}
