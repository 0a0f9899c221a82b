/** What a whole table threw and scored, beside what was to be expected. */

import { t, tn } from "../text.js";
import { figure, percent, sum } from "../values.js";
import { barChart, throwsChart } from "./chart.js";
import { dataTable, section } from "./layout.js";
import { STRATEGIES } from "./strategies.js";

/** @import { Results } from "../host.js" */

/** @param {Results} results */
export function classFigures({ throws, turns, players, bands }) {
  const count = sum(throws.map(([, seen]) => seen));
  const nameOf = (/** @type {{ name: string }} */ { name }) => STRATEGIES[name] ?? t("All of you");
  const compared = players.map((each) => [
    nameOf(each),
    figure(each.expected_score, 1, 1),
    percent(each.shut_chance),
  ]);
  const scores = () =>
    barChart({
      title: t("The share of turns with each score"),
      across: t("Score"),
      up: t("Share of turns"),
      labels: bands.map(([label]) => label),
      series: players.map((each, n) => ({
        name: nameOf(each),
        values: bands.map(([, shares]) => shares[n]),
      })),
      format: percent,
    });
  return [
    section(
      tn("{count} roll of two dice", "{count} rolls of two dice", { count }),
      throwsChart(throws),
    ),
    turns > 0 &&
      section(
        tn("{count} turn", "{count} turns", { count: turns }),
        dataTable([t("Played by"), t("Average score"), t("Boxes shut")], compared),
        scores(),
      ),
  ];
}
