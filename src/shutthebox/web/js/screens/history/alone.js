/** How the games played alone have gone. */

import { lineChart } from "../../parts/chart.js";
import { field, select } from "../../parts/fields.js";
import { quiet, row, tally } from "../../parts/layout.js";
import { exportButton } from "../../parts/spreadsheet.js";
import { t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { figure, percent } from "../../values.js";

/** @import { Alone } from "../../host.js" */

export function aloneFigures() {
  let chosen = 0; // of the sets of rules that have been played

  return (/** @type {Alone[]} */ all, /** @type {Promise<void>} */ judged) => {
    const rows = () => judged.then(() => call("spreadsheet", { group: "alone" }));
    const titles = [...all.map((each) => each.title).entries()];
    return [
      all.length > 1 &&
        field(
          t("Rules"),
          select(titles, chosen, (n) => (chosen = n)),
        ),
      findings(all[chosen] ?? all[0]),
      row(exportButton("shutthebox-alone.csv", rows)),
    ];
  };
}

/** @param {Alone} alone */
function findings({ title, games, turns, best, average, perfect, shuts, accuracy, size, trend }) {
  const par = perfect !== null && t("perfect: {score}", { score: figure(perfect, 1, 1) });
  const chart = () =>
    lineChart({
      title: t("The share of your choices that were the best, game by game"),
      across: size > 1 ? t("From game") : t("Game number"),
      up: t("Best choices"),
      labels: trend.map((_, n) => String(n * size + 1)),
      series: [{ name: t("How often you chose best"), values: trend }],
      format: percent,
      top: 1,
    });
  return [
    quiet(`${title} · ${tn("{count} game", "{count} games", { count: games })}`),
    tally([
      [t("Best turn"), best],
      [t("Average"), figure(average, 1, 1), par],
      [t("Boxes shut"), shuts, tn("in {count} turn", "in {count} turns", { count: turns })],
      [t("Best choices"), accuracy === null ? "–" : percent(accuracy, 0)],
    ]),
    trend.length > 1 && chart(),
  ];
}
