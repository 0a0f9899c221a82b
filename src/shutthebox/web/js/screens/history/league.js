/** The league of the people who play together, and the way to each one's own figures. */

import { button, h } from "../../dom.js";
import { copyButton } from "../../parts/clipboard.js";
import { choice, field, select } from "../../parts/fields.js";
import { dataTable, quiet, row, section } from "../../parts/layout.js";
import { labelled, t, tn } from "../../text.js";
import { figure, named, nameTag, signed } from "../../values.js";
import { openCareer } from "./career.js";

/** @import { Career, League, LeagueLine, Overview } from "../../host.js" */

const PERIODS = [t("Tonight"), t("This month"), t("All time")];
const DAWN = 6; // An evening runs on past midnight, until this hour.

/** @returns {[night: number, month: number]} When each began, in seconds since 1970. */
export function periodStarts(now = new Date()) {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const night = new Date(year, month, day - Number(now.getHours() < DAWN), DAWN);
  return [night.getTime() / 1000, new Date(year, month).getTime() / 1000];
}

export function league() {
  /** @type {number | undefined} Until one is chosen, it is the shortest that has any games. */
  let chosen;
  let rules = 0; // of those that have been played in it

  return (/** @type {Overview} */ { leagues, players }) => {
    const period = chosen ?? leagues.findIndex((each) => each.games > 0);
    const choose = (/** @type {number} */ other) => ([chosen, rules] = [other, 0]);
    const rivals = players.filter(hasRivals).map(careerButton);
    const careers = h(
      "div",
      { class: "no-print" },
      section(t("Players"), h("div", { class: "careers" }, rivals)),
    );
    if (period < 0) return careers;
    const shown = leagues[period];
    const titles = [...shown.rules.entries()];
    const figures = [
      h("h2", { class: "print-only" }, `${t("League")} · ${PERIODS[period]}`),
      choice(t("Period"), [...PERIODS.entries()], period, choose, "pills unnamed"),
      h(
        "div",
        { class: "slate league" },
        shown.games > 0 ? table(shown, rules) : h("p", {}, t("No games between people yet.")),
      ),
      titles.length > 1
        ? field(
            t("The average is of turns in"),
            select(titles, rules, (n) => (rules = n)),
          )
        : titles.length > 0 && quiet(averageOf(shown.rules[0])),
      titles.length > 1 && h("p", { class: "print-only" }, averageOf(shown.rules[rules])),
      shown.games > 0 && row(copyButton(t("Copy as text"), asText(shown, PERIODS[period], rules))),
    ];
    return [h("div", { class: "stack" }, figures), careers];
  };
}

/** @param {Career} career */
export function hasRivals({ games, alone }) {
  return games === 0 || games > alone;
}

/** @param {Career} career */
function careerButton(career) {
  const { name, wins, games: count } = career;
  const record = tn("won {wins} of {count} game", "won {wins} of {count} games", { wins, count });
  const words = [nameTag(name), " ", h("small", {}, record)];
  return button(words, () => openCareer(career), { key: name, class: "two-lines" });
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
    h(
      "span",
      {},
      ranked && h("small", { class: line.place === 1 && "first" }, line.place),
      nameTag(line.name),
    ),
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
