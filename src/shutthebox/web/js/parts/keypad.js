/** Entering a score as a number, for those who add the tiles up in their heads. */

import { button, h } from "../dom.js";
import { t } from "../text.js";
import { icon } from "./icons.js";

const DIGITS = [..."1234567890"];

/**
 * Adds a digit to those typed. If that is longer than any score, the digit starts a new number.
 * @param {string} typed
 * @param {string} digit
 * @param {number[]} scores Every score that a turn can have.
 */
export function withDigit(typed, digit, scores) {
  const longer = String(Number(typed + digit));
  return scores.some((score) => String(score).length >= longer.length) ? longer : digit;
}

/**
 * @param {string} typed
 * @param {number[]} scores
 */
export const isScore = (typed, scores) => typed !== "" && scores.includes(Number(typed));

/**
 * Says what has been typed, and whether a turn could have that score.
 * @param {string} typed
 * @param {number[]} scores
 */
export function typedScore(typed, scores) {
  if (typed === "") return t("Type the score");
  const begunWell = scores.some((score) => String(score).startsWith(typed));
  return begunWell
    ? t("Scores {score}", { score: typed })
    : t("No tiles in this box would score {score}", { score: typed });
}

/** @param {(digit: string) => unknown} onDigit */
export function keypad(onDigit) {
  const keys = DIGITS.map((digit) => button(digit, () => void onDigit(digit)));
  return h("div", { class: "keypad", role: "group", "aria-label": t("Score") }, keys);
}

/**
 * Draws the switch between entering tiles and a score, so that 15 is never taken for tiles 1 and 5.
 * @param {boolean} typing
 * @param {() => unknown} onclick
 */
export function entrySwitch(typing, onclick) {
  const words = typing ? [icon("tiles"), t("Tiles")] : [icon("keypad"), t("Score")];
  const name = typing ? t("Tiles: tap those that are open") : t("Score: type it as a number");
  return button(words, () => void onclick(), { class: "tool hint", "aria-label": name });
}
