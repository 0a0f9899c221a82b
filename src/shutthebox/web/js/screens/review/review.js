/** Luck or skill: a table's game, or a saved one, judged by the solver. */

import { address } from "../../addresses.js";
import { Connection } from "../../connection.js";
import { h, linkButton } from "../../dom.js";
import { go } from "../../navigation.js";
import { anyDialog } from "../../parts/dialog.js";
import { field, select } from "../../parts/fields.js";
import { page, quiet } from "../../parts/layout.js";
import { followSolve, solveProgress } from "../../parts/progress.js";
import { scoreSheet } from "../../parts/sheet.js";
import { Refused } from "../../refusal.js";
import { redraw } from "../../render.js";
import { called, t } from "../../text.js";
import { call } from "../../transport.js";
import { openedFile } from "./opened-file.js";
import { pupilReview } from "./pupil.js";
import { walkThrough } from "./walk.js";

/** @import { Report } from "../../host.js" */
/** @import { View, Visit } from "../../types.js" */

/** @param {Visit} visit */
export async function open({ id, query, signal }) {
  if (!id && !openedFile.report) return go(address.history(), { replace: true });
  const view = id ? await call("look", { id }) : undefined;
  if (view?.led && view.maker && !query.seat) return go(address.results(id), { replace: true });
  const back =
    view?.led && view.maker
      ? linkButton(address.results(id), t("The class's results"))
      : view && linkButton(address.table(id), t("Back to the table"));
  // A kept score has no throws or choices to judge.
  if (view?.dice === "score-only") {
    return () => page(t("Score sheet"), "", scoreSheet(view, view.ending || view.stage), back);
  }

  if (view?.pupil || (view?.challenge?.for_class && !view.challenge.collects))
    return pupilReview(id, rematchCall(view, signal));

  /** @type {Report | undefined} */
  let report;
  /** @type {ReturnType<typeof walkThrough> | undefined} */
  let walk;
  let seat = 0;
  let refused = "";

  /**
   * @param {Report} whole
   * @param {number} chosen The seat to show, if the players are shown one at a time.
   */
  function present(whole, chosen) {
    [report, seat] = [whole, chosen in whole.players ? chosen : 0];
    walk = walkThrough(whole.one_at_a_time ? onePlayer(whole, seat) : whole);
  }

  async function fetchReport() {
    try {
      present(await call("review", { id }), Number(query.seat));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refused = error.message;
    }
    redraw();
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target, altKey, metaKey }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const own = anyDialog() || (target instanceof Element && target.closest("input, select"));
    if (!by || own || altKey || metaKey) return;
    walk?.step(by);
    redraw();
  }

  const solved = followSolve(id);
  if (view) fetchReport();
  else present(/** @type {Report} */ (openedFile.report), 0);
  addEventListener("keydown", onKey, { signal });
  const rematch = view && rematchCall(view, signal);

  return () => {
    const whole = report;
    const names = [...(whole?.players ?? []).map(({ name }) => called(name)).entries()];
    return page(
      t("Luck or skill?"),
      "wide review",
      whole?.one_at_a_time &&
        field(
          t("Player"),
          select(names, seat, (n) => present(whole, n)),
        ),
      walk?.draw() ?? (refused ? quiet(refused) : solveProgress(solved())),
      back,
      rematch?.(),
    );
  };
}

/**
 * Gives a function that draws a link to the rematch, once a friend on another phone starts it.
 * @param {View} view
 * @param {AbortSignal} signal
 */
function rematchCall(view, signal) {
  if (!view.open || view.rematch || signal.aborted) return;
  const connection = new Connection(view, signal);
  return () => {
    const { rematch } = connection.view;
    const join = t("The rematch has begun: join it");
    return h(
      "p",
      { class: "call", role: "status" },
      rematch && linkButton(address.table(rematch), join, "brass"),
    );
  };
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
