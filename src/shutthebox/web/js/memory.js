/**
 * Preferences. Other sites on the same host share the browser's storage, so our keys have a prefix,
 * and no value is trusted. A browser may withhold storage, and then they last only for this visit.
 */

const PREFIX = "shutthebox:";

/** A stored value must have the shape of its example here, in which "*" stands for any keys. */
const EXAMPLES = {
  language: "",
  muted: false,
  facing: false,
  typing: false,
  name: "",
  names: [""],
  tips: [""],
  seen: [""],
  tonight: { id: "", names: [""], at: 0 },
  groups: [{ id: "", name: "", people: [""] }],
  table: { players: [{ name: "", bot: "" }], rules: {} },
  practice: { "*": [] },
};

/** @typedef {keyof typeof EXAMPLES} Key */

/** @type {Map<Key, unknown>} */
const thisVisit = new Map();

/**
 * @template T
 * @param {Key} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  const value = thisVisit.has(key) ? thisVisit.get(key) : read(PREFIX + key);
  return isLike(EXAMPLES[key], value) ? value : otherwise;
}

/**
 * @param {Key} key
 * @param {unknown} value
 */
export function remember(key, value) {
  if (!write(PREFIX + key, value)) thisVisit.set(key, value);
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Says whether a value has the same shape as an example.
 * @param {any} example
 * @param {any} value
 * @returns {boolean}
 */
function isLike(example, value) {
  if (value?.constructor !== example.constructor) return false;
  if (Array.isArray(example)) return example.every((one) => value.every(isLike.bind(null, one)));
  if (typeof example !== "object") return true;
  if ("*" in example) return isLike([example["*"]], Object.values(value));
  return Object.keys(example).every((key) => isLike(example[key], value[key]));
}

/** Copies release 1.1's unprefixed keys, once. The originals stay, as they may be another site's. */
function carryOver() {
  if (read(`${PREFIX}carried-over`) || !write(`${PREFIX}carried-over`, true)) return;
  for (const [key, example] of Object.entries(EXAMPLES)) {
    if (read(PREFIX + key) === null && isLike(example, read(key))) write(PREFIX + key, read(key));
  }
}

carryOver();
