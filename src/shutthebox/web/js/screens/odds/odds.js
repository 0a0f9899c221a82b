/** The odds explorer. Its address holds the whole position, so that it can be shared. */

import { address } from "../../addresses.js";
import { button, h } from "../../dom.js";
import { rewriteAddress } from "../../navigation.js";
import { box } from "../../parts/box.js";
import { bigCode, codeForm } from "../../parts/code.js";
import { openDialog } from "../../parts/dialog.js";
import { faceButtons } from "../../parts/dice.js";
import { choice } from "../../parts/fields.js";
import { allows, applying, groupedRules, numberRules } from "../../parts/house-rules.js";
import { iconButton } from "../../parts/icons.js";
import { linkTo, qrCode, written } from "../../parts/invitation.js";
import { page, printButton, row } from "../../parts/layout.js";
import { complain } from "../../refusal.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { findings, playableThrows } from "./findings.js";
import { trial } from "./trial.js";

/** @import { Explored as Position } from "../../host.js" */
/** @import { Rules, Visit } from "../../types.js" */

const explore = (/** @type {Record<string, string>} */ query) => call("odds", { query });

/** @param {Visit} visit */
export async function open({ query, signal }) {
  let answered = await explore(query);
  /** What the box shows. The figures are hidden while this differs from `answered`. */
  let position = answered;
  let drawTrial = trial(queryFor(answered));
  /** @type {number[]} The first of two dice, while the second is awaited. */
  let half = [];

  /** @param {Partial<Position>} changes */
  async function change(changes) {
    const wanted = { ...position, ...changes };
    [position, half] = [wanted, []];
    const answer = await lookUp(wanted, answered).catch(complain);
    if (position !== wanted || signal.aborted) return;
    position = answered = answer ?? answered;
    drawTrial = trial(queryFor(answered));
    rewriteAddress(address.odds(queryFor(answered)));
    redraw();
  }

  /** @param {number} tile */
  function onTap(tile) {
    change({
      open: position.tiles.filter((each) => position.open.includes(each) !== (each === tile)),
    });
  }

  /** @param {number} face */
  function enter(face) {
    const dice = [...half, face];
    if (position.throws.includes(dice.length)) change({ dice });
    half = dice.length < Math.max(...position.throws) ? dice : [];
  }

  /**
   * @param {string} name
   * @param {Rules[string]} value Ignored if it is out of range, as a half-typed number may be.
   */
  function setRule(name, value) {
    const { options, rules } = position;
    if (!options.some((each) => each.name === name && allows(each, value))) return;
    change({ rules: applying(options, { ...rules, [name]: value }) });
  }

  return () => {
    const { tiles, open, dice, options, rules, goal, goals } = position;
    const halfThrown = half.length > 0 && !position.throws.includes(1);
    const waiting = halfThrown ? t("And the other die?") : position !== answered && t("Working…");
    // New rules may bring another box, so the old one's tiles cannot be tapped meanwhile.
    const enabled = rules === answered.rules ? position.fresh : [];
    const clear = iconButton("close", t("Clear the roll"), () => void change({ dice: [] }), {
      "aria-disabled": String(dice.length + half.length === 0),
    });
    const inputs = h(
      "div",
      { class: "stack" },
      h("p", { class: "print-only" }, `${answered.title} · ${goals[goal]}`),
      h("p", { class: "lead answer", role: "status" }, waiting || answered.words),
      h(
        "div",
        { class: "show-box" },
        box({ tiles, open, enabled, dice: halfThrown ? half : dice }, { onTap }),
      ),
      h("div", { class: "row throw no-print" }, faceButtons(enter), clear),
      h(
        "p",
        { class: "quiet no-print" },
        t("Tap tiles to shut or open them, and dice to pick a roll."),
      ),
    );
    const settings = h(
      "div",
      { class: "stack no-print" },
      choice(t("Aim"), Object.entries(goals), goal, (aim) => void change({ goal: aim })),
      numberRules(options, rules, setRule),
      groupedRules(options, rules, setRule),
    );
    const pending = waiting && "pending";
    return page(
      t("Odds explorer"),
      "wide odds",
      h(
        "div",
        { class: "columns explorer" },
        inputs,
        h("div", { class: ["stack roomy findings", pending] }, findings(answered)),
        h("div", { class: ["grids", pending] }, playableThrows(answered)),
        settings,
      ),
      h("div", { class: pending }, drawTrial()),
      row(
        button(t("Hand out this position"), () => handOut(answered)),
        printButton(),
        codeForm(t("Position code"), findPosition, t("Open")),
      ),
    );
  };
}

/** @param {Position} position */
async function handOut(position) {
  const link = await linkTo(address.odds(queryFor(position)));
  const code = h("p", {}, t("In Odds, type the code"), bigCode(position.code));
  openDialog(t("This position"), () =>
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
 * Fetches a position's figures. If new rules bring a different box, it starts from a full one.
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
