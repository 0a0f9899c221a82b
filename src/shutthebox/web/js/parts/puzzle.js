/** Which tiles are best? A box to answer on, and then the reason and the figures. */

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
  const matching = () => choices.find((each) => String(each.flip) === String(chosen));

  function answer() {
    given = /** @type {Answer} */ (matching());
    sound(given.right ? "nudge" : "tap");
    onAnswer(given.right);
  }

  /** @param {number} tile */
  function onTap(tile) {
    const [tapped, whole] = withTile(flips, chosen, tile);
    chosen = tapped;
    if (whole) answer();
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

  return () => {
    // The player's own tiles stay as they picked them, and the best ones get a star.
    const best = given && (given.right ? given : choices[0]);
    const better = t("It was better to shut {best}.", { best: best?.words ?? "" });
    const prompt = !given ? t("Which tiles are best to shut?") : given.right ? t("Right!") : better;
    const controls = h(
      "div",
      { class: "controls" },
      h("p", { class: "prompt", "aria-live": "polite" }, prompt),
      !given && matching() && row(button(t("Done"), answer, { class: "brass" })),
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
