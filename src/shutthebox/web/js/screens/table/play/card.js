/** The card under a lone player's last box. The headline has the score, and the box its working. */

import { address } from "../../../addresses.js";
import { keepTime } from "../../../clock.js";
import { button, h, linkButton } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { shareButton } from "../../../parts/clipboard.js";
import { confetti } from "../../../parts/confetti.js";
import { sound } from "../../../parts/sound.js";
import { t } from "../../../text.js";
import { call } from "../../../transport.js";
import { dayInWords, dayOf } from "../../../values.js";
import { goOnTo } from "../result.js";

/** @import { Connection } from "../../../connection.js" */
/** @import { Card, MarkedBox } from "../../../host.js" */

const MARKS = {
  best: ["✓", t("best choices")],
  near: ["~", t("a small slip")],
  off: ["✗", t("a costly slip")],
};

/**
 * @param {Connection} connection
 * @param {AbortSignal} signal
 */
export function resultCard(connection, signal) {
  const { id, day, over: endedEarlier } = connection.view;
  const card = fetched(() => call("card", { id }));
  const prepare = () => card(connection.view.revision);
  if (day) keepTime(signal);

  /** @param {string} [daily] */
  function play(daily) {
    const { rules, seats } = connection.view;
    const players = [seats[0].unnamed ? { unnamed: true } : { name: seats[0].name }];
    return goOnTo(connection, call("make", daily ? { daily, players } : { rules, players }));
  }

  function celebrate() {
    if (endedEarlier || !connection.view.totals[0]) return; // A shut box has had its own.
    sound("glory");
    confetti();
  }

  /** @param {Card} result */
  function findings({ compared, personal_best, moves, boxes, streak, share }) {
    const news = [personal_best && t("A personal best!"), streak].filter(Boolean).join(" · ");
    return [
      share && shareButton(t("Share"), share, { class: "brass" }),
      news && h("p", { class: "good", made: () => personal_best && celebrate() }, news),
      h("p", {}, compared),
      boxes ? marks(boxes) : h("p", {}, moves),
    ];
  }

  function draw() {
    const result = prepare();
    const next = day && day < dayOf() ? button(t("Today's game"), () => play(dayOf())) : nextGame();
    return h(
      "div",
      { class: "slate card" },
      day && h("p", { class: "quiet" }, dayInWords(day)),
      h("div", { class: "findings", "aria-live": "polite" }, result && findings(result)),
      day && next,
    );
  }

  /** After a day's game, Share is the one brass button. */
  const buttons = () => [
    button([t("Play again"), " ", h("small", {}, t("new dice"))], () => play()),
    linkButton(address.review(id), t("Review")),
  ];

  return { prepare, draw, buttons };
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
  const words = t("The next game comes at midnight, in {hours} h {minutes} min.", wait);
  return h("p", { class: "quiet" }, words);
}
