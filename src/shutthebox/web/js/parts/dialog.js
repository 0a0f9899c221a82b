/** Dialogs. Each is drawn with the rest of the page, and so stays live. Back closes the top one. */

import { h } from "../dom.js";
import { noteDialogs } from "../navigation.js";
import { toast } from "../refusal.js";
import { keepFocus, redraw } from "../render.js";
import { t } from "../text.js";
import { iconButton } from "./icons.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{ key: number, title: string, draw: (close: () => void) => Child, refocus: () => void }} Dialog */

/** @type {Dialog[]} */
const open = [];
let opened = 0;

/**
 * @param {string} title
 * @param {Dialog["draw"]} draw It is given the way to close the dialog.
 */
export function openDialog(title, draw) {
  // A screen that is played by keys takes the focus back itself, so that space does not reopen this.
  const opener = document.activeElement?.closest("[data-keys]") ?? document.activeElement;
  open.push({ key: ++opened, title, draw, refocus: keepFocus(opener) });
  noteDialogs(() => open.length);
  redraw();
}

/**
 * Closes all but the first `count` dialogs.
 * @param {number} count
 */
export function keepDialogs(count) {
  const [lowest] = open.splice(count);
  noteDialogs(() => open.length);
  redraw();
  lowest?.refocus();
}

export function anyDialog() {
  return open.length > 0;
}

/** Draws the dialogs. The top one holds the toast, as a screen reader hears nothing outside it. */
export function dialogs() {
  return open.length > 0 ? open.map(drawDialog) : toast();
}

/** @param {Dialog} dialog */
function drawDialog(dialog) {
  const { key, title, draw } = dialog;
  const close = () => void (open.includes(dialog) && keepDialogs(open.indexOf(dialog)));
  return h(
    "dialog",
    {
      key,
      "aria-label": title,
      made: (element) => /** @type {HTMLDialogElement} */ (element).showModal(),
      onclose: close,
      // The content fills the dialog, so a click on the dialog itself is one on the backdrop.
      onclick: ({ target, currentTarget }) => target === currentTarget && close(),
    },
    h(
      "div",
      { class: "stack" },
      h("header", {}, h("h2", {}, title), iconButton("close", t("Close"), close)),
      draw(close),
    ),
    dialog === open.at(-1) && toast(),
  );
}
