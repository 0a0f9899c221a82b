/**
 * The offer to install, which is on the first screen from the first visit.
 *
 * Safari clears a site that is not installed, after a week unvisited. And on an iPhone the installed
 * app shares nothing with Safari, neither games nor files, so the sooner it is done the better.
 */

import { button, fill, h } from "../../dom.js";
import { openDialog } from "../../parts/layout.js";
import { t } from "../../text.js";
import { isEmpty } from "./store.js";

const iPad = /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
const apple = iPad || /iPhone|iPad/.test(navigator.userAgent);
const backups = () => import("../../history/backups.js");

/** @type {(Event & { prompt?: () => void }) | undefined} Only Chromium's browsers give one. */
let invitation;
addEventListener("beforeinstallprompt", (event) => {
  if (!matchMedia("(pointer: coarse)").matches) return; // A desktop has its own button for it.
  event.preventDefault();
  invitation = event;
});

export function installOffer() {
  const offer = h("div", { class: "offer" });
  if (matchMedia("(display-mode: standalone)").matches) {
    if (apple) offerRestoring(offer).catch(() => {}); // Play will say what is wrong.
  } else if (apple || matchMedia("(pointer: coarse)").matches) {
    fill(offer, button(t("Keep the game on your home screen"), install));
  }
  return offer;
}

/** @param {HTMLElement} offer */
async function offerRestoring(offer) {
  if (!(await isEmpty())) return;
  const status = h("p", { class: "quiet", role: "status" }, t("Played in Safari before?"));
  fill(offer, status, (await backups()).restoreButton(t("Bring my games"), status));
}

async function install() {
  if (invitation?.prompt) return invitation.prompt();
  const title = t("Keep the game on your home screen");
  if (!apple) {
    const how = t("In the browser's menu, choose Install, or Add to Home screen.");
    return openDialog(title, h("p", {}, how));
  }
  const hasGames = !(await isEmpty().catch(() => true));
  const steps = [
    hasGames && [t("Save your games to a file."), " ", (await backups()).backUpButton()],
    t("Tap Share, and then Add to Home Screen."),
    t("Open it there once while you have a signal. It starts empty, and fetches itself again."),
    hasGames && t("There, press Bring my games, and choose that file."),
  ];
  const list = steps.map((step) => step && h("li", {}, step));
  const why = t("Otherwise Safari clears your games after a week away.");
  openDialog(title, h("ol", { class: "steps" }, list), h("p", { class: "quiet" }, why));
}
