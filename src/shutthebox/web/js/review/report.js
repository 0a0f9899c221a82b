/** A review's verdicts, its game to step through, and its mistakes. */

import { address } from "../addresses.js";
import { button, fill, h, linkButton } from "../dom.js";
import { Box } from "../parts/box.js";
import { lineChart, STYLES } from "../parts/chart.js";
import { field, select } from "../parts/fields.js";
import { iconButton } from "../parts/icons.js";
import { dataTable, openDialog, section } from "../parts/layout.js";
import { puzzleElement } from "../practice/puzzle.js";
import { called, labelled, t, tn } from "../text.js";
import { figure, named, nameTag, percent } from "../values.js";

/** @import { Report, ShownMistake } from "../host.js" */

/**
 * @param {HTMLElement} body
 * @param {Report} report
 * @param {number} [at] The action to open at. Otherwise it is the worst mistake.
 * @returns {(by: number) => void} Steps through the game.
 */
export function draw(body, report, at) {
  const { players, moments, course, mistakes } = report;
  const format = report.chances ? percent : figure;
  const pointOf = (/** @type {number} */ action) =>
    moments.findIndex((each) => each.action === action);
  const more = players.reduce((sum, each) => sum + each.more_mistakes, 0);
  const box = new Box();
  const words = h("p", { class: "moment", "aria-live": "polite" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: moments.length - 1,
    value: 0,
    "aria-label": t("Moment of the game"),
  });
  const plot = h("div");
  const crowded = players.length > STYLES;
  /** @type {Set<ShownMistake>} Those whose answer has been tried for, or asked for. */
  const answered = new Set(mistakes.filter((each) => !each.puzzle));
  const said = (/** @type {ShownMistake} */ each) =>
    answered.has(each) ? each.words : each.question;
  const slips = h("ol", { class: "list slips panel" });
  const tries = h("div", { class: "row tries" });
  let followed = 0;
  let chart = drawChart();

  function drawChart() {
    const series = players.map(({ name }, seat) => ({
      name: called(name),
      values: course.map((all) => all[seat]),
      faint: crowded && seat !== followed,
    }));
    const marks = mistakes
      .filter(({ seat }) => !series[seat].faint)
      .map(({ action, seat }) => /** @type {[number, number]} */ ([pointOf(action), seat]));
    const labels = moments.map(({ action }) => String(action));
    const top = report.chances ? 1 : undefined;
    const made = lineChart(
      {
        title: t("{measure}, through the game", { measure: report.label }),
        across: t("Throws and flips"),
        up: report.label,
        labels,
        series,
        format,
        top,
      },
      { marks, onPick: pick },
    );
    fill(plot, made.element);
    return made;
  }

  /** @param {number} wanted */
  function pick(wanted) {
    slider.value = String(wanted);
    const point = slider.valueAsNumber;
    const moment = moments[point];
    const mistake = mistakes.find(({ action }) => action === moment.action);
    const prospects = players.flatMap(({ name }, seat) =>
      crowded && seat !== followed
        ? []
        : labelled(
            players.length > 1 ? named(name) : report.label,
            format(course[point][seat]),
          ).join(""),
    );
    chart.pick(point);
    const hidden = mistake && !answered.has(mistake);
    box.show({ tiles: report.tiles, ...moment, hinted: hidden ? [] : mistake?.best });
    fill(tries, hidden && [tryAgain(mistake), button(t("Show the answer"), () => reveal(mistake))]);
    fill(
      words,
      mistake ? [who(report, mistake.seat), said(mistake)] : moment.words,
      h("br"),
      h("span", { class: "quiet" }, prospects.join(" · ")),
    );
  }

  const step = (/** @type {number} */ by) => pick(slider.valueAsNumber + by);
  slider.addEventListener("input", () => step(0));
  const follow = (/** @type {number} */ seat) => {
    followed = seat;
    chart = drawChart();
    step(0);
  };
  const stepper = h(
    "div",
    { class: "row" },
    iconButton("back", t("Earlier"), () => step(-1)),
    slider,
    iconButton("forward", t("Later"), () => step(1)),
  );
  const moment = h(
    "div",
    { class: "stack" },
    stepper,
    h("div", { class: "show-box" }, box.element),
    words,
    tries,
  );

  /** @param {ShownMistake} mistake */
  function reveal(mistake) {
    answered.add(mistake);
    fill(slips, mistakes.map(slip));
    pick(pointOf(mistake.action));
  }

  /** @param {ShownMistake} mistake */
  function tryAgain(mistake) {
    const { puzzle } = mistake;
    const ask = () =>
      puzzle &&
      openDialog(
        t("Try again"),
        puzzleElement(puzzle, () => reveal(mistake)),
      );
    return !answered.has(mistake) && button(t("Try again"), ask);
  }

  /** @param {ShownMistake} mistake */
  function slip(mistake) {
    const see = () => {
      reveal(mistake);
      moment.scrollIntoView({ block: "nearest" });
    };
    const odds = button(t("See the odds"), () => showOdds(report, mistake));
    return h(
      "li",
      {},
      h("p", {}, who(report, mistake.seat), said(mistake)),
      h("div", { class: "row" }, tryAgain(mistake), button(t("Show"), see), odds),
    );
  }

  const chooser =
    crowded &&
    field(
      t("Follow"),
      select(
        players.map(({ name }, seat) => [seat, called(name)]),
        0,
        follow,
      ),
    );
  fill(
    body,
    h(
      "div",
      { class: "slate stack verdicts" },
      report.only_scores
        ? h("p", { class: "lead" }, players[0].words)
        : players.map((player, seat) => h("p", { class: "lead" }, who(report, seat), player.words)),
      h("p", { class: "quiet" }, `${report.ending} ${report.basis}`),
    ),
    h("div", { class: "columns" }, moment, section(t("Through the game"), chooser, plot)),
    section(
      t("Mistakes, worst first"),
      mistakes.length > 0 ? slips : h("p", {}, report.no_mistakes),
      more > 0 &&
        h(
          "p",
          { class: "quiet" },
          tn("And {count} smaller one.", "And {count} smaller ones.", {
            count: more,
          }),
        ),
    ),
  );
  const first = mistakes.find(({ action }) => action === at) ?? mistakes[0];
  fill(slips, mistakes.map(slip));
  pick(first ? pointOf(first.action) : moments.length - 1);
  return step;
}

/**
 * @param {Report} report
 * @param {ShownMistake} mistake
 */
function showOdds({ tiles }, { dice, best, odds }) {
  const box = new Box();
  box.show({ tiles, open: odds.open, dice, hinted: best });
  const rows = odds.choices.map(({ words: choice, value, played }, rank) => [
    rank
      ? played
        ? t("{choice} · played", { choice })
        : choice
      : t("{choice} ★ best", { choice }),
    odds.chances ? percent(value, 2) : figure(value, 2, 2),
  ]);
  openDialog(
    t("The odds"),
    h("div", { class: "show-box" }, box.element),
    dataTable([t("Choice"), odds.label], rows),
    odds.explore && linkButton(address.odds(odds.explore), t("Explore this position")),
  );
}

/**
 * @param {Report} report
 * @param {number} seat
 */
function who({ players }, seat) {
  return players.length > 1 && h("strong", {}, labelled(nameTag(players[seat].name), ""));
}
