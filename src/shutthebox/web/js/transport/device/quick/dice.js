/** The dice of a quick game: the browser's secure ones, or those that follow from a seed. */

/** @param {Uint8Array} bytes */
const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return hex(new Uint8Array(digest));
}

/** @param {number} bytes */
export function randomHex(bytes) {
  return hex(crypto.getRandomValues(new Uint8Array(bytes)));
}

/**
 * Gives the nth throw of a round, as Python's `challenge.dice` does.
 * @param {string | undefined} seed Without one, a new one is drawn for each throw.
 * @param {number} round
 * @param {number} nth
 * @param {number} count
 */
export async function thrown(seed, round, nth, count) {
  const number = BigInt(`0x${await sha256(`${seed ?? randomHex(16)}/${round}/${nth}`)}`);
  return [number % 6n, (number / 6n) % 6n].slice(0, count).map((face) => Number(face) + 1);
}
