/** Passing text on: to the clipboard, or to a phone's share sheet. */

import { button } from "../dom.js";
import { redraw } from "../render.js";
import { t } from "../text.js";

const SAID_FOR = 2500; // milliseconds

/** @type {Map<string, string>} By its label, what a button says just after it has been pressed. */
const said = new Map();

/** @param {string} label */
export const labelOf = (label) => said.get(label) ?? label;

/**
 * @param {string} label
 * @param {string} words
 */
function say(label, words) {
  said.set(label, words);
  setTimeout(() => said.delete(label) && redraw(), SAID_FOR);
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyButton(label, text) {
  return button(labelOf(label), ({ target }) => say(label, copy(text, target)));
}

/**
 * @param {string} label
 * @param {string} text
 */
export function shareButton(label, text) {
  return button(labelOf(label), ({ target }) => share(label, text, target));
}

/**
 * Opens the share sheet on a phone, and copies the text anywhere else.
 * @param {string} label Of the button that was pressed.
 * @param {string} text
 * @param {HTMLElement} control
 */
export async function share(label, text, control) {
  const sheet = matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ text });
  if (!sheet) return say(label, copy(text, control));
  // Any failure but a dismissal means that the browser wants a fresh tap.
  const again = (/** @type {Error} */ { name }) =>
    name !== "AbortError" && say(label, t("Ready: tap again"));
  await navigator.share({ text }).catch(again);
}

/**
 * Copies text, and says how that went. It avoids the clipboard API, which plain http lacks.
 * @param {string} text
 * @param {HTMLElement} control
 */
function copy(text, control) {
  const source = document.createElement("textarea");
  Object.assign(source, { className: "unseen", readOnly: true, value: text });
  control.after(source);
  source.select();
  source.setSelectionRange(0, text.length); // which iOS needs as well
  const copied = document.execCommand("copy");
  source.remove();
  control.focus({ preventScroll: true });
  if (copied) return t("Copied");
  const tapWasTooLongAgo = navigator.userActivation?.isActive === false;
  return tapWasTooLongAgo ? t("Ready: tap again") : t("Could not copy");
}
