/** The league: one ranked table of the people who play together. */

import { h, redraw } from "../dom.js";
import { copyButton } from "../parts/clipboard.js";
import { field, pills, select } from "../parts/fields.js";
import { dataTable, section } from "../parts/layout.js";
import { labelled, t, tn } from "../text.js";
import { figure, named, nameTag, signed } from "../values.js";

/** @import { League, LeagueLine } from "../host.js" */

const PERIODS = [t("Tonight"), t("This month"), t("All time")];
const DAWN = 6; // An evening runs on past midnight, until this hour.

/** @returns {[night: number, month: number]} When each began, in seconds since 1970. */
export function periodStarts(now = new Date()) {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const night = new Date(year, month, day - Number(now.getHours() < DAWN), DAWN);
  return [night.getTime() / 1000, new Date(year, month).getTime() / 1000];
}

/** @param {League[]} leagues One for each period. It opens on the shortest that has any games. */
export function leagueSection(leagues) {
  let period = leagues.findIndex((league) => league.games > 0);
  let rules = 0;
  if (period < 0) return;
  const [slate, under] = [h("div", { class: "slate league" }), h("div")];
  const periods = pills(t("Period"), [...PERIODS.entries()], (chosen) => {
    [period, rules] = [chosen, 0];
    draw();
  });
  periods.element.querySelector("legend")?.classList.add("unseen");
  const copy = copyButton(t("Copy as text"), () => asText(leagues[period], PERIODS[period], rules));

  function draw() {
    const league = leagues[period];
    const choose = (/** @type {number} */ chosen) => {
      rules = chosen;
      draw();
    };
    periods.show(period);
    copy.hidden = league.games === 0;
    redraw(slate, [period, rules], () =>
      league.games > 0 ? table(league, rules) : h("p", {}, t("No games between people yet.")),
    );
    redraw(under, period, () =>
      league.rules.length > 1
        ? field(t("The average is of turns in"), select([...league.rules.entries()], rules, choose))
        : league.rules.length > 0 && h("p", { class: "quiet" }, averageOf(league.rules[0])),
    );
  }

  draw();
  return section(t("League"), periods.element, slate, under, h("div", { class: "row" }, copy));
}

/** @param {string} title */
function averageOf(title) {
  return t("The average is of turns in {title}.", { title });
}

/** @param {number | null | undefined} average */
function orDash(average) {
  return typeof average === "number" ? figure(average, 1, 1) : "–";
}

/**
 * @param {League} league
 * @param {number} rules
 */
function table({ lines }, rules) {
  const chips = lines.some((line) => line.chips !== 0);
  const heads = [t("Player"), t("Played"), t("Won"), t("Avg"), t("Shut")];
  const ranked = lines.some((line) => line.won > 0 || line.place > 1);
  const rows = lines.map((line) => [
    h("span", {}, ranked && h("small", {}, line.place), nameTag(line.name)),
    line.played,
    line.won,
    orDash(line.averages[rules]),
    line.shuts,
    ...(chips ? [signed(line.chips)] : []),
  ]);
  return dataTable(chips ? [...heads, t("Chips")] : heads, rows);
}

/**
 * A line for each, since a chat would not keep columns straight.
 * @param {League} league
 * @param {string} period
 * @param {number} rules
 */
function asText({ games, lines, rules: titles }, period, rules) {
  const line = (/** @type {LeagueLine} */ { place, name, played, won, averages, shuts, chips }) => {
    const parts = [
      t("won {wins} of {games}", { wins: won, games: played }),
      typeof averages[rules] === "number" &&
        t("average {score}", { score: orDash(averages[rules]) }),
      shuts > 0 && tn("{count} box shut", "{count} boxes shut", { count: shuts }),
      chips !== 0 && tn("{chips} chip", "{chips} chips", { count: chips, chips: signed(chips) }),
    ];
    return labelled(`${place}. ${named(name)}`, parts.filter(Boolean).join(" · ")).join("");
  };
  const count = tn("{count} game", "{count} games", { count: games });
  const footnote = titles.length > 0 ? [averageOf(titles[rules])] : [];
  return [`Shut the Box · ${period} · ${count}`, ...lines.map(line), ...footnote].join("\n");
}
