/** The sign of a wait: a row of tiles that go down as the app is downloaded, or a game is solved. */

import { h } from "../dom.js";
import { redraw } from "../render.js";
import { t } from "../text.js";
import { arriving, solvedSoFar } from "../transport.js";

const TILES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

const ASK_EVERY = 800; // milliseconds

/**
 * @param {string} otherwise What to say if nothing is being fetched.
 * @param {number} [done] The share that is done. While that is unknown, the tiles ripple.
 */
export function progress(otherwise = t("One moment…"), done = undefined) {
  const { share = done, words = otherwise } = arriving() ?? {};
  const down = Math.floor((share ?? 0) * TILES.length);
  const tiles = TILES.map((tile) => h("i", { style: { "--number": tile } }, tile > down && tile));
  const value = share === undefined ? undefined : Math.round(share * 100);
  const bar = { role: "progressbar", "aria-label": t("Loading"), "aria-valuenow": value };
  return h("span", { class: "progress" }, h("span", { class: "small-box", ...bar }, tiles), words);
}

/** @param {number | undefined} done */
export const solveProgress = (done) => progress(t("Working out the whole game…"), done);

/**
 * Follows the solve of a table's game. The function that it gives is for a screen to call as it
 * draws a wait: it returns the share that is done, if any, and redraws when there is news.
 * A new `moment`, such as a revision, starts the wait again, so a bot's short pause asks nothing.
 * @param {string} id
 * @returns {(moment?: number) => number | undefined}
 */
export function followSolve(id) {
  /** @type {number | undefined} */
  let done;
  let latest = 0;
  let timer = 0;
  const ask = async () => {
    const moment = latest;
    const answer = await solvedSoFar(id).catch(() => null);
    if (moment !== latest) return;
    // A solve that has just ended stays on show, until what it was for arrives.
    done = answer ?? (done === undefined ? undefined : 1);
    timer = 0;
    redraw();
  };
  return (moment = 0) => {
    if (moment !== latest) {
      clearTimeout(timer);
      [latest, done, timer] = [moment, undefined, 0];
    }
    timer ||= setTimeout(ask, ASK_EVERY);
    return done;
  };
}
