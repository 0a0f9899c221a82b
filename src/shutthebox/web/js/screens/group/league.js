/** A league's table, in chalk, and as text to send. */

import { h } from "../../dom.js";
import { field, select } from "../../parts/fields.js";
import { dataTable, quiet } from "../../parts/layout.js";
import { labelled, t, tn } from "../../text.js";
import { figure, named, nameTag, signed } from "../../values.js";

/** @import { ShownLeague as League, ShownLine as LeagueLine } from "../../host.js" */

/** Makes a league's table. Averages never mix rules, so the reader chooses which rules to see. */
export function leagueTable() {
  let chosen = "";
  const rulesIn = (/** @type {League} */ league) => Math.max(0, league.rules.indexOf(chosen));

  /** @param {League} league */
  function draw(league) {
    const titles = [...league.rules.entries()];
    const rules = rulesIn(league);
    const choose = (/** @type {number} */ other) => (chosen = league.rules[other]);
    return [
      h(
        "div",
        { class: "slate league" },
        league.games > 0 ? table(league, rules) : h("p", {}, t("No games yet.")),
      ),
      titles.length > 1
        ? field(t("The average is of turns in"), select(titles, rules, choose))
        : titles.length > 0 && quiet(averageOf(league.rules[0])),
      titles.length > 1 && h("p", { class: "print-only" }, averageOf(league.rules[rules])),
    ];
  }

  /**
   * @param {League} league
   * @param {string} heading
   */
  const text = (league, heading) => asText(league, heading, rulesIn(league));
  return { draw, text };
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
 * Writes a league with a line for each player, since a chat would not keep columns straight.
 * @param {League} league
 * @param {string} heading
 * @param {number} rules
 */
function asText({ games, lines, rules: titles }, heading, rules) {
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
  return [`Shut the Box · ${heading} · ${count}`, ...lines.map(line), ...footnote].join("\n");
}
