/** Having a game solved for the coach, once, and keeping the solution for the next visit. */

import { borrowCoach, coach, latestSolve } from "./python.js";
import { RELEASE } from "./release.js";
import * as store from "./store.js";

const SLOW = 0.6; // seconds on a laptop, above which a solve gets its own worker

/** @type {Map<string, Promise<void>>} */
const underWay = new Map();
/** @type {Promise<unknown>} */
let slowSolves = Promise.resolve();

/** @type {import("../../transport.js").SolvedSoFar} */
export const solvedSoFar = async () => (underWay.size > 0 ? latestSolve.share : null);

/** @param {{ game: object, seconds: number }} problem */
export async function solve({ game, seconds }) {
  const name = JSON.stringify(game);
  if (underWay.size === 0) latestSolve.share = 0;
  if (!underWay.has(name)) {
    underWay.set(
      name,
      solveAndAdopt(name, game, seconds > SLOW).finally(() => underWay.delete(name)),
    );
  }
  await underWay.get(name);
}

/**
 * @param {string} name
 * @param {object} game
 * @param {boolean} slow
 */
async function solveAndAdopt(name, game, slow) {
  /** @type {[string, string]} */
  const key = [RELEASE.parts.game[0].url + RELEASE.parts.numpy[0].url, name];
  const kept = await store.solved(key).catch(() => {});
  const solved = kept ?? (await (slow ? solveInOwnWorker(game) : coach.call("solve", game)));
  if (!kept) await store.keepSolved(key, solved).catch(() => {}); // It can be solved again.
  await coach.call("adopt", { solved });
}

/**
 * Solves in a worker of its own, which leaves the coach free, and gives its memory back afterwards.
 * @param {object} game
 */
function solveInOwnWorker(game) {
  const solution = slowSolves.then(() => {
    const solver = borrowCoach();
    return solver.call("solve", game).finally(() => solver.stop());
  });
  slowSolves = solution.catch(() => {});
  return solution;
}
