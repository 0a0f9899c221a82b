/** How the download is going, as a row of tiles that go down; and then, that all works offline. */

import { button, h, redraw } from "../../dom.js";
import { t } from "../../text.js";
import { percent } from "../../values.js";
import { progress } from "./download.js";

const LICENCES = new URL("../../../licences.txt", import.meta.url).href;
const TILES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const PATIENCE = 400; // milliseconds

const note = h("div", { class: "footnote quiet", role: "status" });
const reason = h("div", { role: "status" });
const close = button("", lift); // This module is loaded before the catalogue is.
const curtain = h("div", { class: "curtain", hidden: true }, reason, close);
let settled = "";
/** @type {Set<number>} The timer of each thing that is being waited for. */
const waits = new Set();

document.body.append(curtain);
progress.addEventListener("change", draw);
addEventListener("popstate", lift, true);

/** The work goes on, but the player is no longer kept from the screen. */
function lift() {
  waits.forEach(clearTimeout);
  waits.clear();
  curtain.hidden = true;
}

export function footnote() {
  draw();
  return note;
}

/** @param {string} words What the first screen is to say from now on. */
export function settle(words) {
  settled = words;
  draw();
}

/**
 * @template T
 * @param {Promise<T>} work If it takes a while, the player is shown why.
 */
export async function whileWaiting(work) {
  const timer = setTimeout(() => {
    close.textContent = t("Close");
    curtain.hidden = false;
    draw();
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

function draw() {
  const share = progress.wanted ? progress.done / progress.wanted : 1;
  const fetching = share < 0.9999;
  const down = Math.floor(share * TILES.length);
  const words = progress.broken
    ? t("No signal. It will carry on by itself.")
    : t("Fetching the game, just this once");
  const state = [fetching && percent(Math.round(share * 100) / 100, 0), words, settled];
  redraw(note, state, () => {
    if (settled)
      return h(
        "p",
        {},
        settled,
        " · ",
        h("a", { href: LICENCES, target: "_blank" }, t("Licences")),
      );
    return fetching && [rack(down, share), words];
  });
  redraw(reason, state, () =>
    fetching ? [rack(down, share), words] : [rack(0), t("One moment…")],
  );
}

/**
 * @param {number} down
 * @param {number} [share] Without it, the tiles ripple.
 */
function rack(down, share) {
  const tiles = TILES.map((tile) => h("i", {}, tile > down && tile));
  tiles.forEach((tile, n) => {
    tile.style.setProperty("--number", String(n));
  });
  const value = share === undefined ? undefined : Math.round(share * 100);
  const props = { role: "progressbar", "aria-label": t("Loading"), "aria-valuenow": value };
  return h("span", { class: "small-box", ...props }, tiles);
}
