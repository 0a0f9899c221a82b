/** A position's exact figures, and which of the 36 throws can be played from it. */

import { h } from "../../dom.js";
import { barChart } from "../../parts/chart.js";
import { FACES, face } from "../../parts/dice.js";
import { dataTable, section } from "../../parts/layout.js";
import { markedChoice } from "../../parts/puzzle.js";
import { STRATEGIES } from "../../parts/strategies.js";
import { t } from "../../text.js";
import { figure, percent } from "../../values.js";

/** @import { Explored as Position, Playable } from "../../host.js" */

/** @param {Position} position */
export function findings({ flips, strategies, bands, goal }) {
  const cells = (/** @type {{ shut_chance: number, expected_score: number }} */ each) => [
    percent(each.shut_chance, 2),
    figure(each.expected_score, 2, 2),
  ];
  const heads = [t("Chance to shut this turn"), t("Expected score")];
  const ranked = flips.map((each, rank) => [
    markedChoice(each.flip.join(" + "), rank === 0),
    ...cells(each),
  ]);
  const compared = strategies.map((each) => {
    const takes =
      each.picks.length === 1 && flips.length > 1 ? ` (${each.picks[0].join("+")})` : "";
    const perfect = goal === "shut" ? t("Perfect for shutting") : t("Perfect for score");
    return [(each.name === "optimal" ? perfect : STRATEGIES[each.name]) + takes, ...cells(each)];
  });
  const chart = barChart({
    title: t("The chance of each score"),
    across: t("Score"),
    up: t("Chance"),
    labels: bands.map(([label]) => label),
    series: strategies.map(({ name }, n) => ({
      name: STRATEGIES[name],
      values: bands.map(([, chances]) => chances[n]),
    })),
    format: percent,
  });
  return [
    h(
      "div",
      { class: "slate stack" },
      ranked.length > 0 && dataTable([t("Choice"), ...heads], ranked),
      dataTable([t("Strategy"), ...heads], compared),
    ),
    section(t("How the turn ends"), chart),
  ];
}

/** @param {Position} position */
export function playableThrows({ playable }) {
  return playable.length > 0 && section(t("Which rolls can be played?"), playable.map(throwGrid));
}

/** @param {Playable} playable */
function throwGrid({ grid, fraction }) {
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
  const count = grid.flat().filter(Boolean).length;
  const all = grid.flat().length;
  const words = two
    ? t("Two dice: {count} of {all} can be played.", { count, all })
    : t("One die: {count} of {all} can be played.", { count, all });
  const equation = [...new Set([`${count}/${all}`, fraction, percent(count / all)])].join(" = ");
  return h(
    "div",
    { class: "slate throws" },
    h("table", {}, h("tr", {}, h("td"), FACES.map(die("col"))), rows),
    h("p", {}, words),
    h("p", { class: "caption" }, equation),
    count < all && h("p", {}, t("Crossed out means stuck.")),
  );
}
