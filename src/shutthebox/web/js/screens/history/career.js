/** How one name has done against others. */

import { fetched } from "../../fetched.js";
import { lineChart } from "../../parts/chart.js";
import { openDialog } from "../../parts/dialog.js";
import { dataTable, quiet, tally } from "../../parts/layout.js";
import { called, t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { figure, nameTag, signed } from "../../values.js";

/** @import { Career, Trend } from "../../host.js" */

/** @param {Career} career */
export function openCareer({ name, shuts, streak, longest, chips, rules }) {
  const rivals = fetched(() => call("rivals", { name }));
  const scores = rules.map(({ title, games, best, average }) => [
    title,
    games,
    best ?? "–",
    average === null ? "–" : figure(average),
  ]);
  openDialog(called(name), () => {
    const meetings = (rivals() ?? []).map((e) => [nameTag(e.name), e.won, e.lost, e.level]);
    return [
      tally([
        [t("Boxes shut"), shuts],
        [t("Chips"), signed(chips)],
        [t("Wins in a row"), streak],
        [t("Best streak"), longest],
      ]),
      dataTable([t("Rules"), t("Games"), t("Best turn"), t("Average turn")], scores),
      meetings.length > 0 && dataTable([t("Against"), t("Won"), t("Lost"), t("Level")], meetings),
      rules.map((each) => each.trends.map((trend) => improvement(each.title, trend))),
    ];
  });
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
        "Mistakes cost {count} point a game ({title}).",
        "Mistakes cost {count} points a game ({title}).",
        values,
      ),
      expected_throws: tn(
        "Mistakes cost {count} roll a game ({title}).",
        "Mistakes cost {count} rolls a game ({title}).",
        values,
      ),
      round_chance: tn(
        "Mistakes cost {count} round in 100 ({title}).",
        "Mistakes cost {count} rounds in 100 ({title}).",
        values,
      ),
    }[measure] ??
    tn(
      "Mistakes cost {count} win in 100 games ({title}).",
      "Mistakes cost {count} wins in 100 games ({title}).",
      values,
    );
  const chart = () =>
    lineChart({
      title: t("The cost of choices, game by game"),
      across: t("From game"),
      up: t("Cost"),
      labels: points.map((_, n) => String(n * size + 1)),
      series: [
        { name: t("Cost of choices: lower is better"), values: points.map((e) => e * scale) },
      ],
      format: (each) => figure(each, 2),
    });
  return [quiet(cost), points.length > 1 && chart()];
}
