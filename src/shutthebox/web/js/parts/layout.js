/** Headings, rows, lists and tables, for the screens that scroll. */

import { address } from "../addresses.js";
import { button, h } from "../dom.js";
import { t } from "../text.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "../dom.js" */

export function homeLink() {
  const props = { class: "button icon-button", href: address.home(), "aria-label": t("Home") };
  return h("a", props, icon("home"));
}

/**
 * @param {string} title
 * @param {unknown} look The screen's own classes.
 * @param {Child[]} children
 */
export function page(title, look, ...children) {
  const header = h("header", {}, homeLink(), h("h1", {}, title));
  return h("div", { class: ["page", look].flat() }, header, children);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return h("section", { class: "stack" }, h("h2", {}, title), children);
}

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** @param {Child[]} children */
export const quiet = (...children) => h("p", { class: "quiet" }, children);

/**
 * Draws a panel that is folded until its title is tapped.
 * @param {Child} title
 * @param {Child} detail What is said beside the title, folded or not.
 * @param {Child} content
 * @param {Props} props
 */
export function folded(title, detail, content, props = {}) {
  const summary = [h("strong", {}, title), " ", detail && h("span", { class: "quiet" }, detail)];
  return h(
    "details",
    { class: "panel", ...props },
    h("summary", {}, summary),
    h("div", { class: "stack" }, content),
  );
}

/**
 * Draws a screen's main button, which stays in view however long the screen is.
 * @param {Child} status What is to be said above it, such as why it cannot be pressed.
 * @param {Child} control
 */
export function starter(status, control) {
  return h("div", { class: "stack starter" }, h("p", { role: "status" }, status), control);
}

export function printButton() {
  return button([icon("print"), t("Print")], () => print());
}

/**
 * @param {string} href
 * @param {string} title
 * @param {Child} detail
 */
export function entry(href, title, detail) {
  const lines = [h("strong", {}, title), h("span", { class: "quiet" }, detail)];
  return h("a", { class: "entry", href }, lines);
}

/**
 * Draws a few large figures on a slate.
 * @param {[term: string, value: Child, note?: Child][]} figures
 */
export function tally(figures) {
  const items = figures.map(([term, value, note]) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, value, note && h("small", {}, note))),
  );
  return h("dl", { class: "slate tally" }, items);
}

/**
 * Draws a table. If it is too wide for the screen it scrolls, so that no word is broken.
 * @param {string[]} heads
 * @param {Child[][]} rows The first cell names the row.
 */
export function dataTable(heads, rows) {
  const head = heads.map((words) => h("th", { scope: "col" }, words));
  const body = rows.map(([first, ...rest]) => {
    const cells = rest.map((cell) => h("td", {}, cell));
    return h("tr", {}, h("th", { scope: "row" }, first), cells);
  });
  const table = h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("div", { class: "data", fit: reachableIfItScrolls }, table);
}

/** @param {HTMLElement} element */
function reachableIfItScrolls(element) {
  if (element.scrollWidth > element.clientWidth) element.tabIndex = 0;
  else if (element.tabIndex === 0) element.removeAttribute("tabindex");
}
