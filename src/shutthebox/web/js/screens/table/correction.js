/** Correcting one turn of a kept score. */

import { button, h } from "../../dom.js";
import { box } from "../../parts/box.js";
import { openDialog } from "../../parts/dialog.js";
import { quiet } from "../../parts/layout.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { named } from "../../values.js";
import { standing } from "./play/prompt.js";

/** @import { Connection } from "../../connection.js" */

let opening = false;

/**
 * @param {Connection} connection
 * @param {number} round
 * @param {number} seat
 */
export async function correctTurn(connection, round, seat) {
  if (opening) return; // Two scores were tapped at once.
  const { id, tiles, fresh, seats } = connection.view;
  opening = true;
  const [entered, about] = await Promise.all([
    call("preview", { id, round, seat }),
    call("about", { id }),
  ]).finally(() => (opening = false));
  let [left, saved] = [entered.left, entered.left];
  let warning = ""; // what has been said would follow
  let chips = t("Tap tiles until the right ones are open.");

  /** @param {number} tile */
  async function onTap(tile) {
    const tapped = tiles.filter((each) => left.includes(each) !== (each === tile));
    [left, warning] = [tapped, ""];
    if (!connection.view.layout.for_chips) return;
    // If this fails, Save will say what is wrong.
    const answer = await call("preview", { id, round, seat, left }).catch(() => {});
    if (answer && tapped === left) chips = answer.chips ?? t("No chips move.");
    redraw();
  }

  /** @param {() => void} close The table may have moved on since a warning, so it is asked afresh. */
  async function confirmOrSave(close) {
    const [{ revision }, turn] = [connection.view, { round, seat, left }];
    const answer = await call("preview", { id, ...turn });
    const follows = answer.consequences.join(" ");
    if (String(answer.left) !== String(saved)) {
      saved = answer.left;
      warning = t("Someone has just corrected this turn: {remark}", {
        remark: connection.view.remarks.at(-1)?.words ?? "",
      });
    } else if (follows && follows !== warning) warning = follows;
    else if (await connection.send("correct", { revision, ...turn })) close();
  }

  const { name, colour } = seats[seat];
  openDialog(t("{name}, round {round}", { name: named(name), round }), (close) => {
    const words = left.length > 0 ? standing(left, about.scores) : t("Every tile is shut!");
    const controls = h(
      "div",
      { class: "controls" },
      h("p", { class: "prompt", role: "status" }, words),
    );
    const save = { class: "brass", "data-about": warning };
    return [
      h(
        "div",
        { class: "correction" },
        box({ tiles, open: left, enabled: fresh, colour }, { onTap, controls }),
      ),
      quiet(chips),
      h("p", { class: "trouble", role: "alert" }, warning),
      button(warning ? t("Yes, correct it") : t("Save"), () => confirmOrSave(close), save),
    ];
  });
}
