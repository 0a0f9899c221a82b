/** A table before its game starts: who is in, and what they will play. */

import { address } from "../../../addresses.js";
import { button, h, linkButton } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { openDialog } from "../../../parts/dialog.js";
import { select } from "../../../parts/fields.js";
import { invitation, invited } from "../../../parts/invitation.js";
import { folded, page, row, starter } from "../../../parts/layout.js";
import { t, tn } from "../../../text.js";
import { call } from "../../../transport.js";
import { dateOf, listed } from "../../../values.js";
import { planOf, rulesOf, whyNotRules, wrongNumber } from "../../setup/plan.js";
import { gameQuestions } from "../../setup/questions.js";
import { doorButton, doorSwitch } from "../door.js";
import { inviteButton, projectorButton } from "../inviting.js";
import { why } from "../notice.js";
import { goBackButton } from "../result.js";
import { roster } from "../whos-in.js";

/** @import { Connection } from "../../../connection.js" */
/** @import { About, Player, Requests } from "../../../host.js" */
/** @import { View } from "../../../types.js" */
/** @import { Stay } from "../table.js" */

/** @param {Stay} stay */
export async function open({ connection, nameForm }) {
  const first = await invited(connection.view.id);
  const latest = fetched(() => call("about", { id: connection.view.id }));
  const list = roster(connection);
  const start = async () => (await nameForm.send()) && connection.send("start", {});

  function draw() {
    const { view, online } = connection;
    const { id, maker, projector, open, previous, led, full, seats, yours } = view;
    const about = latest(JSON.stringify(view.rules)) ?? first;
    const starts = view.may.includes("set_up") && (maker || !view.maker_here);
    // A screen that is there to be looked at shows the way in. Any other has it one tap away.
    const onShow = open && (projector || (maker && (led || (yours.length === 0 && !previous))));
    const form = !full && !led && nameForm.draw();
    const newcomer = !view.leads;
    const players = h(
      "div",
      { class: "stack" },
      newcomer && form,
      row(doorButton(connection)),
      list(),
      doorSwitch(connection),
      !newcomer && form,
      starts && !full && !led && view.dice === "app" && addBot(connection, about),
    );
    const blocked = starts && wrongNumber(seats.length + Number(nameForm.typed), about);
    const status = online
      ? [company(view), blocked, waiting(view, starts)]
      : [t("Connection lost. Reconnecting…")];
    return page(
      t("Who's in?"),
      ["lobby", onShow && "wide", led && "led"],
      h(
        "div",
        { class: "split" },
        h(
          "p",
          { class: "lead" },
          view.dated ? `${about.title} · ${dateOf(view.dated)}` : about.title,
        ),
        row(
          starts && button(t("Change"), () => changeGame(connection)),
          !projector && inviteButton(view, { class: !newcomer && !onShow && "brass" }),
        ),
      ),
      h("div", { class: "columns" }, onShow && invitation(first), players),
      folded(
        t("How to play"),
        "",
        about.how_to_play.map((words) => h("p", {}, words)),
      ),
      row(
        !maker &&
          !projector &&
          previous &&
          linkButton(address.lastGame(previous), t("The last game")),
        maker && goBackButton(connection),
        projectorButton(view),
        maker && linkButton(address.board(id), t("Print a blank board")),
      ),
      starter(
        status.filter(Boolean).join(" "),
        starts &&
          button(t("Start"), start, { class: "brass go", disabled: !online || Boolean(blocked) }),
      ),
    );
  }
  return { draw };
}

/**
 * @param {Connection} connection
 * @param {About} about
 */
function addBot(connection, { bots }) {
  const add = (/** @type {string} */ bot) =>
    connection.send("join", /** @type {Player} */ ({ bot }));
  const label = t("Add a bot");
  return select([["", label], ...Object.entries(bots)], "", add, { "aria-label": label });
}

/** @param {Connection} connection */
async function changeGame(connection) {
  const form = await call("setup_form", {});
  const plan = planOf(form, connection.view);
  openDialog(t("Change the game"), (close) => {
    const onsubmit = async () => {
      const chosen = { rules: rulesOf(form, plan), dice: plan.dice, hints: plan.hints };
      const fields = /** @type {Requests["change_rules"][0]} */ (chosen);
      if (await connection.send("change_rules", fields)) close();
    };
    const blocked = whyNotRules(form, plan);
    return h(
      "form",
      { class: "stack roomy", novalidate: true, onsubmit },
      gameQuestions(form, plan, false),
      starter(blocked, h("button", { class: "brass go", disabled: Boolean(blocked) }, t("Done"))),
    );
  });
}

/**
 * @param {View} view
 * @param {boolean} starts
 */
function waiting(view, starts) {
  if (view.leads) return !starts && t("Waiting for the host to start.");
  return view.benched.map((n) => why(view, "removed", view.bench[n].name))[0];
}

/** @param {View} view */
function company({ seats, full, open, previous }) {
  if (seats.length === 0) return t("Nobody has sat down yet.");
  const names = seats.map((each) => each.name);
  if (open && !previous && names.length > 4) names.reverse(); // The latest to arrive are those named.
  const values = { count: seats.length, names: listed(names) };
  return full
    ? tn("{count} player (full): {names}.", "{count} players (full): {names}.", values)
    : tn("{count} player: {names}.", "{count} players: {names}.", values);
}
