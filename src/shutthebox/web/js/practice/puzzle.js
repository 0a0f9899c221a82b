/** Find the best flip: a box to answer on, and then the reason and the figures. */

import { button, fill, h } from "../dom.js";
import { Box } from "../parts/box.js";
import { dataTable } from "../parts/layout.js";
import { withTile } from "../table/side-state.js";
import { sound } from "../table/sound.js";
import { t } from "../text.js";

/** @import { Answer, Puzzle } from "../host.js" */

/**
 * @param {Puzzle} puzzle
 * @param {(right: boolean) => void} onAnswer
 */
export function puzzleElement({ tiles, open, dice, situation, label, choices }, onAnswer) {
  const flips = choices.map((each) => each.flip);
  /** @type {number[]} */
  let chosen = [];
  const answerFor = () => choices.find((each) => String(each.flip) === String(chosen));
  const prompt = h("p", { class: "prompt" }, t("Find the best flip"));
  const confirm = button(t("Done"), answer, { class: "brass", hidden: true });
  const verdict = h("div", { role: "status" });
  const controls = h("div", { class: "controls" }, prompt, h("div", { class: "row" }, confirm));
  const box = new Box((tile) => {
    const [tapped, whole] = withTile(flips, chosen, tile);
    chosen = tapped;
    if (whole) answer();
    else draw();
  }, controls);

  function draw() {
    const fitting = flips.filter((flip) => chosen.every((tile) => flip.includes(tile)));
    box.show({ tiles, open, dice, chosen, enabled: fitting.flat() });
    confirm.hidden = !answerFor();
  }

  function answer() {
    const given = /** @type {Answer} */ (answerFor());
    const best = given.right ? given : choices[0];
    const rows = choices.map((each) => [
      each.right ? t("{choice} ★ best", { choice: each.words }) : each.words,
      each.figure,
    ]);
    box.show({ tiles, open, dice, chosen: best.flip, hinted: best.flip });
    confirm.hidden = true;
    prompt.textContent = given.right ? t("Right!") : t("Best was {best}.", { best: best.words });
    const said = h("p", { class: "unseen" }, prompt.textContent);
    const figures = dataTable([t("Flip"), label], rows);
    fill(
      verdict,
      h("div", { class: "slate stack" }, said, h("p", { class: "reason" }, given.reason), figures),
    );
    sound(given.right ? "nudge" : "tap");
    onAnswer(given.right);
    verdict.querySelector(".reason")?.scrollIntoView({ block: "nearest" });
  }

  draw();
  return h(
    "div",
    { class: "stack puzzle" },
    h("p", { class: "quiet" }, situation),
    h("div", { class: "show-box" }, box.element),
    verdict,
  );
}
