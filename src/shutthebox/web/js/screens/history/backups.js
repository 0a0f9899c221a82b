/** Backing this device's games up, and opening a file: a backup, an evening or one saved game. */

import { address } from "../../addresses.js";
import { h } from "../../dom.js";
import { go } from "../../navigation.js";
import { jsonFile, openButton, saveButton } from "../../parts/files.js";
import { row } from "../../parts/layout.js";
import { Refused } from "../../refusal.js";
import { redraw } from "../../render.js";
import { labelled, t } from "../../text.js";
import { call } from "../../transport.js";
import { dayOf, named } from "../../values.js";
import { handProgressOver } from "../practice/schedule.js";
import { openedFile } from "../review/opened-file.js";

/** What the last restore did. History says so when it next opens. */
let restored = "";

export function backups() {
  const about = t(
    "A backup is all of your games in one file, to keep safe or to take to another phone. Open it here, or open an evening or a game that you were sent.",
  );
  const opener = fileOpener(t("Open a file"), about, restored);
  restored = "";
  return () => [opener.status(), row(backUpButton(), opener.button())];
}

/** Offers to restore a backup in a newly installed app, which has none of Safari's games. */
export function bringGames() {
  const opener = fileOpener(t("Bring my games"), t("Played in Safari before?"));
  return () => [opener.status(), opener.button()];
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
 * @param {string} label
 * @param {string} about What is said until there is some `news`.
 */
function fileOpener(label, about, news = "") {
  /** @param {File} file */
  async function take(file) {
    news = t("Working…");
    redraw();
    try {
      const found = (await call("restore", file)) ?? "";
      if (typeof found === "object") return await go(address.sent(found.link));
      restored = found;
      if (!restored) openedFile.report = await call("review_file", file);
      await go(restored ? address.history() : address.review());
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      news = labelled(named(file.name), error.message).join("");
    }
  }

  const made = (/** @type {HTMLElement} */ status) =>
    news && status.scrollIntoView({ block: "center" });
  return {
    status: () =>
      h("p", { role: "status", class: news ? "trouble" : "quiet", made }, news || about),
    button: () => openButton(label, take),
  };
}
