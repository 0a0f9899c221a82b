/** Luck or skill: a table's game, or a saved record, judged by the solver. */

import { address } from "../addresses.js";
import { fill, h, linkButton, redraw } from "../dom.js";
import { byName, classFigures, keepButtons, pupilTable } from "../lesson/results.js";
import { field, select } from "../parts/fields.js";
import { openButton } from "../parts/files.js";
import { page, section } from "../parts/layout.js";
import { draw } from "../review/report.js";
import { Connection } from "../table/connection.js";
import { Sheet } from "../table/sheet.js";
import { called, t } from "../text.js";
import { call } from "../transport.js";

/** @import { Report } from "../host.js" */
/** @import { View, Visit } from "../types.js" */

/** @type {Report | undefined} The file last opened, for when Back returns from the explorer. */
let opened;

/** @param {Visit} visit */
export async function open({ id, query, signal, show }) {
  const body = h(
    "div",
    { class: "stack roomy" },
    id && h("p", { class: "quiet" }, t("Working out the whole game…")),
  );
  const status = h(
    "p",
    { role: "status" },
    t("A game downloaded from a table, or saved by the terminal."),
  );
  const openFile = async (/** @type {File} */ file) => {
    status.textContent = t("Working out the whole game…");
    fill(body);
    opened = undefined;
    opened = await call("review_file", file);
    status.textContent = file.name;
    present(opened);
  };
  const view = id ? await call("look", { id }) : undefined;
  const picker =
    !id && h("div", { class: "row" }, openButton(t("Open a record"), status, openFile), status);
  const content = page(
    t("Luck or skill?"),
    picker,
    view && rematchCall(view, signal),
    view?.dice === "score-only" && sheetOf(view),
    body,
    id && linkButton(address.table(id), t("Back to the table")),
  );
  content.classList.add("wide");
  show(t("Review"), content);

  let step = (/** @type {number} */ _by) => {};
  const present = (/** @type {Report} */ report) => {
    const { results, players, ending } = report;
    if (!results) {
      step = draw(body, report, Number(query.at));
      return;
    }
    const one = h("div", { class: "stack roomy" });
    const turnTo = (/** @type {number} */ seat) => {
      step = draw(one, onePlayer(report, seat));
    };
    const names = field(
      t("Player"),
      select([...players.map(({ name }) => called(name)).entries()], 0, turnTo),
    );
    const ranking = view?.ranking ?? true;
    fill(
      body,
      ranking && h("p", { class: "lead" }, ending),
      h("div", { class: "columns" }, classFigures(results)),
      keepButtons(() => results),
      byName(ranking, pupilTable(results), section(t("One player at a time"), names), one),
    );
    turnTo(0);
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const own =
      event.target instanceof Element && event.target.closest("[type=range], select, dialog");
    if (by && !own && !event.altKey && !event.metaKey) step(by);
  };
  addEventListener("keydown", onKey, { signal });
  if (id) present(await call("review", { id }));
  else if (opened) present(opened);
}

/** @param {View} view Where only scores were kept, they are most of what there is to see. */
function sheetOf(view) {
  const sheet = new Sheet();
  sheet.show(view, view.over ? t("Final scores") : view.stage);
  return sheet.element;
}

/**
 * Friends on other phones may start the next game while this one is being looked over.
 * @param {View} view
 * @param {AbortSignal} signal
 */
function rematchCall(view, signal) {
  if (!view.open || view.rematch || signal.aborted) return;
  const call = h("p", { class: "call", role: "status" });
  const connection = new Connection(view, signal, () => {
    const { rematch } = connection.view;
    redraw(
      call,
      rematch,
      () =>
        rematch &&
        h(
          "a",
          { class: "button brass", href: address.table(rematch) },
          t("The rematch has begun: join it"),
        ),
    );
  });
  return call;
}

/**
 * @param {Report} report
 * @param {number} seat
 * @returns {Report}
 */
function onePlayer(report, seat) {
  const own = (/** @type {unknown} */ _, /** @type {number} */ point) =>
    (report.moments[point].seat ?? seat) === seat;
  return {
    ...report,
    ending: "",
    players: [report.players[seat]],
    moments: report.moments.filter(own),
    course: report.course.filter(own).map((all) => [all[seat]]),
    mistakes: report.mistakes
      .filter((each) => each.seat === seat)
      .map((each) => ({ ...each, seat: 0 })),
  };
}
