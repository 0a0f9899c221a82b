/** Everyone's box at once, as large as there is room for. */

import { h } from "../../../dom.js";
import { box, smallRack } from "../../../parts/box.js";
import { face } from "../../../parts/dice.js";
import { colourClass } from "../../../parts/player.js";
import { shownSeats } from "../../../parts/sheet.js";
import { called, t } from "../../../text.js";
import { nameTag } from "../../../values.js";

/** @import { View } from "../../../types.js" */

const FEW = 4; // players, who each get a whole wooden box
const CARD = { narrowest: 150, shape: 1.55 }; // pixels; and width over height

/** @param {View} view */
export function wall(view) {
  const cards = shownSeats(view).map((seat) => !view.seats[seat].gone && card(view, seat));
  const props = { class: "wall", "aria-label": t("Scoreboard"), tabindex: 0, fit: chooseColumns };
  return h("ol", props, cards);
}

/**
 * @param {View} view
 * @param {number} number
 */
function card({ seats, tiles, layout, to_move, ranking, away, led, replaceable }, number) {
  const seat = seats[number];
  const wooden = seats.length <= FEW;
  const { name, dice, colour } = seat;
  const open = layout.shared_box ? seat.open : (seat.left ?? seat.open);
  const due = to_move.includes(number);
  const glory = seat.left?.length === 0;
  const score = h("b", {}, ranking && layout.score_label && (seat.shown_score ?? "–"));
  const rounds =
    layout.own_pace && `${Math.min(seat.turns + 1, Number(layout.rounds))}/${layout.rounds}`;
  const progress = seat.out ? t("out") : layout.own_pace && !due ? "✓" : rounds || seat.role;
  const idle = led && due && replaceable.includes(number); // Only the teacher is told.
  const detail = away.includes(number) && due ? t("away") : idle ? t("idle") : progress;
  const play = wooden
    ? box({ tiles, open, dice, seat: number, colour, glory, plate: detail })
    : [
        smallRack(tiles, open),
        h(
          "p",
          {},
          dice.map((each) => face(each)),
          h("span", {}, detail),
          score,
        ),
      ];
  return h(
    "li",
    {
      key: seat.person,
      class: [wooden && "wooden", idle && "idle", glory && "glory", colourClass(colour)],
      style: { "--letters": Math.min(16, called(name).length) },
      "aria-current": String(due && !layout.own_pace),
    },
    h("p", {}, nameTag(name), wooden && score),
    h("div", { class: "play" }, play),
  );
}

/**
 * Sets the number of columns that makes the cards largest.
 * @param {HTMLElement} element
 */
function chooseColumns(element) {
  const { clientWidth: width, clientHeight: height, childElementCount: count } = element;
  const size = (/** @type {number} */ columns) =>
    Math.min(width / columns, (height / Math.ceil(count / columns)) * CARD.shape);
  const most = Math.max(1, Math.min(count, Math.floor(width / CARD.narrowest)));
  const [best] = Array.from({ length: most }, (_, n) => n + 1).sort((a, b) => size(b) - size(a));
  element.style.setProperty("--columns", String(best));
}
