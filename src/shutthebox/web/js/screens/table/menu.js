/** The buttons at the top of a table, and what they open. */

import { address } from "../../addresses.js";
import { button, h, linkButton } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { boxPicture } from "../../parts/box.js";
import { openDialog } from "../../parts/dialog.js";
import { toggle } from "../../parts/fields.js";
import { jsonFile, saveButton } from "../../parts/files.js";
import { iconButton } from "../../parts/icons.js";
import { languagePicker } from "../../parts/language.js";
import { folded, printButton, quiet, row } from "../../parts/layout.js";
import { hasScores, scoreSheet } from "../../parts/sheet.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { correctTurn } from "./correction.js";
import { challengeButton, inviteButton, projectorButton } from "./inviting.js";
import { KEYS } from "./play/keyboard.js";
import { inCompany, whosIn } from "./result.js";
import { endButton, seatButtons } from "./seats.js";

/** @import { Connection } from "../../connection.js" */
/** @import { View } from "../../types.js" */

/**
 * @param {Connection} connection
 * @param {boolean} sheetInSight
 * @param {() => void} [turnBoxes] The way to turn them to face their players, where there is one.
 */
export function menuButtons(connection, sheetInSight, turnBoxes) {
  const { view } = connection;
  const muted = recall("muted", false);
  const offersSheet = !sheetInSight && hasScores(view) && (view.ranking || view.pupil);
  return [
    offersSheet && iconButton("sheet", t("Score sheet"), () => openSheet(connection)),
    iconButton("help", t("How to play"), () => openHowToPlay(view)),
    iconButton(muted ? "muted" : "sound", t("Mute"), () => remember("muted", !muted), {
      "aria-pressed": String(muted),
    }),
    (view.leads || !view.led) &&
      iconButton("menu", t("Menu"), () => openMenu(connection, turnBoxes)),
  ];
}

/**
 * Gives the table's score sheet, on which a kept score can be corrected.
 * @param {Connection} connection
 * @param {string} caption
 */
export function liveSheet(connection, caption) {
  return scoreSheet(connection.view, caption, {
    onCorrect: (round, seat) => correctTurn(connection, round, seat),
    onStarter: (person) => connection.send("choose_starter", { person }),
  });
}

/** @param {Connection} connection */
function openSheet(connection) {
  openDialog(t("Score sheet"), () => [
    liveSheet(connection, connection.view.ending || connection.view.stage),
    row(printButton()),
  ]);
}

/** @param {View} view */
async function openHowToPlay({ id, tiles, fresh }) {
  const { how_to_play, example } = await call("about", { id });
  const [turn, aim, ...rest] = how_to_play.map((words) => h("p", {}, words));
  openDialog(t("How to play"), () => [
    boxPicture({ tiles, open: fresh, dice: example.dice, hinted: example.flip }),
    turn,
    aim,
    folded(t("The small print"), "", rest),
    linkButton(address.playWell(id), t("Play well")),
    KEYS && quiet(KEYS),
  ]);
}

/**
 * @param {Connection} connection
 * @param {() => void} [turnBoxes]
 */
async function openMenu(connection, turnBoxes) {
  const { title } = await call("about", { id: connection.view.id });
  openDialog(t("This table"), (close) => {
    const { view } = connection;
    const [own, another] = view.yours;
    const kept = view.dice === "score-only";
    const record = async () => [
      jsonFile("shutthebox-game.json", await call("record", { id: view.id })),
    ];
    /** @param {() => unknown} next */
    const closing = (next) => () => {
      close();
      return next();
    };
    const buttons = [
      view.leads &&
        !view.challenge &&
        button(
          t("Who's in?"),
          closing(() => whosIn(connection)),
        ),
      inviteButton(view),
      !view.over && challengeButton(connection),
      inCompany(view) &&
        own !== undefined &&
        another === undefined &&
        seatButtons(connection, own, { onPress: close }),
      endButton(connection, close),
      projectorButton(view),
      linkButton(address.setup(), inCompany(view) ? t("Start a new table") : t("New game")),
      view.hints && !view.over && !kept && linkButton(address.review(view.id), t("Review so far")),
      saveButton(t("Download the record"), record),
      hasScores(view) && button(t("Print the score sheet"), () => print()),
      !view.challenge && linkButton(address.board(view.id), t("Print a blank board")),
      turnBoxes && button(t("Switch between one box and a box each"), closing(turnBoxes)),
    ];
    // A class, and a player alone, have one switch. In company it is beside each name.
    const oneSwitch = view.may.includes("switch") && !kept && (view.led || !inCompany(view));
    const sums = view.led ? view.sums : view.seats[0]?.sums;
    const sumsLabel = view.led ? t("The pupils do the sums") : t("Do the sums yourself");
    const setsPace = view.maker && view.open && !view.led && view.may.includes("switch");
    return [
      quiet(title),
      h("div", { class: "menu" }, buttons),
      oneSwitch && toggle(sumsLabel, sums, (on) => connection.send("switch", { sums_on: on })),
      setsPace &&
        toggle(t("The game may go on over days"), view.over_days, (over_days) =>
          connection.send("set_pace", { over_days }),
        ),
      languagePicker(),
    ];
  });
}
