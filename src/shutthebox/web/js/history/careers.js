/** How each name has done against others. */

import { h } from "../dom.js";
import { lineChart } from "../parts/chart.js";
import { dataTable } from "../parts/layout.js";
import { complain } from "../refusal.js";
import { t, tn } from "../text.js";
import { call } from "../transport.js";
import { figure, nameTag, signed } from "../values.js";

/** @import { Career, Rival, Trend } from "../host.js" */

/**
 * @param {Career} player
 * @param {number} rank
 */
export function career(player, rank) {
  const record = h(
    "span",
    { class: "quiet" },
    " ",
    tn("won {wins} of {count} game", "won {wins} of {count} games", {
      wins: player.wins,
      count: player.games,
    }),
  );
  const element = h(
    "details",
    { open: rank === 0, class: "panel" },
    h("summary", {}, h("strong", {}, nameTag(player.name)), record),
  );
  const unfold = async () => {
    const rivals = await call("rivals", { name: player.name }).catch(complain);
    element.append(careerFigures(player, rivals ?? []));
  };
  element.addEventListener("toggle", unfold, { once: true });
  return element;
}

/**
 * @param {Career} player
 * @param {Rival[]} rivals
 */
function careerFigures({ shuts, streak, longest, chips, rules }, rivals) {
  const figures = [
    [t("Boxes shut"), shuts],
    [t("Wins in a row"), streak],
    [t("Best streak"), longest],
    [t("Chips"), signed(chips)],
  ];
  const scores = rules.map((each) => [
    each.title,
    each.games,
    each.best ?? "–",
    each.average === null ? "–" : figure(each.average),
  ]);
  const meetings = rivals.map(({ name, won, lost, level }) => [nameTag(name), won, lost, level]);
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
    dataTable([t("Rules"), t("Games"), t("Best turn"), t("Average turn")], scores),
    meetings.length > 0 && dataTable([t("Against"), t("Won"), t("Lost"), t("Level")], meetings),
    rules.flatMap((each) => each.trends.flatMap((trend) => improvement(each.title, trend))),
  );
}

/**
 * @param {string} title
 * @param {Trend} trend
 */
function improvement(title, { measure, average, size, points }) {
  const scale = measure.endsWith("_chance") ? 100 : 1;
  const values = { count: Number((average * scale).toFixed(2)), title };
  const cost =
    {
      expected_score: tn(
        "Choices cost {count} point of score a game ({title}).",
        "Choices cost {count} points of score a game ({title}).",
        values,
      ),
      expected_throws: tn(
        "Choices cost {count} throw a game ({title}).",
        "Choices cost {count} throws a game ({title}).",
        values,
      ),
    }[measure] ??
    tn(
      "Choices cost {count} point of chance a game ({title}).",
      "Choices cost {count} points of chance a game ({title}).",
      values,
    );
  const words = h("p", { class: "quiet" }, cost);
  if (points.length < 2) return [words];
  const series = [
    { name: t("Cost of choices: lower is better"), values: points.map((cost) => cost * scale) },
  ];
  const labels = points.map((_, n) => String(n * size + 1));
  const format = (/** @type {number} */ cost) => figure(cost, 2);
  return [
    words,
    lineChart({
      title: t("The cost of choices, game by game"),
      across: t("From game"),
      up: t("Cost"),
      labels,
      series,
      format,
    }).element,
  ];
}
