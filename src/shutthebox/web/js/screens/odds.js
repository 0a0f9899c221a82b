/** The odds explorer. Its address holds the whole position, so that it can be shared. */

import { address } from "../addresses.js";
import { button, h, redraw } from "../dom.js";
import { STRATEGIES } from "../lesson/strategies.js";
import { throwGrid, trial } from "../lesson/working.js";
import { Box } from "../parts/box.js";
import { barChart } from "../parts/chart.js";
import { bigCode, codeForm } from "../parts/code.js";
import { faceButtons } from "../parts/dice.js";
import { applying, pills, ruleFields } from "../parts/fields.js";
import { iconButton } from "../parts/icons.js";
import { dataTable, openDialog, page, printButton, section } from "../parts/layout.js";
import { complain, once } from "../refusal.js";
import { linkTo, qrCode, written } from "../table/invitation.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { figure, percent } from "../values.js";

/** @import { Explored as Position } from "../host.js" */
/** @import { Rules, Visit } from "../types.js" */

/** @typedef {{ shut_chance: number, expected_score: number }} Figures */

const explore = (/** @type {Record<string, string>} */ query) => call("odds", { query });

/** @param {Visit} visit */
export async function open({ query, signal, show }) {
  let answered = await explore(query);
  /** What the box shows. Figures are shown only while it is what was answered. */
  let position = answered;
  /** @type {number[]} The first of two dice, while the second is awaited. */
  let half = [];

  /** @param {Partial<Position>} changes */
  async function change(changes) {
    const wanted = { ...position, ...changes };
    [position, half] = [wanted, []];
    draw();
    const answer = await lookUp(wanted, answered).catch(complain);
    if (position !== wanted || signal.aborted) return;
    position = answered = answer ?? answered;
    history.replaceState(null, "", address.odds(queryFor(answered)));
    draw();
  }

  const box = new Box((tile) => {
    const open = position.tiles.filter((each) => position.open.includes(each) !== (each === tile));
    change({ open });
  });
  const enter = (/** @type {number} */ value) => {
    const dice = [...half, value];
    if (position.throws.includes(dice.length)) change({ dice });
    half = dice.length < Math.max(...position.throws) ? dice : [];
    draw();
  };
  const clear = iconButton("close", t("Clear the throw"), () => change({ dice: [] }));
  const goals = pills(t("Aim"), Object.entries(position.goals), (goal) => change({ goal }));
  const rules = ruleFields(position.options, (name, value) =>
    change({ rules: applying(position.options, { ...position.rules, [name]: value }) }),
  );
  const words = h("p", { class: "lead answer", role: "status" });
  const [grids, trials] = [h("div", { class: "grids" }), h("div")];
  const results = h("div", { class: "stack roomy" });

  function draw() {
    const { tiles, open, dice } = position;
    const halfThrown = half.length > 0 && !position.throws.includes(1);
    // New rules may bring another box, so the old one's tiles cannot be tapped meanwhile.
    const enabled = position.rules === answered.rules ? position.fresh : [];
    box.show({ tiles, open, enabled, dice: halfThrown ? half : dice });
    goals.show(position.goal);
    rules.show(position.rules);
    clear.disabled = dice.length + half.length === 0;
    const waiting = halfThrown ? t("And the other die?") : position !== answered && t("Working…");
    words.textContent = waiting || answered.words;
    results.classList.toggle("pending", Boolean(waiting));
    for (const part of [grids, trials]) part.classList.toggle("pending", Boolean(waiting));
    redraw(results, queryFor(answered), () => findings(answered));
    redraw(trials, queryFor(answered), () => trial(queryFor(answered)));
    redraw(
      grids,
      queryFor(answered),
      () =>
        answered.playable.length > 0 &&
        section(t("Which throws can be played?"), answered.playable.map(throwGrid)),
    );
  }

  const inputs = h(
    "div",
    { class: "stack" },
    words,
    h("div", { class: "show-box tall" }, box.element),
    h("div", { class: "row throw" }, faceButtons(enter), clear),
    h(
      "p",
      { class: "quiet no-print" },
      t("Tap tiles to shut or open them, and faces to pick a throw."),
    ),
  );
  const houseRules = h(
    "details",
    { class: "panel" },
    h("summary", {}, h("strong", {}, t("House rules"))),
    h("div", { class: "fields" }, rules.elements),
  );
  const settings = h("div", { class: "stack no-print" }, goals.element, houseRules);
  const content = page(
    t("Odds explorer"),
    h("div", { class: "columns explorer" }, inputs, results, grids, settings),
    trials,
    h(
      "div",
      { class: "row" },
      button(
        t("Hand out this position"),
        once(() => handOut(answered)),
      ),
      printButton(),
      codeForm(t("Position code"), findPosition, t("Open")),
    ),
  );
  content.classList.add("wide");
  draw();
  show(t("Odds"), content);
}

/** @param {Position} position */
async function handOut(position) {
  const link = await linkTo(address.odds(queryFor(position)));
  const code = h("p", {}, t("In Odds, type the code"), bigCode(position.code));
  openDialog(
    t("This position"),
    h("div", { class: "stack invitation" }, qrCode(link), code, written(link)),
  );
}

/** @param {string} code */
async function findPosition(code) {
  return address.odds(queryFor(await explore({ code })));
}

/**
 * @param {Position} position
 * @param {boolean} fullBox
 */
function queryFor({ options, rules, open, dice, goal }, fullBox = false) {
  const changed = options.filter((each) => each.name in rules && rules[each.name] !== each.default);
  return {
    ...Object.fromEntries(changed.map(({ name }) => [name, String(rules[name])])),
    ...(fullBox ? {} : { open: String(open) }),
    ...(dice.length > 0 ? { roll: String(dice) } : {}),
    goal,
  };
}

/**
 * New rules keep the position, unless they bring a different box.
 * @param {Position} wanted
 * @param {Position} before
 * @returns {Promise<Position>}
 */
async function lookUp(wanted, before) {
  if (wanted.rules !== before.rules) {
    const other = await explore(queryFor(wanted, true));
    if (String(other.fresh) !== String(before.fresh) || other.tiles.length !== before.tiles.length)
      return other;
  }
  return explore(queryFor(wanted));
}

/** @param {Position} position */
function findings({ flips, strategies, bands, goal }) {
  const cells = (/** @type {Figures} */ each) => [
    percent(each.shut_chance, 2),
    figure(each.expected_score, 2, 2),
  ];
  const heads = [t("Chance to shut this turn"), t("Expected score")];
  const ranked = flips.map((each, rank) => [
    rank ? each.flip.join(" + ") : t("{choice} ★ best", { choice: each.flip.join(" + ") }),
    ...cells(each),
  ]);
  const compared = strategies.map((each) => {
    const takes =
      each.picks.length === 1 && flips.length > 1 ? ` (${each.picks[0].join("+")})` : "";
    const perfect = goal === "shut" ? t("Perfect for shutting") : t("Perfect for score");
    return [(each.name === "optimal" ? perfect : STRATEGIES[each.name]) + takes, ...cells(each)];
  });
  const series = strategies.map(({ name }, n) => ({
    name: STRATEGIES[name],
    values: bands.map(([, chances]) => chances[n]),
  }));
  const labels = bands.map(([label]) => label);
  return [
    h(
      "div",
      { class: "slate stack" },
      ranked.length > 0 && dataTable([t("Flip"), ...heads], ranked),
      dataTable([t("Strategy"), ...heads], compared),
    ),
    section(
      t("How the turn ends"),
      barChart({
        title: t("The chance of each score"),
        across: t("Score"),
        up: t("Chance"),
        labels,
        series,
        format: percent,
      }),
    ),
  ];
}
