/** The first screen. */

import { once, request } from "../api.js";
import { button, h } from "../dom.js";
import { go } from "../navigation.js";
import { Box } from "../parts/box.js";
import { iconButton } from "../parts/icons.js";
import { entry, section } from "../parts/page.js";
import { listed, when } from "../words.js";

/** @import { Visit } from "../types.js" */
/** @typedef {{ id: string, status: string, played: number, rules: string, names: string[] }} Unfinished */

/** @param {Visit} visit */
export async function open({ show }) {
  /** @type {Unfinished[]} */
  const games = await request("/page/unfinished");
  const visiting = !["127.0.0.1", "localhost"].includes(location.hostname);
  const box = new Box();
  box.show({
    tiles: [1, 2, 3, 4, 5, 6, 7, 8, 9],
    open: [1, 2, 5, 6, 8, 9],
    dice: [5, 3],
    thrown: 1,
  });
  const play = once(async () => {
    go(`/t/${(await request("/api/tables", { players: [{ name: "You" }] })).id}`);
  });
  const links = [
    ["/history", "History"],
    ["/odds", "Odds"],
    ["/review", "Review a record"],
  ];
  const content = h(
    "div",
    { class: "page home" },
    h("div", { class: "show-box" }, box.element),
    h(
      "hgroup",
      {},
      h("h1", {}, "Shut the Box"),
      h("p", { class: "quiet" }, "Throw the dice. Flip the tiles. Leave nothing standing."),
    ),
    h(
      "div",
      { class: "stack" },
      button("Play", play, { class: "brass go" }),
      h("a", { class: "button", href: "/new" }, "Friends, bots and house rules"),
    ),
    h(
      "nav",
      { class: "row" },
      links.map(([href, words]) => h("a", { href }, words)),
    ),
    visiting &&
      h("p", { class: "quiet" }, "To join friends, scan the code on their table's screen."),
    games.length > 0 && section("Unfinished games", h("ul", { class: "list" }, games.map(row))),
  );
  show("", content);
  box.tumble();
  import("./table.js"); // So that Play need not wait for it.
}

/** @param {Unfinished} game */
function row({ id, status, played, rules, names }) {
  const remove = once(async () => {
    if (!confirm("Remove this unfinished game from your list?")) return;
    await request(`/page/tables/${id}/hide`, {});
    item.remove();
  });
  const title =
    status === "lobby" ? "An open table" : names.length === 1 ? "A game alone" : listed(names);
  const item = h(
    "li",
    {},
    entry(`/t/${id}`, title, `${when(played)} · ${rules}`),
    iconButton("close", "Remove from this list", remove),
  );
  return item;
}
