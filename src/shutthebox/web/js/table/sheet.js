/** The score sheet: players by rounds, in chalk on a slate. */

import { button, fill, h, redraw } from "../dom.js";
import { called, t } from "../text.js";
import { figure, named, nameTag, series, signed, when } from "../values.js";

/** @import { SeatView as Seat } from "../host.js" */
/** @import { View } from "../types.js" */
/** @typedef {(round: number, seat: number) => void} OnCorrect */

const ROUNDS_AHEAD = 5; // Up to this many have a column before they begin.
const FRESH = 3; // revisions, for which a remark stays on the slate
const ROUNDS_ON_PAPER = 12;

export class Sheet {
  #caption = h("p", { class: "caption" });
  #grid = h("div", { class: "grid", tabindex: 0, role: "region", "aria-label": t("Score sheet") });
  #notes = h("div", { class: "notes" });
  element = h("div", { class: "slate sheet" }, this.#caption, this.#grid, this.#notes);
  #followed = "";
  #onCorrect;

  /** @param {OnCorrect} [onCorrect] */
  constructor(onCorrect) {
    this.#onCorrect = onCorrect;
    new ResizeObserver(() => [this.#pin(), this.#follow()]).observe(this.#grid);
  }

  /**
   * @param {View} view
   * @param {string} caption
   */
  show(view, caption) {
    const correctable = view.may.includes("correct");
    const onCorrect = correctable ? this.#onCorrect : undefined;
    const { sheet, held, to_move, winners, chips, seats, over } = view;
    const players = seats.map((each) => [
      each.name,
      each.out,
      each.gone,
      each.sitting_out,
      each.shown_score,
    ]);
    this.#caption.textContent = caption;
    redraw(
      this.#grid,
      [sheet, held, to_move, winners, chips, players, over, correctable, view.ranking],
      () => grid(view, onCorrect),
    );
    const lines = notes(view, Boolean(onCorrect));
    redraw(this.#notes, lines, () => lines.map((words) => h("p", {}, words)));
    this.element.classList.toggle("crowded", seats.length > 6);
    const followed = String([sheet.length, to_move[0]]);
    this.#pin();
    if (followed !== this.#followed) this.#follow();
    this.#followed = followed;
  }

  /** Where the rounds scroll, each column of sums sticks at its own distance from the edge. */
  #pin() {
    const grid = this.#grid;
    if (!grid.classList.toggle("scrolls", grid.scrollWidth > grid.clientWidth + 2)) return;
    const widths = [...grid.querySelectorAll("thead .sum")].map((each) => each.clientWidth);
    grid.style.setProperty("--last", `${widths.at(-1) ?? 0}px`);
    grid.style.setProperty("--last-two", `${(widths.at(-1) ?? 0) + (widths.at(-2) ?? 0)}px`);
  }

  /** Keeps the turn being played in sight, or else the last round. */
  #follow() {
    const [grid, due] = [this.#grid, this.#grid.querySelector("td.due")];
    if (!(due instanceof HTMLElement)) return grid.scrollTo(grid.scrollWidth, 0);
    grid.scrollTo(due.offsetLeft - grid.clientWidth / 2, due.offsetTop - grid.clientHeight / 2);
  }
}

/** @param {View} view Whether it ended when some had had more turns than others. */
export function cutShort({ over, seats, layout }) {
  const turns = seats.filter((each) => !each.gone).map((each) => each.turns);
  return over && layout.own_pace && new Set(turns).size > 1;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function averageTurn({ seats, totals }, seat) {
  return seats[seat].turns ? figure(Number(totals[seat]) / seats[seat].turns, 1, 1) : undefined;
}

/** @param {Seat} seat */
function absence({ out, gone, sitting_out }) {
  return out ? t("out") : gone ? t("left") : sitting_out ? t("gone home") : "";
}

/**
 * @param {View} view
 * @param {OnCorrect} [onCorrect]
 * @param {number} [page] On paper, which lot of rounds this is.
 */
function grid(view, onCorrect, page) {
  const { layout, seats, sheet, held } = view;
  const ahead = view.over ? 0 : Math.min(layout.rounds ?? 0, ROUNDS_AHEAD);
  const count = layout.scored ? Math.max(sheet.length, ahead, ...held.map(([round]) => round)) : 0;
  const rounds = Array.from({ length: count }, (_, index) => index + 1).filter(
    (round) => page === undefined || Math.ceil(round / ROUNDS_ON_PAPER) === page,
  );
  const sums = summaryColumns(view);
  const ranked = (view.winners.length > 0 || cutShort(view)) && view.ranking;
  const order = (view.pupil ? [...view.yours] : [...seats.keys()]).sort((a, b) =>
    ranked ? Number(seats[a].place) - Number(seats[b].place) : 0,
  );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, h("span", { class: "unseen" }, t("Player"))),
    rounds.map((round) => h("th", { scope: "col" }, layout.several_rounds ? round : t("Score"))),
    sums.map(({ title }) => h("th", { scope: "col", class: "sum" }, title)),
  );
  const rows = order.map((seat) => {
    const { out, gone } = seats[seat];
    const [won, due] = [ranked && view.winners.includes(seat), view.to_move.includes(seat)];
    const name = [
      h("span", { "aria-hidden": "true" }, won ? "★ " : due && !layout.at_once ? "▸ " : ""),
      nameTag(seats[seat].name),
      absence(seats[seat]) && h("small", {}, " ", absence(seats[seat])),
    ];
    return h(
      "tr",
      { class: won ? "winner" : (out || gone) && "out", "aria-current": String(due) },
      h("th", { scope: "row" }, name),
      rounds.map((round) => cell(view, round, seat, onCorrect)),
      sums.map(({ of }) => h("td", { class: "sum" }, of(seat))),
    );
  });
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
  // Roughly how many ems wide it is, so that the chalk can be as large as will fit.
  const lengths = seats.map(
    (each) => Math.min(12, called(each.name).length) + absence(each).length,
  );
  const letters = Math.max(4, ...lengths);
  const ems = 1.4 + 0.58 * letters + 1.8 * Math.min(count, ROUNDS_AHEAD) + 2.7 * sums.length;
  table.style.setProperty("--ems", String(ems));
  return table;
}

/**
 * Whenever the page is printed, it is the score sheet that comes out.
 * @param {{ view: View }} connection
 * @param {AbortSignal} signal
 */
export function printsSheet(connection, signal) {
  const paper = h("div", { class: "paper slate sheet" });
  const lay = () => {
    const { view } = connection;
    const pages = Math.ceil(view.sheet.length / ROUNDS_ON_PAPER);
    fill(
      paper,
      h("h1", {}, t("Score sheet")),
      h("p", {}, `${when(Date.now() / 1000)} · ${view.ending || view.stage}`),
      Array.from({ length: pages }, (_, n) => grid(view, undefined, n + 1)),
      h("p", {}, benchNote(view)),
    );
    document.querySelector("main")?.prepend(paper);
  };
  addEventListener("beforeprint", lay, { signal });
  addEventListener("afterprint", () => paper.remove(), { signal });
}

/** @param {View} view */
function summaryColumns(view) {
  const { layout, seats, chips, totals } = view;
  /** @type {[boolean, string, (seat: number) => string | number][]} */
  const columns = [
    [layout.several_rounds && layout.for_points, t("Total"), (seat) => totals[seat] ?? ""],
    [
      layout.score_label !== "" && (layout.several_rounds || !layout.scored || layout.for_points),
      layout.score_label,
      (seat) => seats[seat].shown_score ?? "",
    ],
    [cutShort(view), t("Avg"), (seat) => averageTurn(view, seat) ?? ""],
    [layout.for_chips || chips.some(Boolean), t("Chips"), (seat) => signed(chips[seat] ?? 0)],
  ];
  return columns.filter(([wanted]) => wanted).map(([, title, of]) => ({ title, of }));
}

/**
 * @param {View} view
 * @param {number} round
 * @param {number} seat
 * @param {OnCorrect} [onCorrect]
 */
function cell({ sheet, held, seats, to_move, round_winners, roll_off }, round, seat, onCorrect) {
  const waiting = held.find((each) => each[0] === round && each[1] === seat)?.[2];
  const score = sheet[round - 1]?.[seat] ?? waiting;
  if (score === undefined) {
    const next = round === 1 || typeof sheet[round - 2]?.[seat] === "number";
    return h("td", { class: next && !roll_off && to_move.includes(seat) && "due" });
  }
  const best = round_winners[round - 1]?.includes(seat);
  const mark = h("span", { class: waiting === undefined ? best && "best" : "held" }, score);
  if (!onCorrect || seats[seat].held_by === "bot") return h("td", {}, mark);
  const values = { name: called(seats[seat].name), round, score };
  const label = t("{name}, round {round}: {score}. Correct it", values);
  return h(
    "td",
    {},
    button(mark, () => onCorrect(round, seat), { "aria-label": label }),
  );
}

/**
 * @param {View} view
 * @param {boolean} correctable
 */
function notes(view, correctable) {
  const hint = correctable && view.actions > 0 ? t("Tap a score to correct it.") : "";
  return [
    benchNote(view),
    view.held.length > 0 ? t("Faint scores are kept until the missing turns are in.") : "",
    view.over ? view.reckoning : "",
    view.remarks.filter((each) => view.revision - each.revision < FRESH).pop()?.words ?? hint,
  ].filter(Boolean);
}

/** @param {View} view */
function benchNote({ bench }) {
  const names = (/** @type {typeof bench} */ those) =>
    series(those.map(({ name, chips }) => named(name) + (chips ? `\u00a0${signed(chips)}` : "")));
  const waiting = bench.filter((each) => !each.sitting_out);
  const resting = bench.filter((each) => each.sitting_out && each.chips !== 0);
  const parts = [
    waiting.length > 0 && t("Joining next game: {names}", { names: names(waiting) }),
    resting.length > 0 && t("Sitting out: {names}", { names: names(resting) }),
  ];
  return parts.filter(Boolean).join(" · ");
}
