/** Requests to the server, and what to do when it says no. */

export class Refused extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * A GET, or a POST if there is a body.
 * @param {string} path
 * @param {object} [body] A file is sent as it is.
 * @param {number} [seconds]
 * @returns {Promise<any>}
 */
export async function request(path, body, seconds = 120) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const unanswered = () => {
    throw new Refused(0, "The server cannot be reached.");
  };
  const signal = AbortSignal.timeout(seconds * 1000);
  const response = await fetch(path, { ...post, signal }).catch(unanswered);
  const answer = await response.json().catch(unanswered);
  if (!response.ok) throw new Refused(response.status, answer.detail);
  return answer;
}

let toastTimer = 0;

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refused)) throw error;
  const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
  toast.textContent = error.message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 5000);
}

/**
 * A listener that ignores a second tap while the first is at work, and shows any refusal.
 * @param {() => Promise<unknown>} work
 */
export function once(work) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await work().catch(complain);
    busy = false;
  };
}
