/** A club's or a class's own screen: its next meeting, its league, its people and its past. */

import { address } from "../../addresses.js";
import { button, h } from "../../dom.js";
import { go } from "../../navigation.js";
import { copyButton } from "../../parts/clipboard.js";
import { openDialog } from "../../parts/dialog.js";
import { select } from "../../parts/fields.js";
import { fileName } from "../../parts/files.js";
import { namingForm, titleOf } from "../../parts/groups.js";
import { judge } from "../../parts/judging.js";
import { page, printButton, quiet, row, section } from "../../parts/layout.js";
import { pasteForm } from "../../parts/paste.js";
import { exportButton } from "../../parts/spreadsheet.js";
import { complain } from "../../refusal.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { careerButton } from "./career.js";
import { askForDay, eveningList, lessonList } from "./evenings.js";
import { leagueTable } from "./league.js";
import { periodsOf } from "./periods.js";

/** @import { GroupReport, Period } from "../../host.js" */
/** @import { Visit } from "../../types.js" */

/**
 * @typedef {object} Shown What the screen and its dialogs share.
 * @property {GroupReport} group
 * @property {Period} period
 * @property {() => Promise<void>} refresh
 */

/** @param {Visit} visit */
export async function open({ id, query, signal }) {
  /** @type {Shown} */
  const shown = {
    group: await call("league", { group: id }),
    period: {},
    refresh: () => turnTo(chosen),
  };
  const table = leagueTable();
  let chosen = "now";
  let judged = judgeAll();
  if (query.season) await turnTo(`season ${query.season}`);

  /** Has the coach judge new games in the background, and then fetches the league again. */
  async function judgeAll() {
    if (shown.group.unjudged.length === 0) return;
    await judge(shown.group.unjudged, signal);
    if (!signal.aborted) await turnTo(chosen, false).catch(complain);
  }

  /**
   * Shows the league for one of `periodsOf`, or for this season if that period has gone.
   * @param {string} key
   */
  async function turnTo(key, judging = true) {
    const periods = periodsOf(shown.group);
    const wanted = key in periods ? key : "now";
    chosen = wanted;
    const group = await call("league", { group: id, period: periods[wanted].period });
    if (wanted !== chosen) return;
    Object.assign(shown, { group, period: periods[wanted].period });
    if (judging) judged = judged.then(judgeAll);
    redraw();
  }

  /** @param {string} [dated] */
  async function meet(dated) {
    await go(address.table((await call("next_evening", { group: id, dated })).id));
  }

  /** @param {string} name */
  async function rename(name) {
    await call("name_group", { group: id, name });
    await shown.refresh();
  }

  async function closeSeason() {
    if (!confirm(t("Close this season? Its table is kept, and the next one starts from nothing.")))
      return;
    await call("close_season", { group: id });
    await turnTo("now");
    await turnTo(`season ${shown.group.seasons.length}`);
    scrollTo(0, 0);
  }

  /** @param {number} until */
  async function reopenSeason(until) {
    await call("reopen_season", { group: id, until });
    await turnTo("now");
  }

  function league() {
    const { group, period } = shown;
    const periods = periodsOf(group);
    /** @type {[string, string][]} */
    const options = Object.entries(periods).map(([key, { title }]) => [key, title]);
    const { title } = periods[chosen] ?? periods.now;
    const rows = () => judged.then(() => call("spreadsheet", { group: id, period }));
    const [, lastClosed] = group.seasons.at(-1) ?? [];
    return h(
      "section",
      { class: "stack" },
      h("h2", { class: "print-only" }, title),
      select(options, chosen, (key) => turnTo(key), { class: "period", "aria-label": t("Period") }),
      table.draw(group.league),
      row(
        group.league.games > 0 && [
          copyButton(t("Copy as text"), table.text(group.league, `${titleOf(group)} · ${title}`)),
          exportButton(`${fileName(titleOf(group), title)}.csv`, rows),
        ],
        lastClosed !== undefined &&
          period.until === lastClosed &&
          button(t("Reopen this season"), () => reopenSeason(lastClosed)),
      ),
    );
  }

  function footer() {
    const {
      name,
      kind,
      regular,
      league: { games },
    } = shown.group;
    const label = kind === "class" ? t("Name of the class") : t("Name of the group");
    const naming = () =>
      openDialog(label, (close) =>
        namingForm(label, t("Save"), (to) => rename(to).then(close), name),
      );
    const fromPaper = () => askForDay(t("An evening on paper"), t("Enter its scores"), meet);
    return h(
      "footer",
      { class: "stack no-print" },
      row(
        kind === "club" && button(t("Enter an evening from paper"), fromPaper),
        chosen === "now" && games > 0 && button(t("Close the season"), closeSeason),
        (name || !regular) && button(name ? t("Rename") : t("Give it a name"), naming),
        printButton(),
      ),
      kind === "club" && pasteForm(),
    );
  }

  return () => {
    const { group } = shown;
    const own = group.kind !== "built-in";
    const isClass = group.kind === "class";
    const naming = [
      quiet(t("You keep meeting. With a name, this league stays on the first screen.")),
      namingForm(t("Name of the group"), t("Save"), rename),
    ];
    const players = h(
      "div",
      { class: "careers" },
      group.players.map((each) => careerButton(each, shown)),
    );
    return page(
      titleOf(group),
      "group",
      own &&
        button(isClass ? t("New lesson") : t("New evening"), () => meet(), { class: "brass go" }),
      !group.name && group.regular && h("div", { class: "stack no-print" }, naming),
      isClass && lessonList(shown),
      league(),
      h(
        "div",
        { class: "stack roomy no-print" },
        group.players.length > 0 && section(t("Players"), players),
        group.kind === "club" && eveningList(shown),
      ),
      own && footer(),
    );
  };
}
