/** A lone player's result. The score is there at once, and the coach's part follows. */

import { address } from "../addresses.js";
import { fill, h, linkButton } from "../dom.js";
import { shareButton } from "../parts/clipboard.js";
import { face } from "../parts/dice.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { dayInFigures } from "../values.js";
import { confetti } from "./confetti.js";
import { smallRack } from "./scoreboard.js";
import { sound } from "./sound.js";

/** @import { Card } from "../host.js" */
/** @import { View } from "../types.js" */

const MARKS = {
  best: ["✓", t("Every choice was the best")],
  near: ["~", t("A small slip")],
  off: ["✗", t("A costly slip")],
};

export class ResultCard {
  #score = h("p", { class: "score" });
  #details = h("div", { class: "details", "aria-live": "polite" });
  #caption = h("p", { class: "quiet" });
  #lastBox = h("p", { class: "last-box" });
  element = h(
    "div",
    { class: "slate card" },
    this.#caption,
    this.#score,
    this.#lastBox,
    this.#details,
  );
  #revision = -1;

  /**
   * @param {View} view
   * @param {boolean} fresh The game has only just ended.
   */
  async show({ id, revision, totals, seats, tiles, day }, fresh) {
    if (revision === this.#revision) return;
    this.#revision = revision;
    const [{ turns, left, open, dice }] = seats;
    fill(this.#caption, day ? t("The game of {day}", { day: dayInFigures(day) }) : t("Your score"));
    fill(this.#score, turns ? totals[0] : "–");
    fill(this.#lastBox, !day && [smallRack(tiles, left ?? open), ...dice.map(face)]);
    fill(this.#details);
    const result = await call("card", { id }).catch(() => {});
    if (revision !== this.#revision) return;
    if (!result) {
      this.#revision = -1; // The next news tries again.
      return;
    }
    fill(this.#details, details(id, result));
    if (result.personal_best && fresh && this.element.isConnected && totals[0]) {
      sound("glory");
      confetti();
    }
  }
}

/**
 * @param {string} id
 * @param {Card} result
 */
function details(id, { compared, personal_best, moves, first_mistake, boxes, streak, share }) {
  const review = address.review(id, first_mistake ? { at: String(first_mistake) } : {});
  const marked = boxes?.map(({ score, perfect, mark }) =>
    h(
      "li",
      { class: mark, title: MARKS[mark][1] },
      h("b", {}, score, h("span", { role: "img", "aria-label": MARKS[mark][1] }, MARKS[mark][0])),
      h("small", {}, t("bot {score}", { score: perfect })),
    ),
  );
  const news = [personal_best && t("A personal best!"), streak].filter(Boolean).join(" · ");
  return [
    news && h("p", { class: "good" }, news),
    h("p", {}, compared),
    marked && h("ol", { class: "boxes" }, marked),
    marked && h("small", {}, t("The marks are for choices, not luck.")),
    h("div", { class: "row" }, moves && linkButton(review, moves), share && shareButton(share)),
  ];
}
