/** The first screen. */

import { address } from "../addresses.js";
import { button, fill, h, redraw } from "../dom.js";
import { go } from "../navigation.js";
import { Box } from "../parts/box.js";
import { iconButton } from "../parts/icons.js";
import { languagePicker } from "../parts/language.js";
import { entry, openDialog, section } from "../parts/layout.js";
import { once } from "../refusal.js";
import { tonightsTable } from "../table/tonight.js";
import { t, tn } from "../text.js";
import { call, firstScreen } from "../transport.js";
import { dayOf, listed, when } from "../values.js";

/** @import { Progress, Unfinished } from "../host.js" */
/** @import { Visit } from "../types.js" */

/** @param {Visit} visit */
export async function open({ signal, show }) {
  const { footnote, unfinished } = await firstScreen();
  const box = new Box();
  box.show({
    tiles: [1, 2, 3, 4, 5, 6, 7, 8, 9],
    open: [1, 2, 5, 6, 8, 9],
    dice: [5, 3],
    thrown: 1,
  });
  const play = once(async () => {
    const { id } = await call("make", { players: [{ unnamed: true }] });
    if (!signal.aborted) go(address.table(id));
  });
  const daily = once(async () => {
    const { id } = await call("make", { daily: dayOf(), players: [{ unnamed: true }] });
    if (!signal.aborted) go(address.table(id));
  });
  const progress = h("small", {}, progressOf({ status: "new", streak: 0 }));
  const games = h("div", { class: "optional" }, unfinishedList(unfinished));
  const update = () =>
    call("home", {}).then(
      (home) => {
        fill(progress, progressOf(home.daily));
        redraw(games, home.unfinished, () => unfinishedList(home.unfinished));
      },
      () => {}, // Playing will say what is wrong.
    );
  document.addEventListener("visibilitychange", () => document.hidden || update(), { signal });
  update();
  const content = h(
    "div",
    { class: "page home" },
    h("div", { class: "show-box" }, box.element),
    h(
      "hgroup",
      {},
      h("h1", {}, "Shut the Box"),
      h("p", { class: "quiet" }, t("Throw the dice. Flip the tiles. Leave nothing standing.")),
    ),
    h(
      "div",
      { class: "stack" },
      button(t("Play"), play, { class: "brass go" }),
      button([t("Today's game"), " ", progress], daily, { class: "today" }),
      button(t("Friends, bots and more"), openMore),
    ),
    tonight(),
    footnote,
    games,
  );
  show("", content);
  box.tumble();
  import("./table.js").catch(() => {}); // So that Play need not wait for it.
}

/** @param {Progress} progress */
function progressOf({ status, streak }) {
  const parts = [
    { over: t("done"), playing: t("under way"), new: "" }[status],
    streak > 0 && tn("{count} day in a row", "{count} days in a row", { count: streak }),
  ];
  return parts.filter(Boolean).join(" · ") || t("the same dice for everyone");
}

function tonight() {
  const table = tonightsTable();
  const way = table && entry(address.table(table.id), t("Back to the table"), listed(table.names));
  return way && h("ul", { class: "list panel" }, h("li", {}, way));
}

function openMore() {
  const ways = [
    [
      address.setup(),
      t("New game"),
      t("With friends, bots, a wooden box or your own house rules."),
    ],
    [address.practice(), t("Practice"), t("Find the best flip, starting from your own mistakes.")],
    [address.history(), t("History"), t("Your games, your form and the league.")],
    [address.odds(), t("Odds"), t("Any position, worked out exactly.")],
    [address.review(), t("Review a record"), t("Open a game that was saved as a file.")],
  ];
  const links = ways.map(([href, title, about]) => entry(href, title, about));
  openDialog("Shut the Box", h("nav", { class: "ways" }, links), languagePicker());
}

/** @param {Unfinished[]} games */
function unfinishedList(games) {
  return (
    games.length > 0 &&
    section(t("Unfinished games"), h("ul", { class: "list panel" }, games.map(row)))
  );
}

/** @param {Unfinished} game */
function row({ id, status, played, title, names }) {
  const remove = once(async () => {
    if (!confirm(t("Remove this unfinished game from your list?"))) return;
    await call("remove", { id });
    item.remove();
  });
  const who =
    status === "lobby"
      ? t("A game not yet started")
      : names.length === 1
        ? t("A game alone")
        : listed(names);
  const detail = [when(played), title].filter(Boolean).join(" · ");
  const item = h(
    "li",
    {},
    entry(address.table(id), who, detail),
    iconButton("close", t("Remove from this list"), remove),
  );
  return item;
}
