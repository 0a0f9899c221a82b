/** The loading indicator: a row of tiles that go down as the app is downloaded. */

import { h } from "../dom.js";
import { t } from "../text.js";
import { arriving } from "../transport.js";

const TILES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {string} otherwise What to say if nothing is being fetched. The tiles then ripple. */
export function progress(otherwise = t("One moment…")) {
  const { share, words = otherwise } = arriving() ?? {};
  const down = Math.floor((share ?? 0) * TILES.length);
  const tiles = TILES.map((tile) => h("i", { style: { "--number": tile } }, tile > down && tile));
  const value = share === undefined ? undefined : Math.round(share * 100);
  const bar = { role: "progressbar", "aria-label": t("Loading"), "aria-valuenow": value };
  return h("span", { class: "progress" }, h("span", { class: "small-box", ...bar }, tiles), words);
}
