/** Having the coach go through finished games, a few at a time, behind a screen that is on show. */

import { fill } from "../dom.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { figure } from "../values.js";

const AT_A_TIME = 25;

/**
 * @param {string[]} ids
 * @param {AbortSignal} signal
 * @param {HTMLElement} [progress] It says how far the coach has come, if that takes a while.
 */
export async function judge(ids, signal, progress) {
  for (let done = 0; done < ids.length && !signal.aborted; done += AT_A_TIME) {
    if (progress && ids.length > AT_A_TIME) {
      const [some, all] = [done, ids.length].map((count) => figure(count));
      fill(progress, t("The coach is going through your games: {some} of {all}.", { some, all }));
    }
    await call("judge", { ids: ids.slice(done, done + AT_A_TIME) });
  }
  if (progress) fill(progress);
}
