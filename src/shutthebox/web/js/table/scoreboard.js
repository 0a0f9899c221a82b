import { h, redraw } from "../dom.js";
import { signed } from "../words.js";
import { boxEach } from "./focus.js";

/** @import { View } from "../types.js" */

const HOLDERS = { device: "", bot: "", "stand-in": "bot playing", nobody: "free seat" };

export class Scoreboard {
  element = h("ol", { class: "scores", "aria-label": "Scoreboard", tabindex: 0 });

  /**
   * @param {View} view
   * @param {boolean} smallBoxes
   * @param {number} followed The seat to keep in sight.
   */
  show(view, smallBoxes, followed) {
    this.element.hidden = view.seats.length === 1 && view.rules.rounds === 1;
    redraw(this.element, [view.revision, view.away, smallBoxes], () =>
      view.seats.map((_, seat) => row(view, seat, smallBoxes && boxEach(view))),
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
  const [long, oneRound] = [view.rules.mode === "long", view.rules.rounds === 1];
  const rollOff = view.roll_off || view.events.includes("start");
  const details = [
    seat.out && "out",
    view.rules.stake && `${signed(view.chips[number])} chips`,
    HOLDERS[seat.held_by] || (view.open && !view.over && view.away.includes(number) && "away"),
    (rollOff || (smallBox && seat.flips.length > 0)) &&
      seat.dice.length > 0 &&
      `threw ${seat.dice.join("+")}`,
    long && !view.roll_off && (seat.opens ? "opens" : "shuts"),
    !oneRound && seat.last_score !== null && `last ${seat.last_score}`,
    view.open && view.yours.includes(number) && "you",
  ];
  const open = seat.left ?? seat.open;
  const tiles = view.tiles.map((tile) => h("i", {}, open.includes(tile) && tile));
  const mark = won ? "★ " : moving ? "▸ " : "";
  return h(
    "li",
    { class: won ? "winner" : seat.out && "out", "aria-current": String(moving) },
    h(
      "span",
      { class: "name" },
      h("span", { "aria-hidden": "true" }, mark),
      h("bdi", {}, seat.name),
    ),
    h("span", { class: "total" }, long ? "" : oneRound ? (seat.score ?? "–") : view.totals[number]),
    smallBox &&
      h(
        "span",
        { class: "small-box", role: "img", "aria-label": `Open: ${open.join(", ")}` },
        tiles,
      ),
    h("span", { class: "detail" }, details.filter(Boolean).join(" · ") || "\u00a0"),
  );
}
