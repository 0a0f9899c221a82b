/** The score sheet: players by rounds, in chalk on a slate. */

import { button, h } from "../dom.js";
import { called, t } from "../text.js";
import { dateOf, figure, named, nameTag, series, signed, when } from "../values.js";
import { token } from "./player.js";

/** @import { SeatView as Seat } from "../host.js" */
/** @import { View } from "../types.js" */
/**
 * @typedef {object} Taps What can be done on a sheet. Each is offered only where the table allows it.
 * @property {(round: number, seat: number) => void} [onCorrect]
 * @property {(person: string) => void} [onStarter]
 */

const ROUNDS_AHEAD = 5; // Up to this many rounds have a column before they begin.
const FRESH = 3; // revisions, for which a remark stays on the slate
const ROUNDS_ON_PAPER = 12;

/**
 * @param {View} view
 * @param {string} caption
 * @param {Taps} taps
 */
export function scoreSheet(view, caption, { onCorrect, onStarter } = {}) {
  const taps = {
    onCorrect: view.may.includes("correct") ? onCorrect : undefined,
    onStarter: view.may.includes("choose_starter") ? onStarter : undefined,
  };
  const region = { class: "grid", tabindex: 0, role: "region", "aria-label": t("Score sheet") };
  const fit = (/** @type {HTMLElement} */ element) =>
    follow(element, [
      view.sheet.length,
      view.to_move[0],
      element.clientWidth,
      element.clientHeight,
    ]);
  return h(
    "div",
    { class: ["slate sheet", view.seats.length > 6 && "crowded"] },
    h("p", { class: "caption" }, caption),
    hasScores(view) && h("div", { ...region, fit }, grid(view, taps)),
    h(
      "div",
      { class: "notes" },
      notes(view, taps).map((words) => h("p", {}, words)),
    ),
  );
}

/**
 * Says whether there is anything to put on a sheet. The long game has nothing but chips.
 * @param {View} view
 */
export function hasScores(view) {
  return view.layout.scored || summaryColumns(view).length > 0;
}

/**
 * Scrolls to the turn being played, or else to the totals.
 * @param {HTMLElement} element
 * @param {unknown[]} reasons Until one of these changes, the reader may scroll elsewhere.
 */
function follow(element, reasons) {
  if (element.dataset.followed === String(reasons)) return;
  element.dataset.followed = String(reasons);
  const due = element.querySelector("td.due");
  const top = due instanceof HTMLElement ? due.offsetTop - element.clientHeight / 2 : 0;
  const left = due instanceof HTMLElement ? due.offsetLeft - element.clientWidth / 2 : 1e6;
  element.scrollTo(left, top);
}

/**
 * Gives all seats but those of pupils whom the teacher has removed.
 * @param {View} view
 */
export function shownSeats({ seats }) {
  return [...seats.keys()].filter((seat) => !seats[seat].removed);
}

/**
 * Says whether a game at own pace ended when some had had more turns than others.
 * @param {View} view
 */
export function cutShort({ over, seats, layout }) {
  const turns = seats.filter((each) => !each.gone && !each.removed).map((each) => each.turns);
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
 * @param {Taps} taps
 * @param {number} [page] On paper, which page of rounds to draw, from 1.
 */
function grid(view, { onCorrect, onStarter }, page) {
  const { layout, seats, sheet, held } = view;
  const ahead = view.over ? 0 : Math.min(layout.rounds ?? 0, ROUNDS_AHEAD);
  const count = layout.scored ? Math.max(sheet.length, ahead, ...held.map(([round]) => round)) : 0;
  const rounds = Array.from({ length: count }, (_, index) => index + 1).filter(
    (round) => page === undefined || Math.ceil(round / ROUNDS_ON_PAPER) === page,
  );
  const sums = summaryColumns(view);
  const ranked = (view.winners.length > 0 || cutShort(view)) && view.ranking;
  const order = (view.pupil ? [...view.yours] : shownSeats(view)).sort((a, b) =>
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
    const { out, gone, person } = seats[seat];
    const won = ranked && view.winners.includes(seat);
    const due = view.to_move.includes(seat);
    const name = [
      h("span", { "aria-hidden": "true" }, won ? "★ " : due && !layout.at_once ? "▸ " : ""),
      seats.length > 1 && !view.led && token(seats[seat].colour),
      nameTag(seats[seat].name),
      absence(seats[seat]) && h("small", {}, " ", absence(seats[seat])),
    ];
    const starts = { "aria-label": t("{name} starts!", { name: called(seats[seat].name) }) };
    return h(
      "tr",
      { key: person, class: won ? "winner" : (out || gone) && "out", "aria-current": String(due) },
      h("th", { scope: "row" }, onStarter ? button(name, () => onStarter(person), starts) : name),
      rounds.map((round) => cell(view, round, seat, onCorrect)),
      sums.map(({ of }) => h("td", { class: "sum" }, of(seat))),
    );
  });
  // Roughly how many ems wide it is, so that the chalk can be as large as will fit.
  const lengths = seats.map(
    (each) => Math.min(12, called(each.name).length) + absence(each).length,
  );
  const digits = Math.max(2, ...view.totals.map((total) => String(total).length));
  const columns = 1.8 * Math.min(count, ROUNDS_AHEAD) + 2.7 * sums.length;
  const ems = 2.4 + 0.58 * Math.max(4, ...lengths) + columns * Math.max(1, digits / 3);
  return h("table", { style: { "--ems": ems } }, h("thead", {}, head), h("tbody", {}, rows));
}

/** @param {View} view */
export function paperSheet(view) {
  const pages = Math.max(1, Math.ceil(view.sheet.length / ROUNDS_ON_PAPER));
  return h(
    "div",
    { class: "paper slate sheet" },
    h("h2", {}, t("Score sheet")),
    h(
      "p",
      {},
      `${view.dated ? dateOf(view.dated) : when(view.finished ?? Date.now() / 1000)} · ${view.ending || view.stage}`,
    ),
    Array.from({ length: pages }, (_, n) => grid(view, {}, n + 1)),
    h("p", {}, benchNote(view)),
  );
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
 * @param {Taps["onCorrect"]} onCorrect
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
 * @param {Taps} taps
 */
function notes(view, { onCorrect, onStarter }) {
  const hint = onCorrect && view.actions > 0 ? t("Tap a score to correct it.") : "";
  return [
    onStarter ? t("Tap a name to choose who starts.") : "",
    benchNote(view),
    view.held.length > 0 ? t("Faint scores are kept until the missing turns are in.") : "",
    view.over ? view.reckoning : "",
    view.remarks.filter((each) => view.revision - each.revision < FRESH).pop()?.words ?? hint,
  ].filter(Boolean);
}

/** @param {View} view */
function benchNote({ bench }) {
  const names = (/** @type {typeof bench} */ those) =>
    series(those.map(({ name, chips }) => named(name) + (chips ? `\u00a0(${signed(chips)})` : "")));
  const waiting = bench.filter((each) => !each.sitting_out);
  const resting = bench.filter((each) => each.sitting_out && each.chips !== 0);
  const parts = [
    waiting.length > 0 && t("Joining next game: {names}", { names: names(waiting) }),
    resting.length > 0 && t("Sitting out: {names}", { names: names(resting) }),
  ];
  return parts.filter(Boolean).join(" · ");
}
