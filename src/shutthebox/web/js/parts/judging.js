/** Having the coach go through finished games, a few at a time, in the background. */

import { complain } from "../refusal.js";
import { call } from "../transport.js";

const AT_A_TIME = 25;

/**
 * A refusal is shown, and ends the work. Whatever is left over is judged at the next visit.
 * @param {string[]} ids
 * @param {AbortSignal} signal
 * @param {(some: number, all: number) => void} [onProgress]
 */
export async function judge(ids, signal, onProgress) {
  try {
    for (let done = 0; done < ids.length && !signal.aborted; done += AT_A_TIME) {
      await call("judge", { ids: ids.slice(done, done + AT_A_TIME) });
      onProgress?.(Math.min(done + AT_A_TIME, ids.length), ids.length);
    }
  } catch (error) {
    complain(error);
  }
}
