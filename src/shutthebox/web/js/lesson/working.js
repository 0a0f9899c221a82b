/** Odds shows its working: the 36 throws, and turns played out beside the exact figures. */

import { button, fill, h } from "../dom.js";
import { barChart } from "../parts/chart.js";
import { FACES, face } from "../parts/dice.js";
import { select } from "../parts/fields.js";
import { dataTable, section } from "../parts/layout.js";
import { once } from "../refusal.js";
import { locale, t, tn } from "../text.js";
import { call } from "../transport.js";
import { figure, percent, sum } from "../values.js";
import { STRATEGIES } from "./strategies.js";

/** @import { Query } from "../addresses.js" */

/** @import { Batch, Playable, Requests, Trial } from "../host.js" */

const BETWEEN_BATCHES = 110; // milliseconds

/** @param {Playable} playable */
export function throwGrid({ grid, fraction }) {
  const two = grid.length > 1;
  const die = (/** @type {string} */ scope) => (/** @type {number} */ value) =>
    h("th", { scope }, face(value), h("span", { class: "unseen" }, value));
  const cell = (/** @type {boolean} */ fits, /** @type {number} */ total) =>
    h(
      "td",
      { class: fits ? "fits" : "stuck" },
      total,
      h("span", { class: "unseen" }, ` ${fits ? t("playable") : t("stuck")}`),
    );
  const rows = grid.map((row, n) =>
    h(
      "tr",
      {},
      two ? die("row")(n + 1) : h("td"),
      row.map((fits, m) => cell(fits, m + 1 + (two ? n + 1 : 0))),
    ),
  );
  const [count, all] = [grid.flat().filter(Boolean).length, grid.flat().length];
  const words = two
    ? t("Two dice: {count} of {all} can be played.", { count, all })
    : t("One die: {count} of {all} can be played.", { count, all });
  const equation = [...new Set([`${count}/${all}`, fraction, percent(count / all)])].join(" = ");
  const table = h("table", {}, h("tr", {}, h("td"), FACES.map(die("col"))), rows);
  const key = count < all && h("p", {}, t("Crossed out means stuck."));
  return h(
    "div",
    { class: "slate throws" },
    table,
    h("p", {}, words),
    h("p", { class: "caption" }, equation),
    key,
  );
}

/** @param {Query} query The position to play from. */
export function trial(query) {
  const [status, findings] = [h("p", { "aria-live": "polite" }), h("div", { class: "stack" })];
  let strategy = "optimal";
  /** @type {Batch[]} */
  let played = [];

  const clear = (/** @type {string} */ chosen) => {
    [strategy, played] = [chosen, []];
    fill(status, t("Play some turns from here, and see how near they come to the exact odds."));
    fill(findings);
  };
  /** @param {number} turns */
  async function play(turns) {
    const into = played;
    const answer = await call(
      "trial",
      /** @type {Requests["trial"][0]} */ ({ query, strategy, turns }),
    );
    for (const batch of answer.batches) {
      if (into !== played) return;
      played.push(batch);
      fill(findings, compared(answer, played));
      await new Promise((wake) => setTimeout(wake, BETWEEN_BATCHES));
    }
    const count = sum(into.flatMap((each) => each.counts));
    if (into === played)
      fill(status, tn("{count} turn played.", "{count} turns played.", { count }));
  }

  const who = select(Object.entries(STRATEGIES), strategy, clear);
  who.setAttribute("aria-label", t("Strategy"));
  const buttons = [10, 100, 10_000].map((turns) =>
    button(
      t("Play {count}", { count: turns.toLocaleString(locale()) }),
      once(() => play(turns)),
    ),
  );
  clear(strategy);
  const controls = h(
    "div",
    { class: "row" },
    buttons,
    who,
    button(t("Start again"), () => clear(strategy)),
  );
  const element = section(t("Try it"), controls, status, findings);
  element.classList.add("trial");
  return element;
}

/**
 * @param {Trial} exact
 * @param {Batch[]} played
 */
function compared({ bands, shut_chance, expected_score }, played) {
  const counts = bands.map((_, n) => sum(played.map((each) => each.counts[n])));
  const count = sum(counts);
  const [shuts, points] = [played.map((each) => each.shuts), played.map((each) => each.points)];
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
