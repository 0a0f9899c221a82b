import { redraw } from "./render.js";

/**
 * Draws the page again every half minute, and on coming back to it, for a screen that tells the time.
 * @param {AbortSignal} signal
 */
export function keepTime(signal) {
  const timer = setInterval(redraw, 30_000);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", redraw, { signal });
}
