/** Setting up a table. The form is built from what the server says there is. */

import { once, request } from "../api.js";
import { button, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { go } from "../navigation.js";
import { applying, field, met, pills, ruleFields, select } from "../parts/fields.js";
import { iconButton } from "../parts/icons.js";
import { page, section } from "../parts/page.js";
import { notShared } from "../table/invitation.js";

/** @import { Needs, Option, Rules, Visit } from "../types.js" */

/**
 * @typedef {object} Offer
 * @property {Option[]} options
 * @property {{ title: string, about: string, rules: Rules }[]} presets
 * @property {Record<string, [number, number]>} seats The fewest and the most, for each mode.
 * @property {Record<string, string>} dice
 * @property {Needs} score_only_needs
 * @property {Record<string, string>} goals
 * @property {Record<string, string>} bots
 * @property {number} max_name
 * @property {boolean} shared
 *
 * @typedef {{ name: string, bot: string }} Player
 * @typedef {{ rules: Rules, players: Player[], dice: string, open: boolean, hints: boolean, goal: string }} Plan
 */

/** @type {Record<string, string>} */
const DICE = { app: "On screen", real: "Real dice", "score-only": "Keep score" };

const person = () => ({ name: "", bot: "" });

/** @param {Visit} visit */
export async function open({ show }) {
  /** @type {Offer} */
  const offer = await request("/page/setup");
  /** @type {Plan} */
  const plan = {
    rules: {},
    players: [person(), person()],
    dice: "app",
    open: false,
    hints: true,
    goal: "score",
    ...recall("table", {}),
  };
  plan.open &&= offer.shared;

  /** @param {Partial<Plan>} changes */
  const change = (changes) => {
    Object.assign(plan, changes);
    draw();
  };
  const presets = pills(
    "Game",
    offer.presets.map((each) => [each, each.title]),
    ({ rules }) => change({ rules }),
  );
  const dice = pills("Dice", Object.entries(DICE), (kind) => change({ dice: kind }));
  const where = pills(
    "Devices",
    [
      [false, "All on this one"],
      [true, "Own phones"],
    ],
    (shared) => change({ open: shared, hints: !shared }),
  );
  const rules = ruleFields(offer.options, (name, value) =>
    change({ rules: { ...plan.rules, [name]: value } }),
  );
  const hints = select(
    [
      [true, "On"],
      [false, "Off"],
    ],
    plan.hints,
    (on) => change({ hints: on }),
  );
  const goal = field(
    "Your aim, for hints and the review",
    select(Object.entries(offer.goals), plan.goal, (aim) => change({ goal: aim })),
  );
  const [aboutGame, aboutDice, aboutPlayers] = [1, 2, 3].map(() => h("p", { class: "quiet" }));
  const players = h("div", { class: "stack" });
  const add = (/** @type {string} */ bot) => {
    change({ players: [...plan.players, { name: "", bot }] });
    if (!bot) players.lastElementChild?.querySelector("input")?.focus();
  };
  const adding = h(
    "div",
    { class: "row" },
    button("+ Person", () => add("")),
    button("+ Bot", () => add("optimal")),
  );
  const start = h("button", { class: "brass go" });

  function draw() {
    const chosen = applying(offer.options, plan.rules);
    const [fewest, most] = offer.seats[String(chosen.mode)];
    while (!plan.open && plan.players.length < fewest) plan.players.push(person());
    const diceOffered = (/** @type {string} */ kind) =>
      kind !== "score-only" || met(offer.score_only_needs, chosen);
    if (!diceOffered(plan.dice)) plan.dice = "app";
    const preset = offer.presets.find(
      (each) => JSON.stringify(applying(offer.options, each.rules)) === JSON.stringify(chosen),
    );
    const alone = !plan.open && plan.players.length === 1;
    const idle = [
      ...offer.options.filter((each) => alone && each.needs_rivals).map((each) => each.name),
      ...(plan.dice === "score-only" ? ["first"] : []),
    ];

    presets.show(preset);
    dice.show(plan.dice, diceOffered);
    where.show(plan.open);
    rules.show(Object.fromEntries(Object.entries(chosen).filter(([name]) => !idle.includes(name))));
    hints.value = String(plan.hints);
    goal.hidden = !alone;
    aboutGame.textContent = preset?.about ?? "Your own house rules.";
    aboutDice.textContent = `${offer.dice[plan.dice]}.`;
    const tooMany = !plan.open && plan.players.length > most;
    aboutPlayers.textContent = tooMany
      ? `This game is for ${most} players: remove ${plan.players.length - most}.`
      : plan.open
        ? "Name only those who play on this device. The others join by scanning a code."
        : "";
    aboutPlayers.hidden = !aboutPlayers.textContent;
    adding.hidden = plan.players.length >= most;
    start.textContent = plan.open ? "Open the table" : "Start";
    start.disabled = tooMany;
    const removable = plan.open || plan.players.length > fewest;
    fill(
      players,
      plan.players.map((player, seat) =>
        playerRow(
          offer,
          player,
          seat,
          removable && (() => change({ players: plan.players.filter((each) => each !== player) })),
        ),
      ),
    );
  }

  const onsubmit = once(async () => {
    const view = await request("/api/tables", tableFrom(plan, offer));
    remember("table", plan);
    go(`/t/${view.id}`, { replace: true });
  });
  const house = h(
    "details",
    {},
    h("summary", {}, h("strong", {}, "House rules")),
    h("div", { class: "fields" }, rules.elements, field("Hints", hints), goal),
  );
  house.addEventListener("invalid", () => house.setAttribute("open", ""), true);
  const form = h(
    "form",
    { class: "stack roomy", onsubmit },
    h("div", { class: "stack" }, presets.element, aboutGame),
    offer.shared && where.element,
    section("Players", aboutPlayers, players, adding, !offer.shared && notShared()),
    h("div", { class: "stack" }, dice.element, aboutDice),
    house,
    start,
  );
  draw();
  show("New game", page("New game", form));
}

/**
 * @param {Offer} offer
 * @param {Player} player Changed in place, so that typing is not disturbed.
 * @param {number} seat
 * @param {false | (() => void)} remove
 */
function playerRow(offer, player, seat, remove) {
  const label = `Player ${seat + 1}`;
  const name = h("input", {
    value: player.name,
    placeholder: label,
    maxlength: offer.max_name,
    "aria-label": label,
    hidden: Boolean(player.bot),
  });
  name.addEventListener("input", () => Object.assign(player, { name: name.value }));
  const kind = select([["", "Person"], ...Object.entries(offer.bots)], player.bot, (bot) => {
    player.bot = bot;
    name.hidden = Boolean(bot);
  });
  kind.setAttribute("aria-label", `Who is in seat ${seat + 1}`);
  return h(
    "div",
    { class: "player" },
    name,
    kind,
    remove && iconButton("close", `Remove seat ${seat + 1}`, remove),
  );
}

/**
 * @param {Plan} plan
 * @param {Offer} offer
 */
function tableFrom(plan, offer) {
  const players = plan.players
    .filter(({ name, bot }) => !plan.open || bot || name.trim())
    .map(({ name, bot }, seat, all) => {
      const onlyPerson = all.filter((each) => !each.bot).length === 1;
      return bot ? { bot } : { name: name.trim() || (onlyPerson ? "You" : `Player ${seat + 1}`) };
    });
  return { ...plan, players, rules: applying(offer.options, plan.rules) };
}
