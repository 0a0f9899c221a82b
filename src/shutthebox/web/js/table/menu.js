/** The buttons at the top of a table, and what they open. */

import { address } from "../addresses.js";
import { button, fill, h, linkButton } from "../dom.js";
import { recall, remember } from "../memory.js";
import { Box } from "../parts/box.js";
import { toggle } from "../parts/fields.js";
import { jsonFile, saveButton } from "../parts/files.js";
import { icon, iconButton } from "../parts/icons.js";
import { languagePicker } from "../parts/language.js";
import { openDialog, printButton } from "../parts/layout.js";
import { once } from "../refusal.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { correctTurn } from "./correction.js";
import { invitation, invited, projectorButton } from "./invitation.js";
import { KEYS } from "./keyboard.js";
import { inCompany } from "./result.js";
import { endButton, openPlayers, seatButtons } from "./seats.js";
import { Sheet } from "./sheet.js";

/** @import { Connection } from "./connection.js" */
/** @import { Invited } from "./invitation.js" */
/** @import { About } from "../host.js" */
/** @import { View } from "../types.js" */

/**
 * @param {Connection} connection
 * @param {() => (() => void) | undefined} turnBoxes Gives the way to turn them, where there is one.
 */
export function menuButtons(connection, turnBoxes = () => undefined) {
  const about = () => call("about", { id: connection.view.id });
  const howToPlay = once(async () => openHowToPlay(connection.view, await about()));
  const menu = once(async () =>
    openMenu(connection, await invited(connection.view.id), turnBoxes()),
  );
  const sheet = iconButton("sheet", t("Score sheet"), () => openSheet(connection));
  sheet.classList.add("opens-sheet");
  return [
    sheet,
    iconButton("help", t("How to play"), howToPlay),
    muteButton(),
    (connection.view.leads || !connection.view.led) && iconButton("menu", t("Menu"), menu),
  ];
}

/**
 * @param {View} view
 * @param {About} about
 */
function openHowToPlay({ tiles, fresh }, { how_to_play, example }) {
  const [turn, aim, ...rest] = how_to_play.map((words) => h("p", {}, words));
  const box = new Box();
  box.show({ tiles, open: fresh, dice: example.dice, hinted: example.flip });
  openDialog(
    t("How to play"),
    h("div", { class: "show-box small" }, box.element),
    turn,
    aim,
    h("details", {}, h("summary", {}, t("The small print")), h("div", { class: "stack" }, rest)),
    KEYS && h("p", { class: "quiet" }, KEYS),
  );
}

/** @param {Connection} connection */
function openSheet(connection) {
  const sheet = new Sheet((round, seat) => correctTurn(connection, round, seat));
  const dialog = openDialog(
    t("Score sheet"),
    sheet.element,
    h("div", { class: "row" }, printButton()),
  );
  connection.whileOpen(dialog, (view) => sheet.show(view, view.ending || view.stage));
}

function muteButton() {
  const draw = () => {
    element.setAttribute("aria-pressed", String(recall("muted", false)));
    fill(element, icon(recall("muted", false) ? "muted" : "sound"));
  };
  const element = iconButton("sound", t("Mute"), () => {
    remember("muted", !recall("muted", false));
    draw();
  });
  draw();
  return element;
}

/**
 * @param {Connection} connection
 * @param {Invited} about
 * @param {(() => void) | undefined} turnBoxes
 */
function openMenu(connection, about, turnBoxes) {
  const { view } = connection;
  const [own, another] = view.yours;
  const closing = h(
    "div",
    { class: "menu" },
    view.leads && !view.day && button(t("Players"), () => openPlayers(connection)),
    inCompany(view) && own !== undefined && another === undefined && seatButtons(connection, own),
    endButton(connection),
    projectorButton(view),
    view.may.includes("switch") &&
      view.dice !== "score-only" &&
      toggle(t("Do the sums yourself"), view.sums, (on) =>
        connection.send("switch", { sums_on: on }),
      ),
    linkButton(address.setup(), t("New game")),
    (view.hints || view.over) && linkButton(address.review(view.id), t("Review the game")),
    saveButton(t("Download the record"), async () => [
      jsonFile("shutthebox-game.json", await call("record", { id: view.id })),
    ]),
    button(t("Print the score sheet"), () => print()),
    linkButton(address.board(view.id), t("Print a blank board")),
    turnBoxes && button(t("Switch between one box and a box each"), turnBoxes),
  );
  const dialog = openDialog(
    t("This table"),
    h("p", { class: "quiet" }, about.title),
    closing,
    languagePicker(),
    view.open && invitation(about),
  );
  closing.addEventListener(
    "click",
    ({ target }) =>
      target instanceof HTMLButtonElement && !("stays" in target.dataset) && dialog.close(),
    true, // before the button opens another
  );
}
