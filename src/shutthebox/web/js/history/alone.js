/** How the games played alone have gone. */

import { address } from "../addresses.js";
import { fill, h, linkButton } from "../dom.js";
import { lineChart } from "../parts/chart.js";
import { field, select } from "../parts/fields.js";
import { section } from "../parts/layout.js";
import { t, tn } from "../text.js";
import { figure, percent } from "../values.js";

/** @import { Alone } from "../host.js" */

/** @param {Alone[]} all */
export function aloneSection(all) {
  if (all.length === 0) return;
  const body = h("div", { class: "stack" }, findings(all[0]));
  const titles = [...all.map((each) => each.title).entries()];
  const rules = select(titles, 0, (n) => fill(body, findings(all[n])));
  const practise = linkButton(address.practice(), t("Practise your mistakes"));
  return section(t("On your own"), all.length > 1 && field(t("Game"), rules), body, practise);
}

/** @param {Alone} alone */
function findings({ title, games, turns, best, average, perfect, shuts, accuracy, size, trend }) {
  const figures = [
    [t("Best turn"), best, ""],
    [
      t("Average"),
      figure(average, 1, 1),
      perfect !== null && t("perfect: {score}", { score: figure(perfect, 1, 1) }),
    ],
    [t("Boxes shut"), shuts, tn("in {count} turn", "in {count} turns", { count: turns })],
    [t("Best moves"), accuracy === null ? "–" : percent(accuracy, 0), ""],
  ].map(([term, value, note]) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, value, h("small", {}, note))),
  );
  const count = tn("{count} game", "{count} games", { count: games });
  const chart = () =>
    lineChart({
      title: t("The share of best moves, game by game"),
      across: size > 1 ? t("From game") : t("Game number"),
      up: t("Best moves"),
      labels: trend.map((_, n) => String(n * size + 1)),
      series: [{ name: t("Your accuracy"), values: trend }],
      format: percent,
      top: 1,
    }).element;
  return [
    h("div", { class: "slate tally" }, h("p", {}, `${title} · ${count}`), h("dl", {}, figures)),
    trend.length > 1 && chart(),
  ];
}
