import { h, redraw } from "../dom.js";
import { t, tn } from "../text.js";
import { nameTag, signed } from "../values.js";
import { hasThrown } from "./focus.js";

/** @import { View } from "../types.js" */

const HOLDERS = { device: "", bot: "", "stand-in": t("bot playing"), nobody: t("free seat") };

export class Scoreboard {
  element = h("ol", { class: "slate scores", "aria-label": t("Scoreboard"), tabindex: 0 });

  /**
   * @param {View} view
   * @param {boolean} smallBoxes
   * @param {number} followed The seat to keep in sight.
   */
  show(view, smallBoxes, followed) {
    this.element.hidden = view.seats.length === 1 && !view.layout.several_rounds;
    redraw(this.element, [view.revision, view.away, smallBoxes], () =>
      view.seats.map((_, seat) => row(view, seat, smallBoxes && view.layout.box_each)),
    );
    if (this.element.dataset.followed === String(followed) || !this.element.isConnected) return;
    this.element.dataset.followed = String(followed);
    const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (this.element.children[followed]);
    this.element.scrollTo(
      offsetLeft - this.element.clientWidth / 3,
      offsetTop - this.element.clientHeight / 3,
    );
  }
}

/**
 * @param {View} view
 * @param {number} number
 * @param {boolean} smallBox
 */
function row(view, number, smallBox) {
  const seat = view.seats[number];
  const [moving, won] = [view.to_move.includes(number), view.winners.includes(number)];
  const { score_label, several_rounds, for_chips } = view.layout;
  const count = view.chips[number] ?? 0;
  const chips = { count, chips: signed(count) };
  const rollOff = view.roll_off || view.events.includes("start");
  const details = [
    seat.out && t("out"),
    seat.gone ? t("left the game") : seat.role,
    for_chips && tn("{chips} chip", "{chips} chips", chips),
    !seat.gone && seat.sitting_out && t("gone home"),
    !seat.sitting_out &&
      (HOLDERS[seat.held_by] ||
        (view.open && !view.over && view.away.includes(number) && t("away"))),
    (rollOff || (smallBox && hasThrown(seat))) &&
      seat.dice.length > 0 &&
      t("threw {dice}", { dice: seat.dice.join("+") }),
    several_rounds && seat.last_score !== null && t("last {score}", { score: seat.last_score }),
    view.open && view.yours.includes(number) && t("you"),
  ];
  const open = seat.left ?? seat.open;
  const mark = won ? "★ " : moving ? "▸ " : "";
  return h(
    "li",
    { class: won ? "winner" : (seat.out || seat.gone) && "out", "aria-current": String(moving) },
    h("span", { class: "name" }, h("span", { "aria-hidden": "true" }, mark), nameTag(seat.name)),
    h("span", { class: "total" }, score_label && (seat.shown_score ?? "–")),
    smallBox && smallRack(view.tiles, open),
    h("span", { class: "detail" }, details.filter(Boolean).join(" · ") || "\u00a0"),
  );
}

/**
 * @param {number[]} tiles
 * @param {number[]} open
 */
export function smallRack(tiles, open) {
  const label = t("Open: {tiles}.", { tiles: open.join(", ") });
  return h(
    "span",
    { class: "small-box", role: "img", "aria-label": label },
    tiles.map((tile) => h("i", {}, open.includes(tile) && tile)),
  );
}
