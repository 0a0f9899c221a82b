/** A table: its lobby, and then its game. */

import { request } from "../api.js";
import { go } from "../navigation.js";
import { Game } from "../table/game.js";
import { Link } from "../table/link.js";
import { Lobby } from "../table/lobby.js";

/** @import { View, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function open({ id, signal, show }) {
  /** @type {View} */
  const first = await request(`/api/tables/${id}`);
  const about = first.status === "lobby" && (await request(`/page/tables/${id}/about`));
  if (signal.aborted) return;

  /** @type {Game | Lobby | undefined} */
  let screen;
  const link = new Link(first, signal, render);
  render(first);

  /** @param {View} before */
  function render(before) {
    const { status, rematch } = link.view;
    if (rematch && !before.rematch) return go(`/t/${rematch}`, { replace: true });
    if (!screen || (screen instanceof Lobby && status !== "lobby")) {
      screen = status === "lobby" ? new Lobby(link, about) : new Game(link, signal);
      show("Table", screen.element);
    }
    screen.show(before);
  }
}
