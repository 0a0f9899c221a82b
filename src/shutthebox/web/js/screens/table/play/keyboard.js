import { anyDialog } from "../../../parts/dialog.js";
import { t } from "../../../text.js";

/** @import { Side } from "./side.js" */

export const KEYS =
  matchMedia("(any-hover: hover) and (any-pointer: fine)").matches &&
  t(
    "On a keyboard: space rolls; the row of number keys is tiles 1 to 12; H asks for a hint; U undoes.",
  );

const TYPED = [..."1234567890-="];
const TOP_ROW = [..."1234567890"].map((digit) => `Digit${digit}`).concat("Minus", "Equal");

/**
 * Gives a key's number from 1 to 12, or 0. A non-digit goes by its place first: a French 6 types "-".
 * @param {KeyboardEvent} event
 */
function numberOf({ key, code }) {
  const byPlace = /^\d$/.test(key) ? 0 : TOP_ROW.indexOf(code) + 1;
  return byPlace || TYPED.indexOf(key) + 1;
}

/**
 * Gives a key's letter or, in another alphabet, the Latin letter in its place.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  return (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toUpperCase();
}

/**
 * @param {KeyboardEvent} event
 * @param {Side} side
 */
export function pressKey(event, side) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (!(target instanceof Element) || target.matches("input") || anyDialog()) return;
  const number = numberOf(event);
  const pressesItself = target.closest('button:not([aria-disabled="true"]), a');
  if (number) side.number(number);
  else if ((key === " " || key === "Enter") && !pressesItself) side.proceed();
  else if (key === "Backspace") side.erase();
  else if (letterOf(event) === "H") side.hint();
  else if (letterOf(event) === "U") side.undo();
  else return;
  event.preventDefault();
}
