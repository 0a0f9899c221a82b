/** Charts. Everything is placed by percentages, so they fit a phone, a projector or paper. */

import { h } from "../dom.js";
import { locale, t } from "../text.js";
import { figure, percent } from "../values.js";
import { dataTable } from "./layout.js";

/** @import { Child, Listener } from "../dom.js" */

export const STYLES = 4; // series that can be told apart
const ROOM = { narrow: 220, wide: 440 }; // the pixels that each set of labels may count on

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} across What the labels are.
 * @property {string} up What the values are.
 * @property {string[]} labels
 * @property {{ name: string, values: number[], faint?: boolean }[]} series
 * @property {(value: number, decimals?: number) => string} format
 * @property {boolean} [overlaid] Its first bars stand inside the others, and not beside them.
 * @property {number} [top] The top of the scale.
 *
 * @typedef {(value: number) => number} Scale Gives a percentage of the plot's width or height.
 */

/** @type {Set<string>} The titles of the charts whose tables are unfolded. */
const tabulated = new Set();

/** @param {number} share */
const at = (share) => `${share.toFixed(2)}%`;

/** @param {Chart} chart */
export function barChart(chart) {
  const { y } = scale(chart);
  const pitch = 100 / chart.labels.length;
  const bar = (pitch * 0.8) / (chart.overlaid ? 1 : chart.series.length);
  const blocks = chart.series.map(({ values }, s) =>
    values.map((value, n) => {
      const inset = bar * (chart.overlaid && s === 0 ? 0.25 : 0.12);
      const x = pitch * (n + 0.1) + (chart.overlaid ? 0 : bar * s) + inset;
      const size = { width: at(bar - 2 * inset), height: at(100 - y(value)) };
      return h("rect", { class: `block series-${s}`, x: at(x), y: at(y(value)), ...size });
    }),
  );
  const swatch = h("rect", { class: "block", x: 6, y: 1, width: 14, height: 10 });
  return frame(chart, [blocks, ticks(chart.labels, (n) => pitch * (n + 0.5))], keys(chart, swatch));
}

/**
 * @param {Chart} chart
 * @param {{ marks?: [number, number][], picked?: number, onPick?: (point: number) => void }} extras
 *   Each mark is a point and a series.
 */
export function lineChart(chart, { marks = [], picked, onPick } = {}) {
  const { y } = scale(chart);
  const steps = Math.max(1, chart.labels.length - 1);
  const x = (/** @type {number} */ point) => (100 * point) / steps;
  const bold = chart.series.filter((each) => !each.faint);
  const traces = chart.series.map((each) =>
    h("polyline", {
      class: ["trace", each.faint ? "faint" : `series-${bold.indexOf(each)}`],
      points: each.values.map((value, n) => `${x(n).toFixed(2)},${y(value).toFixed(2)}`),
    }),
  );
  const slip = (/** @type {number | string} */ left, /** @type {number | string} */ top) =>
    h("svg", { x: left, y: top }, h("path", { class: "slip", d: "M0 6l-6-11h12z" }));
  const across = picked !== undefined && at(x(picked));
  const plotted = [
    h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, traces),
    marks.map(([n, s]) => slip(at(x(n)), at(y(chart.series[s].values[n])))),
    across && h("line", { class: "cursor", x1: across, x2: across, y2: "100%" }),
    ticks(chart.labels, x),
  ];
  const legend = [
    keys(chart, h("path", { class: "trace", d: "M1 6h24" })),
    marks.length > 0 &&
      h("span", {}, h("svg", { "aria-hidden": "true" }, slip(16, 5)), t("Mistake")),
  ];
  return frame(chart, plotted, legend, ({ clientX, target }) => {
    const { left, width } = target.closest(".plot").getBoundingClientRect();
    onPick?.(Math.round((steps * (clientX - left)) / width));
  });
}

/** @param {[total: number, seen: number, expected: number][]} throws */
export function throwsChart(throws) {
  return barChart({
    title: t("Rolls of two dice, seen and expected"),
    across: t("Total of the dice"),
    up: t("Times rolled"),
    labels: throws.map(([total]) => String(total)),
    series: [t("Seen"), t("Expected")].map((name, n) => ({
      name,
      values: throws.map((each) => each[n + 1]),
    })),
    format: figure,
  });
}

/**
 * Draws the board, the scale, the legend, and the same figures as a table.
 * @param {Chart} chart
 * @param {Child} plotted
 * @param {Child} legend
 * @param {Listener} [onclick]
 */
function frame(chart, plotted, legend, onclick) {
  const { levels, y, mark } = scale(chart);
  const grid = levels.map((level) => [
    h("line", { class: "grid", x2: "100%", y1: at(y(level)), y2: at(y(level)) }),
    h("text", { dx: "-0.5em", y: at(y(level)), dy: "0.35em", "text-anchor": "end" }, mark(level)),
  ]);
  const board = h(
    "div",
    { class: "chart felt" },
    h("p", { class: "up" }, chart.up),
    h("svg", { class: "plot", role: "img", "aria-label": chart.title, onclick }, grid, plotted),
    h("p", { class: "across" }, chart.across),
    h("p", { class: "legend" }, legend),
  );
  return h("div", {}, board, figures(chart));
}

/**
 * Draws a chart's figures as a folded table. The rows, which may be thousands, wait until it opens.
 * @param {Chart} chart
 */
function figures({ title, across, labels, series, format }) {
  const shown = series.filter((each) => !each.faint);
  const open = tabulated.has(title);
  const rows = () => labels.map((label, n) => [label, ...shown.map((e) => format(e.values[n]))]);
  /** @type {Listener} */
  const ontoggle = ({ target }) => (target.open ? tabulated.add(title) : tabulated.delete(title));
  return h(
    "details",
    { class: "no-print", open, ontoggle },
    h("summary", { class: "quiet" }, t("The same, as a table")),
    open && dataTable([across, ...shown.map(({ name }) => name)], rows()),
  );
}

/**
 * @param {Chart} chart
 * @param {Child} swatch
 */
function keys({ series }, swatch) {
  return series
    .filter((each) => !each.faint)
    .map(({ name }, s) => {
      const key = h("svg", { class: `series-${s}`, "aria-hidden": "true" }, swatch);
      return h("span", {}, key, h("bdi", {}, name));
    });
}

/**
 * Works out the vertical axis: its grid levels, their labels, and where a value lies.
 * @param {Chart} chart
 */
function scale({ top, series, format }) {
  const most = top ?? (Math.max(...series.map(({ values }) => Math.max(...values))) || 1);
  const step = top ? most / 4 : roundUp(most / 5);
  const levels = Array.from({ length: Math.ceil(most / step) + 1 }, (_, n) => n * step);
  const decimals = Math.max(0, Math.ceil(-Math.log10(step * (format === percent ? 100 : 1))));
  return {
    levels,
    /** @type {Scale} */
    y: (value) => 100 - (100 * value) / levels[levels.length - 1],
    // Scores by digits run to millions, for which the scale has no room.
    mark: (/** @type {number} */ level) =>
      most < 1e4
        ? format(level, decimals)
        : level.toLocaleString(locale(), { notation: "compact" }),
  };
}

/**
 * Draws two sets of labels, thinned to fit a narrow plot and a wide one. The styles show one set.
 * @param {string[]} labels
 * @param {Scale} x
 */
function ticks(labels, x) {
  const needed = labels.length * (Math.max(...labels.map((label) => label.length)) * 7 + 5);
  return Object.entries(ROOM).map(([size, room]) => {
    const every = Math.ceil(needed / room);
    const step = labels.length > 30 ? roundUp(Math.max(every, labels.length / 8)) : every;
    const texts = labels.map(
      (label, n) => n % step === 0 && h("text", { x: at(x(n)), y: "100%", dy: "1.4em" }, label),
    );
    return h("g", { class: `${size}-ticks`, "text-anchor": "middle" }, texts);
  });
}

/**
 * Rounds up to 1, 2 or 5 times a power of ten.
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((each) => each * power >= value) ?? 10);
}
