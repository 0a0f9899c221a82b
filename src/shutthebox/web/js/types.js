/**
 * The page's own types. Those of the host's replies are in `host.d.ts`.
 *
 * @typedef {import("./host.js").View & { entering?: number }} View
 *   The connection adds `entering`: the one of the `enterable` seats that this device has chosen.
 * @typedef {View["rules"]} Rules
 * @typedef {import("./host.js").Option["needs"]} Needs
 *
 * @typedef {object} Visit One stay on one screen.
 * @property {string} id The table in the address, if any.
 * @property {Record<string, string>} query
 * @property {AbortSignal} signal Fires on leaving.
 */

export {};
