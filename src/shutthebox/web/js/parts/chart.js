/** Charts. They are drawn at their real size, so that the text stays readable on a phone. */

import { fill, h, svg } from "../dom.js";
import { locale, t } from "../text.js";
import { percent } from "../values.js";
import { dataTable } from "./layout.js";

const HEIGHT = 210;
const [LEFT, TOP, BOTTOM] = [42, 10, 24];
export const STYLES = 4; // series that can be told apart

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
 * @typedef {(value: number) => number} Scale
 */

/** @param {Chart} chart */
export function barChart(chart) {
  const swatch = () => svg("rect", { class: "block", x: 6, y: 1, width: 14, height: 10 });
  return frame(chart, swatch, (width, y) => {
    const pitch = width / chart.labels.length;
    const bar = (pitch * 0.8) / (chart.overlaid ? 1 : chart.series.length);
    const blocks = chart.series.flatMap(({ values }, s) =>
      values.map((value, n) => {
        const inset = chart.overlaid && s === 0 ? bar * 0.2 : 0;
        const x = LEFT + pitch * (n + 0.1) + (chart.overlaid ? inset : bar * s);
        const size = { width: Math.max(1, bar - 2 * inset - 2), height: y(0) - y(value) };
        return svg("rect", { class: `block series-${s}`, x: x + 1, y: y(value), ...size });
      }),
    );
    return [...blocks, ...ticks(chart.labels, pitch, (n) => LEFT + pitch * (n + 0.5))];
  }).element;
}

/**
 * @param {Chart} chart
 * @param {{ marks?: [number, number][], onPick?: (point: number) => void }} extras
 *   Marks are a point and a series.
 */
export function lineChart(chart, { marks = [], onPick } = {}) {
  const steps = Math.max(1, chart.labels.length - 1);
  const cursor = svg("line", { class: "cursor", y1: TOP, y2: HEIGHT - BOTTOM });
  let [pitch, picked] = [1, 0];
  const x = (/** @type {number} */ point) => LEFT + pitch * point;
  const pick = (/** @type {number} */ point) => {
    picked = point;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(point)));
  };
  const swatch = () => svg("path", { class: "trace", d: "M1 6h24" });
  const { element, plot } = frame(chart, swatch, (width, y) => {
    pitch = width / steps;
    pick(picked);
    const traces = chart.series.map(({ values, faint }, s) => {
      const points = values.map((value, n) => `${x(n).toFixed(1)},${y(value).toFixed(1)}`);
      return svg("polyline", {
        class: `trace ${faint ? "faint" : style(chart, s)}`,
        points: points.join(" "),
      });
    });
    const slips = marks.map(([n, s]) =>
      svg("path", { class: "slip", d: `M${x(n)} ${y(chart.series[s].values[n]) + 6}l-6-11h12z` }),
    );
    return [...traces, ...slips, ...(onPick ? [cursor] : []), ...ticks(chart.labels, pitch, x)];
  });
  const slip = svg(
    "svg",
    { "aria-hidden": "true" },
    svg("path", { class: "slip", d: "M16 11l-6-10h12z" }),
  );
  if (marks.length > 0) element.querySelector(".legend")?.append(h("span", {}, slip, t("Mistake")));
  const point = (/** @type {PointerEvent} */ event) => {
    const at = Math.round((event.clientX - plot.getBoundingClientRect().left - LEFT) / pitch);
    if (event.buttons) onPick?.(Math.max(0, Math.min(chart.labels.length - 1, at)));
  };
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("pointermove", point);
  return { element, pick };
}

/**
 * @param {Chart} chart
 * @param {number} index
 */
function style(chart, index) {
  return `series-${chart.series.slice(0, index).filter((each) => !each.faint).length}`;
}

/**
 * As many of the labels as there is room for.
 * @param {string[]} labels
 * @param {number} pitch
 * @param {Scale} x
 */
function ticks(labels, pitch, x) {
  const every = Math.ceil((Math.max(...labels.map((label) => label.length)) * 7.5 + 9) / pitch);
  const step = labels.length > 30 ? round(Math.max(every, labels.length / 8)) : every;
  return labels.flatMap((label, n) =>
    n % step ? [] : [svg("text", { x: x(n), y: HEIGHT - 6, "text-anchor": "middle" }, label)],
  );
}

/**
 * The next round number up.
 * @param {number} value
 */
function round(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((each) => each * power >= value) ?? 10);
}

/**
 * The board, the scale, the legend, and the same figures as a table.
 * @param {Chart} chart
 * @param {() => SVGElement} swatch
 * @param {(width: number, y: Scale) => SVGElement[]} draw
 */
function frame(chart, swatch, draw) {
  const most =
    chart.top ?? (Math.max(...chart.series.map(({ values }) => Math.max(...values))) || 1);
  const step = chart.top ? most / 4 : round(most / 5);
  const levels = Array.from({ length: Math.ceil(most / step) + 1 }, (_, n) => n * step);
  const decimals = Math.max(0, Math.ceil(-Math.log10(step * (chart.format === percent ? 100 : 1))));
  // Scores by digits run to millions, for which the scale has no room.
  const mark = (/** @type {number} */ level) =>
    most < 1e4
      ? chart.format(level, decimals)
      : level.toLocaleString(locale(), { notation: "compact" });
  /** @type {Scale} */
  const y = (value) =>
    HEIGHT - BOTTOM - (value / levels[levels.length - 1]) * (HEIGHT - BOTTOM - TOP);

  const plot = svg("svg", { class: "plot", role: "img", "aria-label": chart.title });
  const shown = chart.series.filter((each) => !each.faint);
  const keys = shown.map(({ name }, s) =>
    h(
      "span",
      {},
      svg("svg", { class: `series-${s}`, "aria-hidden": "true" }, swatch()),
      h("bdi", {}, name),
    ),
  );
  const board = h(
    "div",
    {},
    h("p", { class: "up" }, chart.up),
    plot,
    h("p", { class: "across" }, chart.across),
    h("p", { class: "legend" }, keys),
  );
  new ResizeObserver(() => {
    // A plot that is given more height, as on a projector, is magnified.
    const size = plot.getBoundingClientRect();
    const width = size.width / Math.max(1, size.height / HEIGHT) - LEFT - 10;
    const grid = levels.flatMap((level) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(level)}h${width}` }),
      svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, mark(level)),
    ]);
    if (width <= 0) return;
    plot.setAttribute("viewBox", `0 0 ${width + LEFT + 10} ${HEIGHT}`);
    fill(plot, grid, draw(width, y));
  }).observe(board);

  const figures = h(
    "details",
    { class: "no-print" },
    h("summary", { class: "quiet" }, t("The same, as a table")),
  );
  const tabulate = () => {
    const rows = chart.labels.map((label, n) => [
      label,
      ...shown.map(({ values }) => chart.format(values[n])),
    ]);
    figures.append(dataTable([chart.across, ...shown.map(({ name }) => name)], rows));
  };
  figures.addEventListener("toggle", tabulate, { once: true });
  return { element: h("div", {}, h("div", { class: "chart" }, board), figures), plot };
}
