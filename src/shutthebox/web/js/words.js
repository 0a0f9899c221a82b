/** Numbers and names as people read them. */

/**
 * @param {number} chance
 * @param {number} places
 */
export function percent(chance, places = 1) {
  const tiny = chance > 0 && chance * 100 < 0.5 / 10 ** places;
  return tiny ? `<${1 / 10 ** places}%` : `${(chance * 100).toFixed(places)}%`;
}

/**
 * @param {number} value
 * @param {number} places At most.
 * @param {number} least
 */
export function figure(value, places = 1, least = 0) {
  const notation = Math.abs(value) >= 1e5 ? "compact" : "standard";
  return value.toLocaleString("en", {
    maximumFractionDigits: places,
    minimumFractionDigits: least,
    notation,
  });
}

/** @param {number} value */
export function signed(value) {
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${Math.abs(value).toLocaleString("en")}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Fenced off, so that a right-to-left name leaves the words round it in order.
 * @param {string} name
 */
export function named(name) {
  return /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
}

/** @param {string[]} names */
export function listed(names) {
  const some = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat("en-GB").format(some.map(named));
}

/** @param {number} seconds Since 1970. */
export function when(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
