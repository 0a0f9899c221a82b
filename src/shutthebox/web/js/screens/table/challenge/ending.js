/** The card at the end of a challenge, of a day's game, or of a pupil's. */

import { address } from "../../../addresses.js";
import { keepTime } from "../../../clock.js";
import { button, h, linkButton } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { qrCode } from "../../../parts/invitation.js";
import { dataTable, folded, quiet } from "../../../parts/layout.js";
import { progress } from "../../../parts/progress.js";
import { t } from "../../../text.js";
import { call } from "../../../transport.js";
import { dayInWords, dayOf, figure, nameTag, sum } from "../../../values.js";
import { goOnTo } from "../result.js";
import { changeName, linkOf, nameField, shareForm } from "./sharing.js";

/** @import { Connection } from "../../../connection.js" */
/** @import { Child, Listener } from "../../../dom.js" */
/** @import { Card, MarkedBox, Rivalry, Standing } from "../../../host.js" */
/** @typedef {{ card: (result: Card | undefined, praise: Child) => Child, buttons: () => Child }} Ending */

const MARKS = {
  best: ["✓", t("best choices")],
  near: ["~", t("a small slip")],
  off: ["✗", t("a costly slip")],
};
const UNFOLDED = 3; // rivals

/**
 * @param {Connection} connection
 * @param {AbortSignal} signal
 * @returns {Ending}
 */
export function endingOf(connection, signal) {
  const { id, day, rules, challenge } = connection.view;
  if (challenge?.for_class) return forAPupil(connection);
  if (day) keepTime(signal);
  const form = shareForm(connection);
  const play = (/** @type {string | undefined} */ daily) =>
    goOnTo(connection, call("make", { daily, players: [{ unnamed: true }] }));
  const again = () => (day ? play(undefined) : goOnTo(connection, call("challenge", { rules })));

  return {
    card(result, praise) {
      const everyone = connection.view.challenge?.standings ?? [];
      const tomorrow =
        day && day < dayOf() ? button(t("Today's game"), () => play(dayOf())) : nextGame();
      return [
        day && quiet(dayInWords(day)),
        (result || !day) && form(result?.share),
        standings(everyone),
        h(
          "div",
          { class: "findings", "aria-live": "polite" },
          result
            ? [
                praise,
                (day || everyone.length === 0) && h("p", {}, result.compared),
                result.boxes && marks(result.boxes),
                rivalries(result.rivals),
              ]
            : progress(),
        ),
        day && tomorrow,
      ];
    },
    buttons: () => [
      button(
        [t("Play again"), " ", h("small", {}, day ? t("new dice") : t("a new challenge"))],
        again,
      ),
      linkButton(address.review(id), t("Review")),
    ],
  };
}

/**
 * Asks for a pupil's name, and then shows a QR code for the teacher to scan.
 * @param {Connection} connection
 * @returns {Ending}
 */
function forAPupil(connection) {
  const { id } = connection.view;
  const link = fetched(() => linkOf(id));
  let correcting = false;
  /** @type {Listener} */
  const onsubmit = async ({ target }) => {
    await linkOf(id, target.own.value.trim());
    correcting = false;
  };
  const next = () =>
    confirm(t("Has your teacher scanned this code?")) &&
    goOnTo(connection, call("next_pupil", { id }));
  const name = () => connection.view.challenge?.name;
  return {
    card() {
      const code = name() && !correcting && link(name());
      if (code)
        return [
          h("p", { class: "good" }, nameTag(String(name()))),
          qrCode(code),
          h("p", {}, t("Show this to your teacher.")),
          changeName(String(name()), () => (correcting = true)),
        ];
      const done = h("button", { class: "brass" }, t("Done"));
      return [
        h("p", {}, t("What is your name?")),
        h("form", { class: "share", onsubmit }, nameField(name(), "off"), done),
      ];
    },
    buttons: () => [
      linkButton(address.review(id), t("Review")),
      name() && button(t("Next pupil"), next),
    ],
  };
}

/** @param {Standing[]} everyone */
function standings(everyone) {
  if (!everyone.some(({ own }) => own)) return; // There are no others, or their scores are to come.
  const rounds = Math.max(...everyone.map(({ scores }) => scores?.length ?? 0));
  const each = Array.from({ length: rounds > 1 ? rounds : 0 }, (_, n) => n);
  const rows = everyone.map(({ name, scores, place, own }) => [
    h(
      "span",
      { class: own && "own" },
      h("small", { class: place === 1 && "first" }, place),
      nameTag(name),
    ),
    ...each.map((n) => scores?.[n] ?? ""),
    h("b", {}, figure(sum(scores ?? []))),
  ]);
  const heads = [t("Player"), ...each.map((n) => String(n + 1)), t("Total")];
  return h("div", { class: "league standings" }, dataTable(heads, rows));
}

/** @param {Rivalry[]} rivals */
function rivalries(rivals) {
  const lines = rivals.map(({ parting, running }) =>
    h("p", { class: "rivalry" }, running && [h("b", {}, running), " "], parting),
  );
  return lines.length > UNFOLDED ? folded(t("Where your choices parted"), "", lines) : lines;
}

/** @param {MarkedBox[]} boxes */
function marks(boxes) {
  const items = boxes.map(({ score, mark }) => {
    const [sign, meaning] = MARKS[mark];
    return h("li", { class: mark }, score, h("b", { role: "img", "aria-label": meaning }, sign));
  });
  const key = Object.entries(MARKS).map(([mark, [sign, meaning]]) =>
    h("span", { class: mark }, h("b", {}, sign), `\u00a0${meaning} `),
  );
  return [
    h("ol", { class: "marks" }, items),
    h("p", { class: "quiet key" }, t("The marks are for choices, not luck."), " ", key),
  ];
}

function nextGame() {
  const minutes = Math.ceil((new Date().setHours(24, 0, 0, 0) - Date.now()) / 60_000);
  const wait = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
  return quiet(t("The next game comes at midnight, in {hours} h {minutes} min.", wait));
}
