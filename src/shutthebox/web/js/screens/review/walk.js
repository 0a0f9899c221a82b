/** A review's verdicts, its game to step through, and its mistakes. */

import { address } from "../../addresses.js";
import { button, h, linkButton } from "../../dom.js";
import { boxPicture } from "../../parts/box.js";
import { lineChart, STYLES } from "../../parts/chart.js";
import { openDialog } from "../../parts/dialog.js";
import { field, select } from "../../parts/fields.js";
import { iconButton } from "../../parts/icons.js";
import { dataTable, folded, quiet, row, section } from "../../parts/layout.js";
import { askPuzzle, markedChoice } from "../../parts/puzzle.js";
import { called, labelled, t, tn } from "../../text.js";
import { figure, named, percent, sum } from "../../values.js";

/** @import { Report, ShownMistake } from "../../host.js" */

/**
 * Makes a review that can be stepped through. It opens at the worst mistake.
 * @param {Report} report
 */
export function walkThrough(report) {
  const { players, moments, course, mistakes, tiles, label } = report;
  const format = report.chances ? percent : figure;
  const crowded = players.length > STYLES;
  const pointOf = (/** @type {ShownMistake} */ { action }) =>
    moments.findIndex((each) => each.action === action);
  /** @type {Set<ShownMistake>} The mistakes whose answers may be shown. */
  const answered = new Set();
  const said = (/** @type {ShownMistake} */ each) =>
    answered.has(each) ? each.words : each.question;
  let point = mistakes.length > 0 ? pointOf(mistakes[0]) : moments.length - 1;
  let followed = 0; // the seat to chart, if there are too many to tell apart

  const inSight = (/** @type {number} */ seat) => !crowded || seat === followed;
  const pick = (/** @type {number} */ to) =>
    (point = Math.max(0, Math.min(moments.length - 1, to)));
  const step = (/** @type {number} */ by) => pick(point + by);

  function moment() {
    const { action, open, dice, words } = moments[point];
    const mistake = mistakes.find((each) => each.action === action);
    const slider = h("input", {
      type: "range",
      min: 0,
      max: moments.length - 1,
      value: point,
      "aria-label": t("Moment of the game"),
      oninput: ({ target }) => pick(target.valueAsNumber),
    });
    const prospects = players
      .map(({ name }, seat) => [
        players.length > 1 ? named(name) : label,
        format(course[point][seat]),
      ])
      .filter((_, seat) => inSight(seat))
      .map(([name, value]) => labelled(name, value).join(""));
    // A mistake is shown as it was to be decided, before its tiles went down.
    const decided = mistake && { open: mistake.odds.open, dice: mistake.dice };
    const hinted = mistake && answered.has(mistake) ? mistake.best : [];
    return h(
      "div",
      { class: "stack moment" },
      row(
        iconButton("back", t("Earlier"), () => step(-1)),
        slider,
        iconButton("forward", t("Later"), () => step(1)),
      ),
      boxPicture({ tiles, open, dice, hinted, ...decided }),
      h(
        "div",
        { "aria-live": "polite" },
        h("p", {}, mistake ? said(mistake) : words),
        quiet(prospects.join(" · ")),
      ),
      mistake && row(choices(mistake)),
    );
  }

  /** @param {ShownMistake} mistake */
  function choices(mistake) {
    const reveal = () => void answered.add(mistake);
    // "See the odds" takes the place of "Show the answer", and so keeps the focus.
    if (answered.has(mistake))
      return [undefined, button(t("See the odds"), () => showOdds(report, mistake))];
    const tryAgain = () => openDialog(t("Try again"), askPuzzle(mistake.puzzle, reveal));
    return [button(t("Try again"), tryAgain), button(t("Show the answer"), reveal)];
  }

  function chart() {
    const series = players.map(({ name }, seat) => ({
      name: called(name),
      values: course.map((all) => all[seat]),
      faint: !inSight(seat),
    }));
    /** @type {[number, number][]} */
    const marks = mistakes
      .filter(({ seat }) => inSight(seat))
      .map((each) => [pointOf(each), each.seat]);
    const names = [...series.map(({ name }) => name).entries()];
    const figures = {
      title: t("{measure}, through the game", { measure: label }),
      across: t("Steps of the game"),
      up: label,
      labels: moments.map(({ action }) => String(action)),
      series,
      format,
      top: report.chances ? 1 : undefined,
    };
    return section(
      t("Through the game"),
      crowded &&
        field(
          t("Follow"),
          select(names, followed, (seat) => (followed = seat)),
        ),
      lineChart(figures, { marks, picked: point, onPick: pick }),
    );
  }

  /** @param {ShownMistake} mistake */
  function slip(mistake) {
    const show = () => {
      pick(pointOf(mistake));
      document.querySelector(".moment")?.scrollIntoView({ block: "nearest" });
    };
    return h("li", {}, h("p", {}, said(mistake)), button(t("Show"), show));
  }

  function draw() {
    const count = sum(players.map((each) => each.more_mistakes));
    const gists = players.map(({ gist }) => h("p", { class: "verdict" }, gist));
    const figures = [players.map(({ words }) => h("p", {}, words)), quiet(report.basis)];
    return [
      h(
        "div",
        { class: "slate stack verdicts" },
        gists,
        quiet(report.ending),
        folded(t("In figures"), "", figures),
      ),
      h("div", { class: "columns" }, moment(), chart()),
      section(
        t("Mistakes, worst first"),
        mistakes.length > 0
          ? h("ol", { class: "list slips panel" }, mistakes.map(slip))
          : h("p", {}, report.no_mistakes),
        count > 0 && quiet(tn("And {count} smaller one.", "And {count} smaller ones.", { count })),
      ),
    ];
  }

  return { draw, step };
}

/**
 * @param {Report} report
 * @param {ShownMistake} mistake
 */
function showOdds({ tiles }, { dice, best, odds }) {
  const rows = odds.choices.map(({ words, value, played }, rank) => [
    markedChoice(words, rank === 0, played),
    odds.chances ? percent(value, 2) : figure(value, 2, 2),
  ]);
  openDialog(t("The odds"), () => [
    boxPicture({ tiles, open: odds.open, dice, hinted: best }),
    dataTable([t("Choice"), odds.label], rows),
    odds.explore && linkButton(address.odds(odds.explore), t("Explore this position")),
  ]);
}
