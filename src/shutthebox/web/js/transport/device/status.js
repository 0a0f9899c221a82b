/** How the download is going; and then, on the first screen, that all works offline. */

import { h } from "../../dom.js";
import { progress } from "../../parts/progress.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { downloads } from "./download.js";
import { STATIC } from "./release.js";

let settled = "";
let shown = "";

downloads.addEventListener("change", () => {
  const now = `${Math.round(100 * (arriving()?.share ?? 1))}%`;
  document.documentElement.style.setProperty("--arrived", now);
  if (shown !== now + downloads.broken) redraw();
  shown = now + downloads.broken;
});

/** @type {import("../../transport.js").Arriving} */
export function arriving() {
  const share = downloads.wanted ? downloads.done / downloads.wanted : 1;
  const words = downloads.broken
    ? t("No signal. It will carry on by itself.")
    : t("Fetching the rest of the game, just this once");
  return share < 0.9999 ? { share, words } : undefined;
}

export function footnote() {
  const licences = h("a", { href: `${STATIC}licences.txt`, target: "_blank" }, t("Licences"));
  const content = settled ? h("p", {}, settled, " · ", licences) : arriving() && progress();
  return h("div", { class: "footnote quiet", role: "status" }, content);
}

/** @param {string} words What the first screen is to say from now on. */
export function settle(words) {
  settled = words;
  redraw();
}
