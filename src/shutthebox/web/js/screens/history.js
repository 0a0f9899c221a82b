/** This device's past games, and what they add up to. */

import { address } from "../addresses.js";
import { h, linkButton, redraw } from "../dom.js";
import { aloneSection } from "../history/alone.js";
import { backups } from "../history/backups.js";
import { career } from "../history/careers.js";
import { judge } from "../history/judging.js";
import { leagueSection, periodStarts } from "../history/league.js";
import { refresh } from "../navigation.js";
import { iconButton } from "../parts/icons.js";
import { entry, page, section } from "../parts/layout.js";
import { exportButton } from "../parts/spreadsheet.js";
import { throwsChart } from "../parts/throws.js";
import { complain, once } from "../refusal.js";
import { t, tn } from "../text.js";
import { call } from "../transport.js";
import { listed, when } from "../values.js";

/** @import { Fairness, Overview, PastGame } from "../host.js" */
/** @import { Visit } from "../types.js" */

/** @param {Visit} visit */
export async function open({ query, signal, show }) {
  const [night, month] = periodStarts();
  const ask = () => call("history", { page: Number(query.page) || 1, night, month });
  const past = await ask();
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
  const [alone, players] = [h("div", { class: "optional" }), h("div", { class: "optional" })];
  const showFigures = (/** @type {Overview} */ { alone: byRules, players: everyone }) => {
    const rivals = everyone.filter((each) => each.games === 0 || each.games > each.alone);
    redraw(alone, byRules, () => aloneSection(byRules));
    redraw(players, rivals, () => rivals.length > 0 && section(t("Players"), rivals.map(career)));
  };
  showFigures(past);
  const progress = h("p", { class: "quiet optional", role: "status" });
  const judged = judge(past.unjudged, signal, progress).then(async () => {
    if (past.unjudged.length > 0 && !signal.aborted) showFigures(await ask());
  });
  judged.catch(complain);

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
    exportButton("shutthebox-history.csv", () => judged.then(() => call("spreadsheet", {}))),
  );
  const leading = [alone, leagueSection(past.leagues)];
  const dice =
    past.fairness.length > 0 && section(t("Are the dice fair?"), past.fairness.flatMap(fairness));
  const content = page(
    t("History"),
    progress,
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
    await call("remove", { id });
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
