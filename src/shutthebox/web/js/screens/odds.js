/** The odds explorer. Its address holds the whole position, so that it can be shared. */

import { complain, request } from "../api.js";
import { button, fill, h } from "../dom.js";
import { Box } from "../parts/box.js";
import { barChart } from "../parts/chart.js";
import { FACES, face } from "../parts/dice.js";
import { applying, pills, ruleFields } from "../parts/fields.js";
import { dataTable, page, section } from "../parts/page.js";
import { figure, percent } from "../words.js";

/** @import { Option, Rules, Visit } from "../types.js" */

/**
 * @typedef {{ shut_chance: number, expected_score: number }} Figures
 *
 * @typedef {object} Position
 * @property {Option[]} options
 * @property {Rules} rules
 * @property {Record<string, string>} goals
 * @property {string} goal
 * @property {number[]} tiles
 * @property {number[]} open
 * @property {number[]} dice
 * @property {number[]} throws
 * @property {string} words
 * @property {(Figures & { flip: number[] })[]} flips
 * @property {(Figures & { name: string, picks: number[][] })[]} strategies
 * @property {[string, number[]][]} bands
 */

/** @type {Record<string, string>} */
const STRATEGIES = { optimal: "Perfect", highest: "Highest tile", random: "Random" };

/** @param {Visit} visit */
export async function open({ signal, show }) {
  /** @type {Position} */
  let position = await request(`/page/odds${location.search}`);
  /** @type {number[]} The first of two dice, while the second is awaited. */
  let half = [];
  let asked = 0;

  /** @param {Partial<Position>} changes */
  async function change(changes) {
    const before = position;
    position = { ...position, ...changes };
    half = [];
    drawBox();
    const ticket = ++asked;
    const answer = await lookUp(position, before).catch(complain);
    if (ticket !== asked || signal.aborted) return;
    if (answer) history.replaceState(null, "", address(answer));
    position = answer ?? before;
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
    drawBox();
  };
  const faces = FACES.map((value) =>
    button(face(value), () => enter(value), { "aria-label": `Die shows ${value}` }),
  );
  const clear = button("Clear the throw", () => change({ dice: [] }));
  const goals = pills("Aim", Object.entries(position.goals), (goal) => change({ goal }));
  const rules = ruleFields(position.options, (name, value) =>
    change({ rules: applying(position.options, { ...position.rules, [name]: value }) }),
  );
  const words = h("p", { class: "lead", role: "status" });
  const results = h("div", { class: "stack roomy" });

  function drawBox() {
    const { tiles, open, dice } = position;
    box.show({ tiles, open, enabled: tiles, dice: half.length > 0 ? half : dice });
  }

  function draw() {
    drawBox();
    goals.show(position.goal);
    rules.show(position.rules);
    clear.disabled = position.dice.length === 0;
    words.textContent = position.words;
    fill(results, findings(position));
  }

  const inputs = h(
    "div",
    { class: "stack" },
    h("p", { class: "quiet" }, "Tap tiles to shut or open them, and faces to pick a throw."),
    h("div", { class: "show-box tall" }, box.element),
    h("div", { class: "row throw" }, h("div", { class: "faces" }, faces), clear),
    goals.element,
    h(
      "details",
      {},
      h("summary", {}, h("strong", {}, "House rules")),
      h("div", { class: "fields" }, rules.elements),
    ),
  );
  const content = page(
    "Odds explorer",
    h("div", { class: "columns" }, inputs, h("div", { class: "stack" }, words, results)),
  );
  content.classList.add("wide");
  draw();
  show("Odds", content);
}

/**
 * @param {Position} position
 * @param {boolean} fullBox
 */
function address({ options, rules, open, dice, goal }, fullBox = false) {
  const house = options.filter((each) => each.name in rules && rules[each.name] !== each.default);
  const query = house.map(({ name }) => `${name}=${rules[name]}`);
  if (!fullBox) query.push(`open=${open}`);
  if (dice.length > 0) query.push(`roll=${dice}`);
  return `?${[...query, `goal=${goal}`].join("&")}`;
}

/**
 * New rules keep the position, unless they bring a different box.
 * @param {Position} wanted
 * @param {Position} before
 * @returns {Promise<Position>}
 */
async function lookUp(wanted, before) {
  if (wanted.rules !== before.rules) {
    const fresh = await request(`/page/odds${address(wanted, true)}`);
    if (String(fresh.tiles) !== String(before.tiles)) return fresh;
  }
  return request(`/page/odds${address(wanted)}`);
}

/** @param {Position} position */
function findings({ flips, strategies, bands, goal }) {
  const cells = (/** @type {Figures} */ each) => [
    percent(each.shut_chance, 2),
    figure(each.expected_score, 2, 2),
  ];
  const heads = ["Chance to shut", "Expected score"];
  const ranked = flips.map((each, rank) => [
    `${each.flip.join(" + ")}${rank ? "" : " ★ best"}`,
    ...cells(each),
  ]);
  const compared = strategies.map((each) => {
    const takes =
      each.picks.length === 1 && flips.length > 1 ? ` (${each.picks[0].join("+")})` : "";
    const aim = each.name !== "optimal" ? "" : goal === "shut" ? " for shutting" : " for score";
    return [STRATEGIES[each.name] + aim + takes, ...cells(each)];
  });
  const series = strategies.map(({ name }, n) => ({
    name: STRATEGIES[name],
    values: bands.map(([, chances]) => chances[n]),
  }));
  const labels = bands.map(([label]) => label);
  return [
    ranked.length > 0 && dataTable(["Flip", ...heads], ranked),
    dataTable(["Strategy", ...heads], compared),
    section(
      "How the turn ends",
      barChart({
        title: "The chance of each score",
        across: "Score",
        labels,
        series,
        format: percent,
      }),
    ),
  ];
}
