/** How the download is going, as a row of tiles that go down; and then, that all works offline. */

import { button, h } from "../../dom.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { progress } from "./download.js";

const LICENCES = new URL("../../../licences.txt", import.meta.url).href;
const TILES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const PATIENCE = 400; // milliseconds

let settled = "";
let curtained = false;
/** @type {Set<number>} The timer of each thing that is being waited for. */
const waits = new Set();

progress.addEventListener("change", redraw);
addEventListener("screenchange", lift);

/** The work goes on, but the player is no longer kept from the screen. */
function lift() {
  waits.forEach(clearTimeout);
  waits.clear();
  if (!curtained) return;
  curtained = false;
  redraw();
}

export function footnote() {
  const licences = h("a", { href: LICENCES, target: "_blank" }, t("Licences"));
  const content = settled ? h("p", {}, settled, " · ", licences) : download();
  return h("div", { class: "footnote quiet", role: "status" }, content);
}

/** Covers the screen while the player is waiting, and says what for. */
export function curtain() {
  if (!curtained) return;
  const reason = h("div", { role: "status" }, download() || [rack(), t("One moment…")]);
  return h("div", { class: "curtain" }, reason, button(t("Close"), lift));
}

/** @param {string} words What the first screen is to say from now on. */
export function settle(words) {
  settled = words;
  redraw();
}

/**
 * @template T
 * @param {Promise<T>} work If it takes a while, the player is shown why.
 */
export async function whileWaiting(work) {
  const timer = setTimeout(() => {
    curtained = true;
    redraw();
  }, PATIENCE);
  waits.add(timer);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    waits.delete(timer);
    if (waits.size === 0) lift();
  }
}

function download() {
  const share = progress.wanted ? progress.done / progress.wanted : 1;
  const words = progress.broken
    ? t("No signal. It will carry on by itself.")
    : t("Fetching the game, just this once");
  return share < 0.9999 && [rack(share), words];
}

/** @param {number} [share] Of the tiles that are down. Without it, they ripple. */
function rack(share) {
  const down = Math.floor((share ?? 0) * TILES.length);
  const tiles = TILES.map((tile) => h("i", { style: { "--number": tile } }, tile > down && tile));
  const value = share === undefined ? undefined : Math.round(share * 100);
  const props = { role: "progressbar", "aria-label": t("Loading"), "aria-valuenow": value };
  return h("span", { class: "small-box", ...props }, tiles);
}
