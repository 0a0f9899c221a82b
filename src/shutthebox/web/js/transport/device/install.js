/**
 * The offer to install, which is on the first screen from the first visit.
 *
 * Safari clears a site that is not installed, after a week unvisited. And on an iPhone the installed
 * app shares nothing with Safari, neither games nor files, so the sooner it is done the better.
 */

import { h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { apple, installButton, installed } from "../../parts/install.js";
import { quiet } from "../../parts/layout.js";
import { t } from "../../text.js";
import { isEmpty } from "./store.js";

const backups = () => import("../../screens/history/backups.js");

/** Gives a function that draws the offer to install or, once installed, to restore a backup. */
export function installOffer() {
  const restoring = fetched(async () =>
    (await isEmpty()) ? (await backups()).bringGames() : undefined,
  );
  const offer = () => (installed() ? apple && restoring()?.() : installButton(stepsInSafari));
  return () => h("div", { class: "offer" }, offer());
}

async function stepsInSafari() {
  const [empty, { backUpButton }] = await Promise.all([isEmpty().catch(() => true), backups()]);
  const steps = () => [
    !empty && [t("Save your games to a file."), " ", backUpButton()],
    t("Tap Share, and then Add to Home Screen."),
    t("Open it there once while you have a signal. It starts empty, and fetches itself again."),
    !empty && t("There, press Bring my games, and choose that file."),
  ];
  return () => [
    h(
      "ol",
      { class: "steps" },
      steps().map((step) => step && h("li", {}, step)),
    ),
    quiet(t("Otherwise Safari clears your games after a week away.")),
  ];
}
