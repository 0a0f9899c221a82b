/** Setting up a table. The form is built from what the host says there is. */

import { address } from "../addresses.js";
import { button, h, redraw } from "../dom.js";
import { recall, remember } from "../memory.js";
import { go } from "../navigation.js";
import { met, pills, select } from "../parts/fields.js";
import { iconButton } from "../parts/icons.js";
import { page, section } from "../parts/layout.js";
import { once } from "../refusal.js";
import { gameFields } from "../setup/game.js";
import { firstPlan, person, placeholder, rulesOf, tableFrom, withPreset } from "../setup/plan.js";
import { notShared } from "../table/invitation.js";
import { t, tn } from "../text.js";
import { call } from "../transport.js";

/** @import { Offer, Plan, Player } from "../setup/plan.js" */
/** @import { Visit } from "../types.js" */

const WHERE = { one: t("All on this one"), own: t("Own phones"), class: t("A class") };

/** @param {Visit} visit */
export async function open({ show }) {
  const offer = await call("setup_form", {});
  const plan = firstPlan(offer, recall("table", {}));

  /** @param {Partial<Plan>} changes */
  const change = (changes) => {
    Object.assign(plan, changes);
    draw();
  };
  const fields = gameFields(offer, plan, draw);
  const where = pills(t("Devices"), Object.entries(WHERE), (kind) => {
    const [open, led] = [kind !== "one", kind === "class"];
    const lesson = led && { preset: offer.for_a_class, rules: {}, dice: "app" };
    const game = lesson || (plan.led && withPreset(offer, plan, offer.presets[0].name));
    change({ ...game, open, led, hints: !open });
  });
  const aboutPlayers = h("p", { class: "quiet" });
  const players = h("div", { class: "stack", onkeydown: nextName });
  const add = (/** @type {string} */ bot) => {
    change({ players: [...plan.players, { name: "", bot }] });
    if (!bot) players.lastElementChild?.querySelector("input")?.focus();
  };
  const adding = h(
    "div",
    { class: "row" },
    button(t("+ Person"), () => add("")),
    button(t("+ Bot"), () => add("optimal")),
  );
  const start = h("button", { class: "brass go" });

  function draw() {
    const chosen = rulesOf(offer, plan);
    const [{ fewest, most }] = offer.players.filter(({ needs }) => met(needs, chosen));
    while (!plan.open && plan.players.length < fewest) plan.players.push(person());
    fields.show(!plan.open && plan.players.length === 1);
    where.show(plan.led ? "class" : plan.open ? "own" : "one");
    seating.hidden = plan.led;
    const tooMany = !plan.open && plan.players.length > most;
    aboutPlayers.textContent = tooMany
      ? tn(
          "This game is for {count} player: remove {extra}.",
          "This game is for {count} players: remove {extra}.",
          { count: most, extra: plan.players.length - most },
        )
      : plan.open
        ? t("Name only those who play on this device. The others join by scanning a code.")
        : "";
    aboutPlayers.hidden = !aboutPlayers.textContent;
    adding.hidden = plan.players.length >= most;
    start.textContent = plan.open ? t("Open the table") : t("Start");
    start.disabled = tooMany;
    const removable = plan.open || plan.players.length > fewest;
    const remove = (/** @type {Player} */ player) => () =>
      change({ players: plan.players.filter((each) => each !== player) });
    redraw(players, [plan.players.length, removable], () =>
      plan.players.map((player, seat) =>
        playerRow(offer, player, seat, removable && remove(player)),
      ),
    );
  }

  /** @param {KeyboardEvent} event Enter goes on to whoever has no name yet. */
  function nextName(event) {
    const names = [...players.querySelectorAll("input")].filter((each) => !each.hidden);
    const here = names.indexOf(/** @type {HTMLInputElement} */ (event.target));
    if (event.key !== "Enter" || here < 0) return;
    const next = names[here + 1] ?? (!plan.open && names.find((each) => !each.value.trim()));
    if (!next) return;
    event.preventDefault();
    (next === event.target ? start : next).focus();
  }

  const onsubmit = once(async () => {
    const view = await call("make", tableFrom(offer, plan));
    if (plan.sums) await call("switch", { id: view.id, sums_on: true });
    remember("table", plan);
    go(address.table(view.id), { replace: true });
  });
  const unshared = !offer.shared && notShared();
  const seating = section(t("Players"), aboutPlayers, players, adding, unshared);
  const form = h(
    "form",
    { class: "stack roomy", onsubmit },
    offer.shared && where.element,
    fields.game,
    seating,
    fields.rest,
    start,
  );
  draw();
  show(t("New game"), page(t("New game"), form));
}

/**
 * @param {Offer} offer
 * @param {Player} player Changed in place, so that typing is not disturbed.
 * @param {number} seat
 * @param {false | (() => void)} remove
 */
function playerRow(offer, player, seat, remove) {
  const label = placeholder(seat);
  const name = h("input", {
    value: player.name,
    placeholder: label,
    maxlength: offer.max_name,
    "aria-label": label,
    enterkeyhint: "next",
    hidden: Boolean(player.bot),
  });
  name.addEventListener("input", () => Object.assign(player, { name: name.value }));
  const kind = select([["", t("Person")], ...Object.entries(offer.bots)], player.bot, (bot) => {
    player.bot = bot;
    name.hidden = Boolean(bot);
  });
  kind.setAttribute("aria-label", t("Who is in seat {number}", { number: seat + 1 }));
  return h(
    "div",
    { class: "player" },
    name,
    kind,
    remove && iconButton("close", t("Remove seat {number}", { number: seat + 1 }), remove),
  );
}
