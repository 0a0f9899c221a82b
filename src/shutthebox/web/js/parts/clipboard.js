/** Passing text on: to the clipboard, or to a phone's share sheet. */

import { button } from "../dom.js";
import { redraw } from "../render.js";
import { t } from "../text.js";

/** @import { Props } from "../dom.js" */

const SAID_FOR = 2500; // milliseconds

/** @type {Map<string, string>} By its label, what a button says just after it has been pressed. */
const said = new Map();

/**
 * @param {string} label
 * @param {string} text
 * @param {Props} [props]
 */
export function copyButton(label, text, props) {
  const press = (/** @type {{ target: HTMLElement }} */ { target }) => {
    said.set(label, copy(text, target) ? t("Copied") : t("Could not copy"));
    setTimeout(() => said.delete(label) && redraw(), SAID_FOR);
  };
  return button(said.get(label) ?? label, press, props);
}

/**
 * A phone has a share sheet. Anything else copies.
 * @param {string} label
 * @param {string} text
 * @param {Props} [props]
 */
export function shareButton(label, text, props) {
  const sheet = matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ text });
  if (!sheet) return copyButton(label, text, props);
  return button(label, () => navigator.share({ text }).catch(() => {}), props); // It was dismissed.
}

/**
 * The clipboard API is withheld on plain http, which is how a home network is reached.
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
  return copied;
}
