/** Which tiles are best, or how many dice? A box to answer on, and then the reason and the figures. */

import { button, h } from "../dom.js";
import { t } from "../text.js";
import { box, flipsWith, withTile } from "./box.js";
import { dataTable, quiet, row } from "./layout.js";
import { sound } from "./sound.js";

/** @import { Draw } from "../dom.js" */
/** @import { Answer, Puzzle } from "../host.js" */

/**
 * @param {Puzzle} puzzle
 * @param {(right: boolean) => void} onAnswer
 * @returns {Draw}
 */
export function askPuzzle({ tiles, open, dice, situation, label, choices }, onAnswer) {
  const flips = choices.map((each) => each.flip);
  /** @type {number[]} */
  let chosen = [];
  /** @type {Answer | undefined} */
  let given;
  const matching = () =>
    choices.find((each) => each.flip.length > 0 && String(each.flip) === String(chosen));

  /** @param {Answer | undefined} choice */
  function answer(choice) {
    if (!choice) return;
    given = choice;
    sound(choice.right ? "nudge" : "tap");
    onAnswer(choice.right);
  }

  /** @param {number} tile */
  function onTap(tile) {
    const [tapped, whole] = withTile(flips, chosen, tile);
    chosen = tapped;
    if (whole) answer(matching());
  }

  /** @param {Answer} answered */
  function verdict(answered) {
    const rows = choices.map((each) => [
      markedChoice(each.words, each.right, each === answered),
      each.figure,
    ]);
    const made = (/** @type {HTMLElement} */ reason) => reason.scrollIntoView({ block: "nearest" });
    return h(
      "div",
      { class: "slate stack" },
      h("p", { class: "reason", made }, answered.reason),
      dataTable([t("Choice"), label], rows),
    );
  }

  function prompt() {
    const best = { best: choices[0].words };
    if (given?.right) return t("Right!");
    if (dice.length > 0)
      return given ? t("It was better to shut {best}.", best) : t("Which tiles are best to shut?");
    return given ? t("It was better to roll {best}.", best) : t("Roll one die or two?");
  }

  function buttons() {
    const brass = { class: "brass" };
    if (dice.length > 0) return matching() && button(t("Done"), () => answer(matching()), brass);
    const withDice = (/** @type {number} */ count) => choices.find((each) => each.dice === count);
    return [
      button(t("One die"), () => answer(withDice(1)), brass),
      button(t("Two dice"), () => answer(withDice(2)), brass),
    ];
  }

  return () => {
    // The player's own tiles stay as they picked them, and the best ones get a star.
    const best = given && (given.right ? given : choices[0]);
    const controls = h(
      "div",
      { class: "controls" },
      h("p", { class: "prompt", "aria-live": "polite" }, prompt()),
      !given && row(buttons()),
    );
    const enabled = given ? [] : flipsWith(flips, chosen).flat();
    const state = { tiles, open, dice, chosen, enabled, hinted: best?.flip };
    return h(
      "div",
      { class: "stack puzzle" },
      quiet(situation),
      h("div", { class: "show-box" }, box(state, { onTap, controls })),
      h("div", { role: "status" }, given && verdict(given)),
    );
  };
}

/**
 * Names a choice in a table of them.
 * @param {string} choice
 * @param {boolean} best
 * @param {boolean} played
 */
export function markedChoice(choice, best, played = false) {
  if (best) return t("{choice} ★ best", { choice });
  return played ? t("{choice} · played", { choice }) : choice;
}
