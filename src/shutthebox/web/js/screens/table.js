/** A table: its lobby, and then its game. */

import { address } from "../addresses.js";
import { Door } from "../lesson/door.js";
import { go } from "../navigation.js";
import { BigScreen } from "../table/big-screen.js";
import { Connection } from "../table/connection.js";
import { follow, latest, noteSeen, showMissedResult } from "../table/following.js";
import { Game } from "../table/game.js";
import { invited } from "../table/invitation.js";
import { Lobby } from "../table/lobby.js";
import { NameForm, noteRenames, rememberNames } from "../table/names.js";
import { printsSheet } from "../table/sheet.js";
import { noteTable } from "../table/tonight.js";
import { stayAwake } from "../table/wakelock.js";
import { t } from "../text.js";
import { call } from "../transport.js";

/** @import { View, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function open({ id, query, signal, show }) {
  if (query.projector) return becomeProjector(id, query.projector);
  const asked = await call("look", { id });
  const first = query.stay ? asked : await latest(asked);
  const about = first.id === id && first.status === "lobby" && (await invited(id));
  if (signal.aborted) return;
  if (first.id !== id) return go(address.table(first.id), { replace: true });

  /** @type {Game | Lobby | BigScreen | Door | undefined} */
  let screen;
  let showing = "";
  let stay = new AbortController(); // at that screen
  signal.addEventListener("abort", () => stay.abort());
  const connection = new Connection(first, signal, render);
  const nameForm = new NameForm(connection, () => render(connection.view));
  render(first);
  stayAwake(signal);
  printsSheet(connection, signal);
  follow(connection, signal, Boolean(query.stay));
  showMissedResult(first, signal).catch(() => {}); // History has it too.

  /** @param {View} before */
  function render(before) {
    const { view } = connection;
    // A table that has been withdrawn is an empty lobby, which leads back to the game before.
    if (view.status === "lobby" && view.rematch)
      return go(address.table(view.rematch), { replace: true });
    const kind = screenFor(view);
    if (!screen || kind !== showing) {
      const typing = nameForm.element.querySelector("input:focus");
      stay.abort();
      [stay, showing] = [new AbortController(), kind];
      screen = make(kind);
      show(t("Table"), screen.element);
      if (typing instanceof HTMLElement && nameForm.typed) typing.focus();
      if (view.status !== "lobby") rememberNames(view);
    }
    screen.show(before);
    noteRenames(view, before);
    noteSeen(view);
    noteTable(view);
  }

  /** @param {ReturnType<typeof screenFor>} kind */
  function make(kind) {
    if (kind === "door") return new Door(connection, nameForm);
    if (kind === "lobby" && about) return new Lobby(connection, nameForm, about);
    if (kind === "big") return new BigScreen(connection, nameForm);
    return new Game(connection, nameForm, stay.signal);
  }
}

/**
 * A code works once, so a screen that is the projector already goes on without it.
 * @param {string} id
 * @param {string} code
 */
async function becomeProjector(id, code) {
  if (!(await call("look", { id })).projector) await call("enter_code", { code });
  go(address.table(id), { replace: true });
}

/** @param {View} view */
function screenFor({ status, pupil, yours, seats, entering }) {
  if (status === "lobby") return pupil ? "door" : "lobby";
  const playing = yours.some((seat) => !(pupil && seats[seat].gone));
  if (playing || entering !== undefined) return "game";
  return pupil ? "door" : "big";
}
