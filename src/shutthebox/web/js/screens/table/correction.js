/** Correcting one turn of a kept score. */

import { button, h } from "../../dom.js";
import { box } from "../../parts/box.js";
import { openDialog } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { entrySwitch, isScore, keypad, typedScore, withDigit } from "../../parts/keypad.js";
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
  let saved = entered;
  let typing = !entered.left;
  let left = entered.left ?? [];
  let typed = "";
  let warning = ""; // the consequences that the player has been shown
  let chips = "";
  const turn = () => ({ round, seat, ...(typing ? { score: Number(typed) } : { left }) });
  const whole = () => !typing || isScore(typed, about.scores);

  async function changed() {
    [warning, chips] = ["", ""];
    if (!connection.view.layout.for_chips || !whole()) return;
    const asked = turn();
    // If this fails, Save will say what is wrong.
    const answer = await call("preview", { id, ...asked }).catch(() => {});
    if (answer && JSON.stringify(asked) === JSON.stringify(turn()))
      chips = answer.chips ?? t("No chips move.");
    redraw();
  }

  /** @param {number} tile */
  function onTap(tile) {
    left = tiles.filter((each) => left.includes(each) !== (each === tile));
    changed();
  }

  /** @param {string} digit */
  function onDigit(digit) {
    typed = withDigit(typed, digit, about.scores);
    changed();
  }

  function onSwitch() {
    [typing, typed, warning, chips] = [!typing, "", "", ""];
  }

  /**
   * Saves the correction, unless a fresh preview has a warning that the player has not seen.
   * @param {() => void} close
   */
  async function confirmOrSave(close) {
    const { revision } = connection.view;
    const wanted = turn();
    const answer = await call("preview", { id, ...wanted });
    const follows = answer.consequences.join(" ");
    if (String([answer.score, answer.left]) !== String([saved.score, saved.left])) {
      saved = answer;
      warning = t("Someone has just corrected this turn: {remark}", {
        remark: connection.view.remarks.at(-1)?.words ?? "",
      });
    } else if (follows && follows !== warning) warning = follows;
    else if (await connection.send("correct", { revision, ...wanted })) close();
  }

  const { name, colour } = seats[seat];
  openDialog(t("{name}, round {round}", { name: named(name), round }), (close) => {
    const asTiles = left.length > 0 ? standing(left, about.scores) : t("Every tile is shut!");
    const clear = () => ([typed, warning, chips] = ["", "", ""]);
    const controls = h(
      "div",
      { class: "controls" },
      h(
        "p",
        { class: "prompt", role: "status" },
        typing ? typedScore(typed, about.scores) : asTiles,
      ),
      typing && keypad(onDigit),
    );
    const state = { tiles: typing ? [] : tiles, open: left, enabled: fresh, colour };
    const how = typing
      ? t("It was entered as {score}.", { score: saved.score })
      : t("Tap tiles until the right ones are open.");
    const save = { class: "brass", "data-about": warning, disabled: !whole() };
    return [
      h("div", { class: "correction" }, box(state, { onTap, controls })),
      h(
        "div",
        { class: "inline-form" },
        quiet(chips || how),
        typed && button([icon("undo"), t("Undo")], clear, { class: "tool" }),
        entrySwitch(typing, onSwitch),
      ),
      h("p", { class: "trouble", role: "alert" }, warning),
      button(warning ? t("Yes, correct it") : t("Save"), () => confirmOrSave(close), save),
    ];
  });
}
