/** Every screen's address. No other module spells one, or reads the location. */

/** @typedef {"home" | "challenge" | "link" | "setup" | "table" | "review" | "results" | "board" | "history" | "group" | "sent" | "playWell" | "practice" | "odds"} Screen */
/** @typedef {Record<string, string>} Query */

/** A static host has only the one page, so there the path comes after a "#". */
const ROOT = document.documentElement.dataset.addresses ?? "";

/** Whether this is the app, in which there is no server. */
export const IN_THE_APP = ROOT !== "";

export const address = {
  home: () => `${ROOT}/`,
  setup: () => `${ROOT}/new`,
  challenge: (/** @type {Query} */ query = {}) => `${ROOT}/challenge${search(query)}`,
  /** A challenge's link. It follows a "#" on a server too, so that no log records it. */
  link: (/** @type {string} */ text) => `${ROOT || "/#"}/c/${text}`,
  table: (/** @type {string} */ id) => `${ROOT}/t/${id}`,
  /** A past game. Unlike `table`, this does not lead on to the evening's latest game. */
  lastGame: (/** @type {string} */ id) => `${ROOT}/t/${id}?stay=1`,
  projector: (/** @type {string} */ id, /** @type {string} */ code) =>
    `${ROOT}/t/${id}?projector=${code}`,
  review: (id = "", /** @type {Query} */ query = {}) =>
    id ? `${ROOT}/t/${id}/review${search(query)}` : `${ROOT}/review`,
  results: (/** @type {string} */ id) => `${ROOT}/t/${id}/results`,
  board: (/** @type {string} */ id) => `${ROOT}/t/${id}/board`,
  history: (/** @type {Query} */ query = {}) => `${ROOT}/history${search(query)}`,
  group: (/** @type {string} */ id, /** @type {Query} */ query = {}) =>
    `${ROOT}/g/${id}${search(query)}`,
  /** An evening that is being sent. Like a challenge's link, it is always after a "#". */
  sent: (/** @type {string} */ text) => `${ROOT || "/#"}/e/${text}`,
  playWell: (id = "") => (id ? `${ROOT}/t/${id}/play-well` : `${ROOT}/play-well`),
  practice: (/** @type {Query} */ query = {}) => `${ROOT}/practice${search(query)}`,
  odds: (/** @type {Query} */ query = {}) => `${ROOT}/odds${search(query)}`,
};

/** @type {[RegExp, Screen][]} */
const PATTERNS = [
  [/^\/new$/, "setup"],
  [/^\/challenge$/, "challenge"],
  [/^(?:\/#)?\/c(?:\/(.*))?$/, "link"],
  [/^\/t\/([^/]+)$/, "table"],
  [/^(?:\/t\/([^/]+))?\/review$/, "review"],
  [/^\/t\/([^/]+)\/results$/, "results"],
  [/^\/t\/([^/]+)\/board$/, "board"],
  [/^\/history$/, "history"],
  [/^\/g\/([^/]+)$/, "group"],
  [/^(?:\/#)?\/e(?:\/(.*))?$/, "sent"],
  [/^(?:\/t\/([^/]+))?\/play-well$/, "playWell"],
  [/^\/practice$/, "practice"],
  [/^\/odds$/, "odds"],
  [/^/, "home"],
];

export function addressHere() {
  return ROOT
    ? location.hash || address.home()
    : location.pathname + (location.hash || location.search);
}

export const here = () => screenAt(addressHere());

/**
 * Gives the screen that an address names, with its table's id or its link's text if it has one.
 * @param {string} written
 */
export function screenAt(written) {
  const [path, asked] = written.slice(ROOT.length).split("?");
  const [pattern, screen] = PATTERNS.filter(([each]) => each.test(path))[0];
  const query = Object.fromEntries(new URLSearchParams(asked));
  return { screen, id: pattern.exec(path)?.[1] ?? "", query };
}

/** @param {Query} query */
function search(query) {
  const text = String(new URLSearchParams(query)).replaceAll("%2C", ",");
  return text && `?${text}`;
}
