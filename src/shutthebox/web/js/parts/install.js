/** The offer to put the page on a phone's home screen. */

import { button, h } from "../dom.js";
import { t } from "../text.js";
import { openDialog } from "./dialog.js";

/** @import { Draw } from "../dom.js" */

const iPad = /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
export const apple = iPad || /iPhone|iPad/.test(navigator.userAgent);
export const installed = () => matchMedia("(display-mode: standalone)").matches;

/** @type {(Event & { prompt?: () => void }) | undefined} Only Chromium's browsers give one. */
let invitation;
addEventListener("beforeinstallprompt", (event) => {
  if (!matchMedia("(pointer: coarse)").matches) return; // A desktop has its own button for it.
  event.preventDefault();
  invitation = event;
});

/** @param {() => Draw | Promise<Draw>} stepsInSafari */
export function installButton(stepsInSafari) {
  const title = t("Keep the game on your home screen");
  const inTheMenu = () =>
    h("p", {}, t("In the browser's menu, choose Install, or Add to Home screen."));
  const install = async () =>
    invitation?.prompt
      ? invitation.prompt()
      : openDialog(title, apple ? await stepsInSafari() : inTheMenu);
  const phone = apple || matchMedia("(pointer: coarse)").matches;
  return phone && !installed() && button(title, install, { class: "link" });
}
