/**
 * Keeps the screen on until `signal` fires, where the browser allows it. Plain http does not.
 * @param {AbortSignal} signal
 */
export function stayAwake(signal) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let held;
  const lost = () => {
    held = undefined;
    return undefined;
  };
  const ask = () => {
    if (held || document.hidden) return;
    held = navigator.wakeLock?.request("screen").catch(lost);
    held?.then((lock) => lock?.addEventListener("release", lost));
  };
  // Hiding the page ends the lock, and Safari may grant one only after a tap.
  for (const type of ["visibilitychange", "click"]) {
    document.addEventListener(type, ask, { signal });
  }
  signal.addEventListener("abort", () => held?.then((lock) => lock?.release()));
  ask();
}
