/**
 * The offer to install, which is on the first screen from the first visit.
 *
 * Safari clears a site that is not installed, after a week unvisited. And on an iPhone the installed
 * app shares nothing with Safari, neither games nor files, so the sooner it is done the better.
 */

import { button, h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { openDialog } from "../../parts/dialog.js";
import { quiet } from "../../parts/layout.js";
import { t } from "../../text.js";
import { isEmpty } from "./store.js";

const iPad = /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
const apple = iPad || /iPhone|iPad/.test(navigator.userAgent);
const backups = () => import("../../screens/history/backups.js");

/** @type {(Event & { prompt?: () => void }) | undefined} Only Chromium's browsers give one. */
let invitation;
addEventListener("beforeinstallprompt", (event) => {
  if (!matchMedia("(pointer: coarse)").matches) return; // A desktop has its own button for it.
  event.preventDefault();
  invitation = event;
});

/** Gives the function that draws the offer; or, once installed, the one to bring the games along. */
export function installOffer() {
  const installed = matchMedia("(display-mode: standalone)").matches;
  const restoring = fetched(async () =>
    (await isEmpty()) ? (await backups()).bringGames() : undefined,
  );
  const offer = () => {
    if (installed) return apple && restoring()?.();
    const phone = apple || matchMedia("(pointer: coarse)").matches;
    return phone && button(t("Keep the game on your home screen"), install, { class: "link" });
  };
  return () => h("div", { class: "offer" }, offer());
}

async function install() {
  if (invitation?.prompt) return invitation.prompt();
  const title = t("Keep the game on your home screen");
  if (!apple) {
    const how = t("In the browser's menu, choose Install, or Add to Home screen.");
    return openDialog(title, () => h("p", {}, how));
  }
  const [empty, { backUpButton }] = await Promise.all([isEmpty().catch(() => true), backups()]);
  const steps = () => [
    !empty && [t("Save your games to a file."), " ", backUpButton()],
    t("Tap Share, and then Add to Home Screen."),
    t("Open it there once while you have a signal. It starts empty, and fetches itself again."),
    !empty && t("There, press Bring my games, and choose that file."),
  ];
  openDialog(title, () => [
    h(
      "ol",
      { class: "steps" },
      steps().map((step) => step && h("li", {}, step)),
    ),
    quiet(t("Otherwise Safari clears your games after a week away.")),
  ]);
}
