/** The wooden box. It knows no rule: it shows what it is told, and reports taps. */

import { h } from "../dom.js";
import { labelled, t } from "../text.js";
import { series } from "../values.js";
import { die } from "./dice.js";
import { colourClass } from "./player.js";

/** @import { Child, Listener, Props } from "../dom.js" */

const FINGER = 44; // the least width of a tile that can be tapped, in pixels

/**
 * @typedef {object} BoxState
 * @property {number[]} tiles Empty if only a score is shown.
 * @property {number[]} open
 * @property {number[]} [dice]
 * @property {number} [seat] Whose it is. That also varies how the dice lie.
 * @property {number} [colour] The colour of the felt.
 * @property {number[]} [enabled] The tiles that may be tapped.
 * @property {number[]} [chosen]
 * @property {number[]} [hinted]
 * @property {boolean} [glory] The box has been shut.
 * @property {boolean} [lastTile] Only one tile is open.
 * @property {string} [plate] The text on the nameplate.
 *
 * @typedef {object} Handling
 * @property {(tile: number) => void} [onTap] Without it, the tiles are only a picture.
 * @property {Child} [controls] Drawn beside the dice.
 * @property {Props} [baize] Props for the felt under the dice.
 * @property {Listener} [onclick] Called for a tap anywhere on the box.
 */

/**
 * @param {BoxState} state
 * @param {Handling} handling
 */
export function box(state, { onTap, controls, baize, onclick } = {}) {
  const { tiles, dice = [], seat = 0, colour = 0, glory, lastTile, plate } = state;
  const thrown = dice.map((value, n) => die(value, seat + 3 * n));
  const frame = h(
    "div",
    {
      class: ["box", colourClass(colour), glory && "glory", lastTile && "last-tile"],
      style: { "--tiles": tiles.length, "--half": Math.ceil(tiles.length / 2) },
      fit: chooseRows,
    },
    h(
      "div",
      { class: "rack" },
      tiles.map((number) => tile(number, state, onTap)),
    ),
    h(
      "div",
      { class: "baize", ...baize },
      h("div", { class: "tray", "data-seat": seat, "data-glory": t("Shut the box!") }, thrown),
      controls,
    ),
    plate && h("bdi", { class: "plate" }, plate),
  );
  const role = onTap || controls ? "group" : "img";
  return h("div", { class: "box-space", role, "aria-label": inWords(state), onclick }, frame);
}

/**
 * Draws a box that cannot be tapped.
 * @param {BoxState} state
 */
export const boxPicture = (state) => h("div", { class: "show-box" }, box(state));

/**
 * Draws a row of tiny tiles, where there is no room for a box.
 * @param {number[]} tiles
 * @param {number[]} open
 */
export function smallRack(tiles, open) {
  return h(
    "span",
    { class: "small-box", role: "img", "aria-label": inWords({ tiles, open }) },
    tiles.map((number) => h("i", {}, open.includes(number) && number)),
  );
}

/**
 * Chooses a tile, or puts it back.
 * @param {number[][]} flips
 * @param {number[]} before
 * @param {number} number
 * @returns {[chosen: number[], whole: boolean]} `whole` if they are a flip that no tile can extend.
 */
export function withTile(flips, before, number) {
  const others = before.filter((each) => each !== number);
  const chosen = before.includes(number) ? others : [...others, number].sort((a, b) => a - b);
  const [flip, other] = flipsWith(flips, chosen);
  return [chosen, !other && flip?.length === chosen.length];
}

/**
 * Gives the flips that have all of the chosen tiles in them.
 * @param {number[][]} flips
 * @param {number[]} chosen
 */
export function flipsWith(flips, chosen) {
  return flips.filter((flip) => chosen.every((each) => flip.includes(each)));
}

/**
 * @param {number} number
 * @param {BoxState} state
 * @param {Handling["onTap"]} onTap
 */
function tile(number, { open, enabled = [], chosen = [], hinted = [] }, onTap) {
  const [standing, live, picked, starred] = [open, enabled, chosen, hinted].map((each) =>
    each.includes(number),
  );
  const dim = enabled.length > 0 && !live;
  const props = {
    class: ["tile", !standing && "shut", dim && "dim", picked && "chosen", starred && "hinted"],
    style: { "--number": number },
  };
  const parts = ["slot", "wood"].map((part) => h("span", { class: part }, number));
  if (!onTap) return h("span", props, parts);
  const name = [
    t("Tile {tile}", { tile: number }),
    !standing && t("shut"),
    starred && t("suggested"),
  ];
  const control = {
    type: "button",
    "aria-label": name.filter(Boolean).join(", "),
    "aria-disabled": String(!live),
    "aria-pressed": String(picked),
    onclick: () => void (live && onTap(number)),
  };
  return h("button", { ...props, ...control }, parts);
}

/** @param {BoxState} state */
function inWords({ plate, tiles, open, dice = [] }) {
  const parts = [
    plate && labelled(plate, "").join("").trimEnd(),
    tiles.length > 0 &&
      (open.length > 0 ? t("Open: {tiles}.", { tiles: open.join(", ") }) : t("Open: none.")),
    dice.length > 0 && t("Dice: {dice}.", { dice: series(dice) }),
  ];
  return parts.filter(Boolean).join(" ");
}

/**
 * Puts the tiles in two rows if they would be too narrow to tap in one.
 * @param {HTMLElement} frame
 */
function chooseRows(frame) {
  const rack = /** @type {HTMLElement} */ (frame.firstElementChild);
  const narrow = (rack.clientWidth - 9) / rack.childElementCount < FINGER;
  frame.toggleAttribute("data-two-rows", narrow && rack.querySelector("button") !== null);
}
