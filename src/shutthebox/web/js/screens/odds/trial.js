/** Turns that are played out from a position, beside its exact figures. */

import { button, h } from "../../dom.js";
import { barChart } from "../../parts/chart.js";
import { select } from "../../parts/fields.js";
import { dataTable, row } from "../../parts/layout.js";
import { STRATEGIES } from "../../parts/strategies.js";
import { redraw } from "../../render.js";
import { labelled, t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { figure, percent, sum } from "../../values.js";

/** @import { Query } from "../../addresses.js" */
/** @import { Batch, Requests, Trial } from "../../host.js" */
/** @typedef {{ strategy: string, played: Batch[], finished: number, exact?: Trial }} Run */

const BETWEEN_BATCHES = 110; // milliseconds

/** @param {Query} query The position to play from. */
export function trial(query) {
  /** @type {Run} */
  let run;
  const startAgain = (/** @type {string} */ strategy) =>
    (run = { strategy, played: [], finished: 0 });
  startAgain("optimal");

  /** @param {number} turns */
  async function play(turns) {
    const own = run;
    const fields = /** @type {Requests["trial"][0]} */ ({ query, strategy: own.strategy, turns });
    own.exact = await call("trial", fields);
    for (const batch of own.exact.batches) {
      own.played.push(batch);
      redraw();
      await new Promise((wake) => setTimeout(wake, BETWEEN_BATCHES));
    }
    own.finished += turns;
  }

  return () => {
    const { strategy, played, finished: count, exact } = run;
    const status = count
      ? tn("{count} turn played.", "{count} turns played.", { count })
      : t("Play some turns from here, and see how near they come to the exact odds.");
    return h(
      "section",
      { class: ["stack trial", !exact && "no-print"] },
      h("h2", {}, t("Try it")),
      row(
        [10, 100, 10_000].map((turns) =>
          button(t("Play {count}", { count: figure(turns) }), () => play(turns)),
        ),
        select(Object.entries(STRATEGIES), strategy, startAgain, { "aria-label": t("Strategy") }),
        button(t("Start again"), () => startAgain(strategy)),
      ),
      h("p", { class: "print-only" }, labelled(t("Strategy"), STRATEGIES[strategy])),
      h("p", { "aria-live": "polite" }, status),
      exact && played.length > 0 && compared(exact, played),
    );
  };
}

/**
 * @param {Trial} exact
 * @param {Batch[]} played
 */
function compared({ bands, shut_chance, expected_score }, played) {
  const counts = bands.map((_, n) => sum(played.map((each) => each.counts[n])));
  const count = sum(counts);
  const shuts = played.map((each) => each.shuts);
  const points = played.map((each) => each.points);
  const name = tn("{count} turn", "{count} turns", { count });
  const chart = barChart({
    title: t("The share of turns with each score"),
    across: t("Score"),
    up: t("Share of turns"),
    labels: bands.map(([label]) => label),
    series: [
      { name, values: counts.map((seen) => seen / count) },
      { name: t("Exact"), values: bands.map(([, chance]) => chance) },
    ],
    format: percent,
    overlaid: true,
  });
  const rows = [
    [name, percent(sum(shuts) / count), figure(sum(points) / count, 2, 2)],
    [t("Exact"), percent(shut_chance), figure(expected_score, 2, 2)],
  ];
  return [chart, dataTable([t("Played by"), t("Boxes shut"), t("Average score")], rows)];
}
