/** The wooden box. It knows no rule: it shows what it is told, and reports taps. */

import { h, redraw } from "../dom.js";
import { labelled, t } from "../text.js";
import { series } from "../values.js";
import { die, tumble } from "./dice.js";

const FINGER = 44; // the least width of a tile that can be tapped, in pixels

/**
 * @typedef {object} BoxState
 * @property {number[]} tiles
 * @property {number[]} open
 * @property {number[]} [dice]
 * @property {number} [thrown] Varies how the dice lie.
 * @property {number[]} [enabled] The tiles that may be tapped.
 * @property {number[]} [chosen]
 * @property {number[]} [hinted]
 * @property {boolean} [glory]
 * @property {boolean} [lastTile] One more, and it is shut.
 * @property {string} [plate] A name for the brass plate.
 */

export class Box {
  #rack = h("div", { class: "rack" });
  #tray = h("div", { class: "tray", "data-glory": t("Shut the box!") });
  #plate = h("bdi", { class: "plate" });
  #frame;
  #onTap;

  /**
   * @param {(tile: number) => void} [onTap] Without it, the box is only a picture.
   * @param {HTMLElement} [controls] What lies on the baize beside the dice.
   */
  constructor(onTap, controls) {
    this.#onTap = onTap;
    const baize = h("div", { class: "baize" }, this.#tray, controls);
    this.#frame = h("div", { class: "box" }, this.#rack, baize, this.#plate);
    this.element = h("div", { class: "box-space", role: onTap ? "group" : "img" }, this.#frame);
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {BoxState} state */
  show({ tiles, open, dice = [], thrown = 0, enabled = [], chosen = [], hinted = [], ...rest }) {
    redraw(this.#rack, tiles, () => tiles.map((tile) => this.#tile(tile)));
    tiles.forEach((tile, n) => {
      const element = this.#rack.children[n];
      const shut = !open.includes(tile);
      element.classList.toggle("shut", shut);
      element.classList.toggle("dim", enabled.length > 0 && !enabled.includes(tile));
      element.classList.toggle("chosen", chosen.includes(tile));
      element.classList.toggle("hinted", hinted.includes(tile));
      if (!this.#onTap) return;
      const name = [
        t("Tile {tile}", { tile }),
        shut && t("shut"),
        hinted.includes(tile) && t("suggested"),
      ];
      element.setAttribute("aria-label", name.filter(Boolean).join(", "));
      element.setAttribute("aria-disabled", String(!enabled.includes(tile)));
      element.setAttribute("aria-pressed", String(chosen.includes(tile)));
    });
    redraw(this.#tray, [dice, thrown], () => dice.map((value, n) => die(value, thrown + 3 * n)));
    this.#frame.classList.toggle("glory", Boolean(rest.glory));
    this.#frame.classList.toggle("last-tile", Boolean(rest.lastTile));
    this.#plate.textContent = rest.plate ?? "";
    this.#plate.hidden = !rest.plate;
    const described = [
      rest.plate && labelled(rest.plate, "").join("").trimEnd(),
      open.length > 0 ? t("Open: {tiles}.", { tiles: open.join(", ") }) : t("Open: none."),
      dice.length > 0 && t("Dice: {dice}.", { dice: series(dice) }),
    ];
    this.element.setAttribute("aria-label", described.filter(Boolean).join(" "));
    if (this.#frame.dataset.count !== String(tiles.length)) this.#fit();
  }

  tumble() {
    for (const element of this.#tray.children) tumble(/** @type {HTMLElement} */ (element));
  }

  /** @param {number} tile */
  #tile(tile) {
    const parts = ["slot", "wood"].map((part) => h("span", { class: part }, tile));
    const onclick = () => {
      if (element.getAttribute("aria-disabled") === "false") this.#onTap?.(tile);
    };
    const element = this.#onTap
      ? h("button", { type: "button", class: "tile", onclick }, parts)
      : h("span", { class: "tile" }, parts);
    element.style.setProperty("--number", String(tile));
    return element;
  }

  /** One row if a finger fits each tile, and else two. */
  #fit() {
    const count = this.#rack.childElementCount;
    const twoRows = Boolean(this.#onTap) && (this.#rack.clientWidth - 9) / count < FINGER;
    this.#frame.dataset.count = String(count);
    this.#frame.classList.toggle("two-rows", twoRows);
    this.#frame.style.setProperty("--columns", String(twoRows ? Math.ceil(count / 2) : count));
  }
}
