/** Having a game solved for the coach, once, and keeping the solution for the next visit. */

import { borrowCoach, coach } from "./python.js";
import { RELEASE } from "./release.js";
import * as store from "./store.js";

const DEAR = 0.6; // seconds, on a laptop

/** @type {Map<string, Promise<void>>} */
const underWay = new Map();
/** @type {Promise<unknown>} */
let dearOnes = Promise.resolve();

/** @param {{ game: object, seconds: number }} problem */
export async function solve({ game, seconds }) {
  const name = JSON.stringify(game);
  if (!underWay.has(name)) {
    underWay.set(
      name,
      solveAndAdopt(name, game, seconds > DEAR).finally(() => underWay.delete(name)),
    );
  }
  await underWay.get(name);
}

/**
 * @param {string} name
 * @param {object} game
 * @param {boolean} dear
 */
async function solveAndAdopt(name, game, dear) {
  /** @type {[string, string]} */
  const key = [RELEASE.parts.game[0].url + RELEASE.parts.numpy[0].url, name];
  const kept = await store.solved(key).catch(() => {});
  const solved = kept ?? (await (dear ? apart(game) : coach.call("solve", game)));
  if (!kept) await store.keepSolved(key, solved).catch(() => {}); // It can be solved again.
  await coach.call("adopt", { solved });
}

/**
 * Solves in a worker of its own, which leaves the coach free, and gives its memory back afterwards.
 * @param {object} game
 */
function apart(game) {
  const solution = dearOnes.then(() => {
    const solver = borrowCoach();
    return solver.call("solve", game).finally(() => solver.stop());
  });
  dearOnes = solution.catch(() => {});
  return solution;
}
