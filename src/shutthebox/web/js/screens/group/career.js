/** How one person has done against the others of a group, and which names are theirs. */

import { button, h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { lineChart } from "../../parts/chart.js";
import { openDialog } from "../../parts/dialog.js";
import { field, select } from "../../parts/fields.js";
import { dataTable, quiet, row, tally } from "../../parts/layout.js";
import { called, t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { figure, named, nameTag, signed } from "../../values.js";

/** @import { Career, Joining, Trend } from "../../host.js" */
/** @import { Shown } from "./group.js" */

/**
 * @param {Career} career
 * @param {Shown} shown
 */
export function careerButton(career, shown) {
  const { name, wins, games: count } = career;
  const record = tn("won {wins} of {count} game", "won {wins} of {count} games", { wins, count });
  const words = [nameTag(name), " ", count > 0 && h("small", {}, record)];
  return button(words, () => openCareer(career, shown), { key: name, class: "two-lines" });
}

/**
 * @param {Career} career
 * @param {Shown} shown
 */
function openCareer({ name, shuts, streak, longest, chips, rules }, shown) {
  const rivals = fetched(() =>
    call("rivals", { group: shown.group.id, name, period: shown.period }),
  );
  const scores = rules.map(({ title, games, best, average }) => [
    title,
    games,
    best ?? "–",
    average === null ? "–" : figure(average),
  ]);
  openDialog(called(name), (close) => {
    const meetings = (rivals() ?? []).map((e) => [nameTag(e.name), e.won, e.lost, e.level]);
    return [
      tally([
        [t("Boxes shut"), shuts],
        [t("Chips"), signed(chips)],
        [t("Wins in a row"), streak],
        [t("Best streak"), longest],
      ]),
      dataTable([t("Rules"), t("Games"), t("Best turn"), t("Average turn")], scores),
      meetings.length > 0 && dataTable([t("Against"), t("Won"), t("Lost"), t("Level")], meetings),
      whoIsWho(name, shown, close),
      rules.map((each) => each.trends.map((trend) => improvement(each.title, trend))),
    ];
  });
}

/**
 * Offers to join a name to another, and to take back any that have been joined to it.
 * @param {string} name
 * @param {Shown} shown
 * @param {() => void} close
 */
function whoIsWho(name, { group, refresh }, close) {
  if (group.kind === "built-in" || !group.people.includes(name)) return;
  /** @param {{ name: string, other?: string }} names */
  const join = async (names) => {
    await call("same_person", { group: group.id, ...names });
    close();
    await refresh();
  };
  const others = group.people.filter((each) => each !== name).sort((a, b) => a.localeCompare(b));
  const joined = group.same_as.map(([old, now]) => {
    const words = t("{name}'s games are counted here too.", { name: named(old) });
    const undo = button(t("Take that back"), () => join({ name: old }));
    return (now === name || !group.people.includes(now)) && h("p", { class: "split" }, words, undo);
  });
  const ask = () => askWho(group.id, name, others, (other) => join({ name, other }));
  return [joined, others.length > 0 && row(button(t("Same person as…"), ask))];
}

/**
 * @param {string} group
 * @param {string} name
 * @param {string[]} others
 * @param {(other: string) => unknown} onJoin
 */
function askWho(group, name, others, onJoin) {
  /** @type {{ other: string, preview?: Joining }} */
  let chosen = { other: "" };
  const choose = async (/** @type {string} */ other) => {
    /** @type {typeof chosen} */
    const own = { other };
    chosen = own;
    if (other) own.preview = await call("preview_same_person", { group, name, other });
  };
  /** @type {[string, string][]} */
  const options = [
    ["", "…"],
    ...others.map((each) => /** @type {[string, string]} */ ([each, called(each)])),
  ];
  openDialog(t("Same person as…"), () => {
    const { other, preview } = chosen;
    return [
      field(
        t("{name} is the same person as", { name: named(name) }),
        select(options, other, choose),
      ),
      h("p", { role: "status" }, preview?.words),
      preview?.possible && quiet(t("You can take this back at any time.")),
      button(t("Join them"), () => onJoin(other), { class: "brass", disabled: !preview?.possible }),
    ];
  });
}

/**
 * Says what a player's mistakes cost, and charts that over their games.
 * @param {string} title
 * @param {Trend} trend
 */
function improvement(title, { measure, average, size, points }) {
  const scale = measure.endsWith("_chance") ? 100 : 1;
  const values = { count: Number((average * scale).toFixed(2)), title };
  const cost =
    {
      expected_score: tn(
        "Mistakes cost {count} point a game ({title}).",
        "Mistakes cost {count} points a game ({title}).",
        values,
      ),
      expected_throws: tn(
        "Mistakes cost {count} roll a game ({title}).",
        "Mistakes cost {count} rolls a game ({title}).",
        values,
      ),
      round_chance: tn(
        "Mistakes cost {count} round in 100 ({title}).",
        "Mistakes cost {count} rounds in 100 ({title}).",
        values,
      ),
    }[measure] ??
    tn(
      "Mistakes cost {count} win in 100 games ({title}).",
      "Mistakes cost {count} wins in 100 games ({title}).",
      values,
    );
  const chart = () =>
    lineChart({
      title: t("The cost of choices, game by game"),
      across: t("From game"),
      up: t("Cost"),
      labels: points.map((_, n) => String(n * size + 1)),
      series: [
        { name: t("Cost of choices: lower is better"), values: points.map((e) => e * scale) },
      ],
      format: (each) => figure(each, 2),
    });
  return [quiet(cost), points.length > 1 && chart()];
}
