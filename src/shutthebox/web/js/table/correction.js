/** Correcting one turn of a kept score. */

import { button, fill, h } from "../dom.js";
import { Box } from "../parts/box.js";
import { openDialog } from "../parts/layout.js";
import { complain, once } from "../refusal.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { named } from "../values.js";
import { standing } from "./prompt.js";

/** @import { Connection } from "./connection.js" */

/**
 * @param {Connection} connection
 * @param {number} round
 * @param {number} seat
 */
export async function correctTurn(connection, round, seat) {
  const { id, tiles, fresh, seats } = connection.view;
  const asked = Promise.all([call("preview", { id, round, seat }), call("about", { id })]);
  const [entered, about] = (await asked.catch(complain)) ?? [];
  if (!entered || !about || document.querySelector(".correction")) return;
  let [left, saved] = [entered.left, entered.left];
  let warning = ""; // what has been said would follow

  const prompt = h("p", { class: "prompt", role: "status" });
  const consequences = h("p", { class: "trouble", role: "alert" });
  const chips = h("p", { class: "quiet" }, t("Tap tiles until those standing are right."));
  const box = new Box(toggle, h("div", { class: "controls" }, prompt));
  const save = button("", once(confirmOrSave), { class: "brass" });

  /** @param {number} tile */
  function toggle(tile) {
    left = tiles.filter((each) => left.includes(each) !== (each === tile));
    const tapped = left;
    warning = "";
    draw();
    if (!connection.view.layout.for_chips) return;
    call("preview", { id, round, seat, left }).then(
      (answer) => tapped === left && fill(chips, answer.chips ?? t("No chips move.")),
      () => {}, // Save will say what is wrong.
    );
  }

  function draw() {
    box.show({ tiles, open: left, enabled: fresh });
    prompt.textContent = left.length > 0 ? standing(left, about?.scores) : t("Every tile down!");
    consequences.textContent = warning;
    save.textContent = warning ? t("Yes, correct it") : t("Save");
    save.dataset.about = warning;
  }

  /** The table may have moved on since the warning, so it is asked for afresh each time. */
  async function confirmOrSave() {
    const [{ revision }, turn] = [connection.view, { round, seat, left }];
    const answer = await call("preview", { id, ...turn });
    const follows = answer.consequences.join(" ");
    if (String(answer.left) !== String(saved)) {
      saved = answer.left;
      warning = t("Someone has just corrected this turn: {remark}", {
        remark: connection.view.remarks.at(-1)?.words ?? "",
      });
      draw();
    } else if (follows && follows !== warning) {
      warning = follows;
      draw();
    } else if (await connection.send("correct", { revision, ...turn })) dialog.close();
  }

  const title = t("{name}, round {round}", { name: named(seats[seat].name), round });
  const dialog = openDialog(
    title,
    h("div", { class: "correction" }, box.element),
    chips,
    consequences,
    save,
  );
  draw();
}
