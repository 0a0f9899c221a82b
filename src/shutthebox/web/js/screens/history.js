/** This device's past games, and what they add up to. */

import { address } from "../addresses.js";
import { backend } from "../backend.js";
import { h, linkButton } from "../dom.js";
import { aloneSection } from "../history/alone.js";
import { backups } from "../history/backups.js";
import { career } from "../history/careers.js";
import { leagueSection, periodStarts } from "../history/league.js";
import { refresh } from "../navigation.js";
import { iconButton } from "../parts/icons.js";
import { entry, page, section } from "../parts/layout.js";
import { exportButton } from "../parts/spreadsheet.js";
import { throwsChart } from "../parts/throws.js";
import { once } from "../refusal.js";
import { t, tn } from "../text.js";
import { listed, when } from "../values.js";

/** @import { Alone } from "../history/alone.js" */
/** @import { Career } from "../history/careers.js" */
/** @import { League } from "../history/league.js" */
/** @import { Visit } from "../types.js" */

/**
 * @typedef {{ id: string, played: number, title: string, ending: string, names: string[] }} PastGame
 * @typedef {{ dice_kind: string, rows: [number, number, number][], words: string }} Fairness
 */

/** @param {Visit} visit */
export async function open({ query, show }) {
  /** @type {{ page: number, pages: number, games: PastGame[], unreadable: number, alone: Alone[], latest_alone: boolean, leagues: League[], players: Career[], fairness: Fairness[] }} */
  const past = await backend.history(Number(query.page) || 1, ...periodStarts());
  const missing = tn(
    "{count} game could not be read, and is left out.",
    "{count} games could not be read, and are left out.",
    { count: past.unreadable },
  );
  const unreadable = past.unreadable > 0 && h("p", { class: "quiet" }, missing);
  if (past.games.length === 0) {
    const start = h("a", { class: "button brass go", href: address.setup() }, t("New game"));
    const none = h("p", { class: "lead" }, t("No finished games on this device yet."));
    return show(t("History"), page(t("History"), none, start, unreadable, backups()));
  }
  const turn = (/** @type {number} */ to, /** @type {string} */ words) =>
    to >= 1 && to <= past.pages && linkButton(address.history(to), words);
  const games = section(
    t("Past games"),
    unreadable,
    h("ul", { class: "list panel" }, past.games.map(gameRow)),
    past.pages > 1 &&
      h(
        "p",
        { class: "row" },
        turn(past.page - 1, t("Newer")),
        t("Page {page} of {pages}", { page: past.page, pages: past.pages }),
        turn(past.page + 1, t("Older")),
      ),
    exportButton("shutthebox-history.csv", backend.spreadsheet),
  );
  const rivals = past.players.filter((each) => each.games === 0 || each.games > each.alone);
  const players = rivals.length > 0 && section(t("Players"), rivals.map(career));
  const leading = [aloneSection(past.alone), leagueSection(past.leagues)];
  const dice =
    past.fairness.length > 0 && section(t("Are the dice fair?"), past.fairness.flatMap(fairness));
  const content = page(
    t("History"),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack roomy" },
        past.page === 1 && (past.latest_alone ? leading : leading.reverse()),
        games,
        backups(),
      ),
      h("div", { class: "stack roomy" }, players, dice),
    ),
  );
  content.classList.add("wide");
  show(t("History"), content);
}

/** @param {PastGame} game */
function gameRow({ id, played, title, ending, names }) {
  const remove = once(async () => {
    if (!confirm(t("Remove this game from your history and statistics?"))) return;
    await backend.hide(id);
    refresh();
  });
  const detail = [when(played), names.length > 1 && listed(names), title]
    .filter(Boolean)
    .join(" · ");
  return h(
    "li",
    {},
    entry(address.review(id), ending, detail),
    iconButton("close", t("Remove this game"), remove),
  );
}

/** @param {Fairness} dice */
function fairness({ dice_kind, rows, words }) {
  const whose = dice_kind === "app" ? t("The app's dice.") : t("Your own dice.");
  return [h("p", {}, h("strong", {}, whose), " ", words), throwsChart(rows)];
}
