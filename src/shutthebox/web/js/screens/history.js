/** This device's past games, and how each name has done in them. */

import { once, request } from "../api.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { barChart, lineChart } from "../parts/chart.js";
import { iconButton } from "../parts/icons.js";
import { dataTable, entry, page, section } from "../parts/page.js";
import { counted, figure, listed, signed, when } from "../words.js";

/** @import { Visit } from "../types.js" */

/**
 * @typedef {{ id: string, played: number, rules: string, ending: string, names: string[] }} PastGame
 * @typedef {{ measure: string, average: number, size: number, points: number[] }} Trend
 * @typedef {{ rules: string, games: number, best: number | null, average: number | null, trends: Trend[] }} UnderRules
 * @typedef {{ dice: string, rows: [number, number, number][], words: string }} Fairness
 *
 * @typedef {object} Career
 * @property {string} name
 * @property {number} games
 * @property {number} wins
 * @property {number} shuts
 * @property {number} chips
 * @property {number} streak
 * @property {number} longest
 * @property {UnderRules[]} rules
 * @property {{ name: string, won: number, lost: number, level: number }[]} rivals
 */

/** @param {Visit} visit */
export async function open({ show }) {
  /** @type {{ page: number, pages: number, games: PastGame[], players: Career[], fairness: Fairness[] }} */
  const past = await request(`/page/history${location.search}`);
  if (past.games.length === 0) {
    const none = h(
      "p",
      { class: "lead" },
      "No finished games on this device yet. ",
      h("a", { href: "/new" }, "Start one"),
      ".",
    );
    return show("History", page("History", none));
  }
  const turn = (/** @type {number} */ to, /** @type {string} */ words) =>
    to >= 1 && to <= past.pages && h("a", { class: "button", href: `/history?page=${to}` }, words);
  const games = section(
    "Past games",
    h("ul", { class: "list" }, past.games.map(gameRow)),
    past.pages > 1 &&
      h(
        "p",
        { class: "row" },
        turn(past.page - 1, "Newer"),
        `Page ${past.page} of ${past.pages}`,
        turn(past.page + 1, "Older"),
      ),
    h("a", { class: "button", href: "/page/history.csv", download: true }, "Export as CSV"),
  );
  const players = section("Players", h("div", {}, past.players.map(career)));
  const dice =
    past.fairness.length > 0 && section("Are the dice fair?", past.fairness.flatMap(fairness));
  const content = page(
    "History",
    h("div", { class: "columns" }, games, h("div", { class: "stack roomy" }, players, dice)),
  );
  content.classList.add("wide");
  show("History", content);
}

/** @param {PastGame} game */
function gameRow({ id, played, rules, ending, names }) {
  const remove = once(async () => {
    if (!confirm("Remove this game from your history and statistics?")) return;
    await request(`/page/tables/${id}/hide`, {});
    go(location.href, { replace: true });
  });
  const detail = [when(played), names.length > 1 && listed(names), rules]
    .filter(Boolean)
    .join(" · ");
  return h(
    "li",
    {},
    entry(`/t/${id}/review`, ending, detail),
    iconButton("close", "Remove this game", remove),
  );
}

/**
 * @param {Career} player
 * @param {number} rank
 */
function career(player, rank) {
  const record = h(
    "span",
    { class: "quiet" },
    ` ${counted(player.wins, "win")} in ${counted(player.games, "game")}`,
  );
  const element = h(
    "details",
    { open: rank === 0 },
    h("summary", {}, h("strong", {}, h("bdi", {}, player.name)), record),
  );
  element.addEventListener("toggle", () => element.append(careerFigures(player)), { once: true });
  return element;
}

/** @param {Career} player */
function careerFigures({ shuts, streak, longest, chips, rules, rivals }) {
  const figures = Object.entries({
    "Boxes shut": shuts,
    "Wins in a row": streak,
    "Best streak": longest,
    Chips: signed(chips),
  });
  const scores = rules.map((each) => [
    each.rules,
    each.games,
    each.best ?? "–",
    each.average === null ? "–" : figure(each.average),
  ]);
  const meetings = rivals.map(({ name, won, lost, level }) => [
    h("bdi", {}, name),
    won,
    lost,
    level,
  ]);
  return h(
    "div",
    { class: "stack" },
    h(
      "dl",
      { class: "figures" },
      figures.map(([term, value]) =>
        h("div", {}, h("dt", { class: "quiet" }, term), h("dd", {}, value)),
      ),
    ),
    dataTable(["Rules", "Games", "Best turn", "Average turn"], scores),
    meetings.length > 0 && dataTable(["Against", "Won", "Lost", "Level"], meetings),
    rules.flatMap((each) => each.trends.flatMap((trend) => improvement(each.rules, trend))),
  );
}

/**
 * @param {string} rules
 * @param {Trend} trend
 */
function improvement(rules, { measure, average, size, points }) {
  const [scale, unit] = measure === "expected_score" ? [1, "of score"] : [100, "of chance"];
  const words = h(
    "p",
    { class: "quiet" },
    `Choices cost ${figure(average * scale, 2)} points ${unit} a game (${rules}).`,
  );
  if (points.length < 2) return [words];
  const series = [
    { name: "Cost of choices: lower is better", values: points.map((cost) => cost * scale) },
  ];
  const labels = points.map((_, n) => String(n * size + 1));
  const format = (/** @type {number} */ cost) => figure(cost, 2);
  return [
    words,
    lineChart({
      title: "The cost of choices, game by game",
      across: "From game",
      labels,
      series,
      format,
    }).element,
  ];
}

/** @param {Fairness} dice */
function fairness({ dice, rows, words }) {
  const series = ["Seen", "Expected"].map((name, n) => ({
    name,
    values: rows.map((row) => row[n + 1]),
  }));
  const labels = rows.map(([total]) => String(total));
  return [
    h("p", {}, h("strong", {}, dice === "app" ? "The app's dice. " : "Your own dice. "), words),
    barChart({
      title: "Throws of two dice, seen and expected",
      across: "Throw",
      labels,
      series,
      format: figure,
    }),
  ];
}
