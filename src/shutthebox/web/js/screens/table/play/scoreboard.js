/** The strip of names and totals above the box. */

import { h } from "../../../dom.js";
import { smallRack } from "../../../parts/box.js";
import { colourClass, token } from "../../../parts/player.js";
import { t, tn } from "../../../text.js";
import { arriving } from "../../../transport.js";
import { nameTag, percent, signed, sum } from "../../../values.js";
import { hasThrown, myMoves } from "./focus.js";

/** @import { Standing } from "../../../host.js" */
/** @import { View } from "../../../types.js" */

const HOLDERS = { device: "", bot: "", "stand-in": t("bot playing"), nobody: t("free seat") };

/**
 * @param {View} view
 * @param {boolean} smallBoxes
 */
export function scoreboard(view, smallBoxes) {
  if (view.seats.length === 1 && !view.layout.several_rounds) return;
  const followed = myMoves(view)[0] ?? view.to_move[0] ?? view.winners[0] ?? 0;
  const fit = (/** @type {HTMLElement} */ element) => follow(element, followed);
  return h(
    "ol",
    { class: "slate scores", "aria-label": t("Scoreboard"), tabindex: 0, fit },
    view.seats.map((_, seat) => row(view, seat, smallBoxes && view.layout.box_each)),
    view.challenge?.standings.filter(({ own }) => !own).map((each) => rival(each, view)),
  );
}

/**
 * Draws a rival in a challenge, with their scores in the rounds that the player has finished.
 * @param {Standing} standing
 * @param {View} view
 */
function rival({ name, scores }, { seats }) {
  const coming = !scores && seats[0].turns > 0;
  const last = scores?.length ? t("last {score}", { score: Number(scores.at(-1)) }) : "\u00a0";
  const share = arriving()?.share;
  return h(
    "li",
    {},
    h("span", { class: "name" }, nameTag(name)),
    h("span", { class: "total" }, scores?.length ? sum(scores) : coming ? "…" : "–"),
    h("span", { class: "detail" }, coming ? [t("Loading"), " ", share && percent(share, 0)] : last),
  );
}

/**
 * Scrolls to a seat, once, so that the player may scroll elsewhere.
 * @param {HTMLElement} element
 * @param {number} seat
 */
function follow(element, seat) {
  if (element.dataset.followed === String(seat)) return;
  element.dataset.followed = String(seat);
  const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (element.children[seat]);
  element.scrollTo(offsetLeft - element.clientWidth / 3, offsetTop - element.clientHeight / 3);
}

/**
 * @param {View} view
 * @param {number} number
 * @param {boolean} smallBox
 */
function row(view, number, smallBox) {
  const seat = view.seats[number];
  const moving = view.to_move.includes(number);
  const won = view.winners.includes(number);
  const { score_label, several_rounds, for_chips } = view.layout;
  const count = view.chips[number] ?? 0;
  const rollOff = view.roll_off || view.events.includes("start");
  const details = [
    seat.out && t("out"),
    seat.gone ? t("left the game") : seat.role,
    for_chips && tn("{chips} chip", "{chips} chips", { count, chips: signed(count) }),
    !seat.gone && seat.sitting_out && t("gone home"),
    !seat.sitting_out &&
      (HOLDERS[seat.held_by] ||
        (view.open && !view.over && view.away.includes(number) && t("away"))),
    (rollOff || (smallBox && hasThrown(seat))) &&
      seat.dice.length > 0 &&
      t("rolled {dice}", { dice: seat.dice.join("+") }),
    several_rounds && seat.last_score !== null && t("last {score}", { score: seat.last_score }),
    view.open && view.yours.includes(number) && t("you"),
  ];
  const open = seat.left ?? seat.open;
  const looks = [colourClass(seat.colour), won && "winner", (seat.out || seat.gone) && "out"];
  return h(
    "li",
    { class: looks, "aria-current": String(moving) },
    h("span", { class: "name" }, view.seats.length > 1 && token(seat.colour), nameTag(seat.name)),
    h("span", { class: "total" }, score_label && (seat.shown_score ?? "–")),
    smallBox && smallRack(view.tiles, open),
    h("span", { class: "detail" }, details.filter(Boolean).join(" · ") || "\u00a0"),
  );
}
