/** Setting up a table, by the questions that people would ask each other. */

import { address } from "../../addresses.js";
import { button, h, linkButton } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { go } from "../../navigation.js";
import { choice, select, toggle } from "../../parts/fields.js";
import { classQuestion } from "../../parts/groups.js";
import { iconButton } from "../../parts/icons.js";
import { notShared } from "../../parts/invitation.js";
import { page, quiet, row, section, starter } from "../../parts/layout.js";
import { token } from "../../parts/player.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import {
  doesSums,
  firstPlan,
  gameOf,
  overDays,
  person,
  placeholder,
  tableFrom,
  whyNotPlayers,
  whyNotRules,
} from "./plan.js";
import { gameQuestions } from "./questions.js";

/** @import { Listener } from "../../dom.js" */
/** @import { SetupForm } from "../../host.js" */
/** @import { Plan, Player } from "./plan.js" */

const WHERE = { one: t("All on this device"), own: t("Own phones"), class: t("A class") };

/** @type {Player | undefined} The one who has just been added, and whose name is to be typed. */
let added;

export async function open() {
  const form = await call("setup_form", {});
  const plan = firstPlan(form, recall("table", {}));
  const whichClass = classQuestion();

  async function onsubmit() {
    const group = plan.led ? whichClass.answer() : undefined;
    const view = await call("make", { ...tableFrom(form, plan), group });
    if (plan.led && plan.sums) await call("switch", { id: view.id, sums_on: true });
    remember("table", plan);
    await go(address.table(view.id), { replace: true });
  }

  return () => {
    const blocked = whyNotPlayers(form, plan) ?? whyNotRules(form, plan);
    const start = h("button", { class: "brass go", disabled: Boolean(blocked) }, t("Start"));
    const questions = [
      whoIsPlaying(form, plan),
      plan.led && whichClass.draw(),
      gameQuestions(form, plan, !plan.open && plan.players.length === 1, whoDoesSums(form, plan)),
      starter(blocked, start),
    ];
    const props = { class: "stack roomy", novalidate: true, onsubmit };
    const content = [whereChoice(form, plan), plan.open && !form.shared ? byLink(plan) : questions];
    return page(t("New game"), "setup", h("form", props, content));
  };
}

/**
 * @param {SetupForm} form
 * @param {Plan} plan
 */
function whoIsPlaying(form, plan) {
  const add = () => {
    added = person();
    plan.players.push(added);
  };
  const setPace = (/** @type {boolean} */ on) => (plan.overDays = on);
  const rows = plan.players.map((player, seat) => playerRow(form, plan, player, seat));
  const people = [
    plan.open && quiet(t("Name only those who play on this device. You invite the others next.")),
    h("div", { class: "stack players", onkeydown: nextName }, rows),
    plan.players.length < gameOf(form, plan).most && row(button(t("+ Add a player"), add)),
    plan.open && toggle(t("The game may go on over days"), overDays(form, plan), setPace),
  ];
  return h(
    "div",
    { class: "stack" },
    plan.led ? toggle(t("The pupils do the sums"), plan.sums, (on) => (plan.sums = on)) : people,
  );
}

/**
 * @param {SetupForm} form
 * @param {Plan} plan
 */
function whereChoice(form, plan) {
  const where = plan.led ? "class" : plan.open ? "own" : "one";
  const onChange = (/** @type {string} */ kind) => {
    Object.assign(plan, { open: kind !== "one", led: kind === "class" });
    if (kind === "own" && form.shared) keepThoseHere(plan);
  };
  return choice(t("Who is playing?"), Object.entries(WHERE), where, onChange);
}

/**
 * Offers the way to play on separate devices that needs no shared server.
 * @param {Plan} plan
 */
function byLink({ led }) {
  const way = led
    ? linkButton(address.challenge({ for: "class" }), t("A game for a class"), "brass go")
    : linkButton(address.challenge(), t("Challenge a friend"), "brass go");
  return [way, notShared()];
}

/**
 * Drops the blank rows, for a game on own phones, and gives the table's maker a row if need be.
 * @param {Plan} plan
 */
function keepThoseHere(plan) {
  plan.players = plan.players.filter(({ name, bot }) => bot || name.trim());
  if (plan.players.every(({ bot }) => bot)) plan.players.unshift(person(recall("name", "")));
}

/**
 * @param {SetupForm} form
 * @param {Plan} plan
 * @param {Player} player
 * @param {number} seat
 */
function playerRow(form, plan, player, seat) {
  const label = plan.open && seat === 0 ? t("Your name") : placeholder(seat);
  const number = seat + 1;
  const name = h("input", {
    value: player.name,
    placeholder: label,
    maxlength: form.max_name,
    "aria-label": label,
    enterkeyhint: "next",
    oninput: ({ target }) => (player.name = target.value),
    made: (field) => player === added && field.focus(),
  });
  const kind = select(
    [["", t("Person")], ...Object.entries(form.bots)],
    player.bot,
    (bot) => (player.bot = bot),
    {
      "aria-label": t("Who is in seat {number}", { number }),
    },
  );
  const remove = () => plan.players.splice(seat, 1);
  const removable = plan.open || plan.players.length > 1;
  return h(
    "div",
    { class: "inline-form" },
    token(seat),
    !player.bot && name,
    kind,
    removable && iconButton("close", t("Remove seat {number}", { number }), remove),
  );
}

/**
 * Asks who does the sums: in a game for a child, or once anyone's switch has been set.
 * @param {SetupForm} form
 * @param {Plan} plan
 */
function whoDoesSums(form, plan) {
  const asked = gameOf(form, plan).sums || plan.players.some((each) => each.sums !== undefined);
  if (!asked || plan.led || plan.dice === "score-only") return;
  const switches = plan.players.map((player, seat) => {
    const who = h("bdi", {}, token(seat), player.name.trim() || placeholder(seat));
    return !player.bot && toggle(who, doesSums(form, plan, player), (on) => (player.sums = on));
  });
  const made = (/** @type {HTMLElement} */ list) =>
    document.activeElement?.matches(".cards input") && list.scrollIntoView({ block: "nearest" });
  return section(t("Who does the sums?"), h("div", { made }, switches));
}

/** @type {Listener} Makes Enter go to the next name, or a blank one, before it starts the game. */
function nextName(event) {
  const list = /** @type {HTMLElement} */ (event.currentTarget);
  const names = [
    .../** @type {NodeListOf<HTMLInputElement>} */ (list.querySelectorAll("input[maxlength]")),
  ];
  const here = names.indexOf(event.target);
  if (event.key !== "Enter" || here < 0) return;
  const next = names[here + 1] ?? names.find((each) => !each.value.trim());
  if (!next) return;
  event.preventDefault();
  (next === event.target ? event.target.form.querySelector(".go") : next).focus();
}
