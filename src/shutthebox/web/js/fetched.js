import { Refused } from "./refusal.js";
import { redraw } from "./render.js";

const TRY_AGAIN = 2000; // milliseconds

/**
 * Gives a function for a screen to draw from, which fetches something when it is first wanted, and
 * again whenever it is given another `version`. Until the first answer, it gives nothing. If the
 * request is refused, it is made again a little later, if it is still wanted.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {T} [answer] What to give until the first reply.
 * @returns {(version?: string | number) => T | undefined}
 */
export function fetched(ask, answer) {
  /** @type {string | number | undefined} */
  let asked;
  const fetchFor = async (/** @type {string | number} */ version) => {
    asked = version;
    try {
      const reply = await ask();
      if (version === asked) answer = reply;
      redraw();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      setTimeout(() => {
        if (version === asked) asked = undefined;
        redraw();
      }, TRY_AGAIN);
    }
  };
  return (version = "") => {
    if (version !== asked) fetchFor(version);
    return answer;
  };
}
