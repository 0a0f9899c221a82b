/** Just enough of a link to begin its game: see Python's `formats.link`, which reads the rest. */

import { sha256 } from "./dice.js";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const STANDARD =
  /^(1\.(\w{8,32}|\d{4}-\d\d-\d\d)\.(\d\d?)((?:\.\w{7,119}(?:-\w+){0,2}){1,39}))\/(\w{8})/;

/**
 * Reads a link, if it is intact, for friends under the standard rules, and has room for one more.
 * @param {string} text
 */
export async function glanceAt(text) {
  const [, body, seed, rounds, people, check] = STANDARD.exec(text) ?? [];
  if (!body || body.includes("_") || !(await sha256(body)).startsWith(check)) return;
  const listed = people.slice(1).split(".");
  const played = listed.filter((each) => each.includes("-"));
  const rivals = Object.fromEntries(played.map((each) => [each.slice(0, 6), nameIn(each)]));
  return { seed, rounds: Number(rounds), asker: nameIn(listed[0]), rivals };
}

/** @param {string} person */
function nameIn(person) {
  const [written] = person.slice(6).split("-");
  let number = [...written].reduce((sum, each) => sum * 62n + BigInt(DIGITS.indexOf(each)), 0n);
  const bytes = [];
  for (; number > 0n; number >>= 8n) bytes.unshift(Number(number & 255n));
  return new TextDecoder().decode(new Uint8Array(bytes));
}
