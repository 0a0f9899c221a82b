/** Backing this device's games up, and restoring them. */

import { address, here } from "../addresses.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { jsonFile, openButton, saveButton } from "../parts/files.js";
import { section } from "../parts/layout.js";
import { handProgressOver } from "../practice/schedule.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { dayOf } from "../values.js";

/** What the last restore did, to be said once the screen has been drawn afresh. */
let restored = "";

export function backups() {
  const about = t("All of your games in one file, to keep safe or to take to another phone.");
  const status = h("p", { role: "status", class: restored ? "lead" : "quiet" }, restored || about);
  if (restored) setTimeout(() => status.scrollIntoView({ block: "center" }));
  restored = "";
  const buttons = h("div", { class: "row" }, backUpButton(), restoreButton(t("Restore"), status));
  return section(t("Keeping your games"), status, buttons);
}

export function backUpButton() {
  return saveButton(t("Back up"), async () => {
    await handProgressOver();
    const parts = await call("back_up", {});
    const suffix = (/** @type {number} */ n) =>
      parts.length > 1 ? `-${n + 1}-of-${parts.length}` : "";
    return parts.map((text, n) => jsonFile(`shutthebox-backup-${dayOf()}${suffix(n)}.json`, text));
  });
}

/**
 * It leads to History, which shows the games and says what was done.
 * @param {string} label
 * @param {HTMLElement} status
 */
export function restoreButton(label, status) {
  return openButton(label, status, async (file) => {
    status.textContent = t("Working…");
    restored = await call("restore", file);
    go(address.history(), { replace: here().screen === "history" });
  });
}
