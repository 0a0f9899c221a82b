/** What `make app` says of this release, in the page itself. */

/**
 * @typedef {"loader" | "glue" | "lock" | "wasm" | "library" | "game" | "numpy"} Part
 * @typedef {{ url: string, bytes: number, weight: number }} Piece `weight` is its size as sent.
 * @typedef {{ parts: Record<Part, Piece[]> }} Release
 */

/** @type {Release} Addresses are from the site's own folder, and name their contents. */
export const RELEASE = JSON.parse(document.getElementById("release")?.textContent ?? "");

export const SITE = new URL(".", location.href).href;

/** The folder of the page's own files. The app's scripts are joined into one, in its `js`. */
export const STATIC = new URL("..", import.meta.url).href;
