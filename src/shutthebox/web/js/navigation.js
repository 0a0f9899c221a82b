/**
 * Moving between screens, so that Back does what people expect.
 *
 * The browser's history holds a trail, with at most one screen of each kind, and then an entry for
 * each open dialog. Going to a kind that is on the trail goes back to it, so nothing piles up.
 */

import { addressHere, screenAt } from "./addresses.js";

/** @typedef {{ trail: string[], dialogs: number }} Place */

const PATIENCE = 1000; // milliseconds: a browser that has forgotten an entry never goes back to it

let place = placeInHistory();
let moves = Promise.resolve();
/** @type {(() => void) | undefined} Ends the wait in `goBack`. */
let arrived;
let showScreen = async () => {};

/**
 * @param {() => Promise<void>} show Shows the screen that the address names.
 * @param {(count: number) => void} keepDialogs Closes all but the first so many.
 */
export function startNavigating(show, keepDialogs) {
  showScreen = show;
  addEventListener("popstate", () => {
    if (arrived) return arrived();
    const before = place;
    place = placeInHistory();
    const sameScreen = String(place.trail) === String(before.trail);
    if (sameScreen && place.dialogs !== before.dialogs) keepDialogs(place.dialogs);
    else show();
  });
  show();
}

/**
 * Goes to another screen, and is done once that is on show.
 * @param {string} address
 * @param {{ replace?: boolean }} how With `replace`, Back skips the screen that is left.
 */
export async function go(address, { replace = false } = {}) {
  const { screen } = screenAt(address);
  await moveTo(({ trail }) => {
    const seen =
      screen === "home" ? 0 : trail.findIndex((each) => screenAt(each).screen === screen);
    const kept = trail.slice(0, seen >= 0 ? seen : trail.length - Number(replace));
    return { trail: [...kept, address], dialogs: 0 };
  });
  await showScreen();
}

/**
 * Changes the address without reopening the screen.
 * @param {string} address
 */
export function rewriteAddress(address) {
  moveTo(({ trail, dialogs }) => ({ trail: [...trail.slice(0, -1), address], dialogs }));
}

/**
 * Gives each open dialog an entry in the history. `count` is called after earlier moves.
 * @param {() => number} count
 */
export function noteDialogs(count) {
  moveTo(({ trail }) => ({ trail, dialogs: count() }));
}

/**
 * Changes the browser's history. Going back takes a moment, so moves are queued.
 * @param {(from: Place) => Place} destination
 */
function moveTo(destination) {
  const move = async () => {
    const to = destination(place);
    const by = to.trail.length + to.dialogs - place.trail.length - place.dialogs;
    if (by < 0) await goBack(-by);
    history[by > 0 ? "pushState" : "replaceState"](
      { ...history.state, ...to },
      "",
      to.trail.at(-1),
    );
    place = to;
  };
  moves = moves.then(move, move);
  return moves;
}

/** @param {number} steps */
async function goBack(steps) {
  await new Promise((done) => {
    arrived = () => done(undefined);
    setTimeout(done, PATIENCE);
    history.go(-steps);
  });
  arrived = undefined;
}

/**
 * Reads the trail from the history. An address that was typed, or linked to, begins a new one.
 * @returns {Place}
 */
function placeInHistory() {
  return history.state?.trail ? history.state : { trail: [addressHere()], dialogs: 0 };
}
