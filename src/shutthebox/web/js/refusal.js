/** What to do when the host says no. */

export class Refused extends Error {
  /**
   * @param {"unanswered" | "not-now" | "missing" | "refused"} kind
   * @param {string} message For the player.
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
let toastTimer = 0;

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refused)) throw error;
  // An open dialog dims all else, and hides it from a screen reader.
  const dialog = [...document.querySelectorAll("dialog[open]")].pop();
  if (toast.parentElement !== (dialog ?? document.body)) (dialog ?? document.body).append(toast);
  dialog?.addEventListener("close", () => document.body.append(toast));
  toast.textContent = error.message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 5000);
}

/**
 * A listener that ignores a second tap while the first is at work, and shows any refusal.
 * Work that leads to another screen is never done twice, however long that screen takes to come.
 * @param {() => Promise<unknown>} work
 */
export function once(work) {
  let busy = false;
  return async (/** @type {Event | undefined} */ event = undefined) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    let left = false;
    const leave = () => (left = true);
    addEventListener("popstate", leave);
    await work().catch(complain);
    removeEventListener("popstate", leave);
    busy = left;
  };
}
