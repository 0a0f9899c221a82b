/** What a whole table threw and scored, beside what was to be expected. */

import { h } from "../dom.js";
import { barChart } from "../parts/chart.js";
import { dataTable, printButton, section } from "../parts/layout.js";
import { exportButton } from "../parts/spreadsheet.js";
import { throwsChart } from "../parts/throws.js";
import { t, tn } from "../text.js";
import { dayOf, figure, nameTag, percent, sum } from "../values.js";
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
      tn("{count} throw of two dice", "{count} throws of two dice", { count }),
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

/**
 * While the ranking is hidden, what goes by name is folded away: this may be on the projector.
 * @param {boolean} ranking
 * @param {HTMLElement[]} parts
 */
export function byName(ranking, ...parts) {
  const title = h("summary", {}, h("strong", {}, t("Players")));
  return h(
    "details",
    { class: "by-name", open: ranking },
    title,
    h("div", { class: "stack roomy" }, parts),
  );
}

/** @param {Results} results */
export function pupilTable({ pupils }) {
  const rows = pupils.map(({ name, turns, total, average, best, shuts }) => [
    nameTag(name),
    turns,
    total ?? "–",
    average === null ? "–" : figure(average, 1, 1),
    best ?? "–",
    shuts,
  ]);
  const heads = [t("Name"), t("Turns"), t("Total"), t("Avg"), t("Best"), t("Shut")];
  return h("div", { class: "slate league" }, dataTable(heads, rows));
}

/** @param {() => Results} latest */
export function keepButtons(latest) {
  const save = exportButton(`shutthebox-class-${dayOf()}.csv`, () => latest().spreadsheet);
  return h("div", { class: "row" }, save, printButton());
}
