/** A device with no seat: everyone at once, and at the end the results. */

import { address } from "../../../addresses.js";
import { button, h, linkButton } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { classFigures } from "../../../parts/class-figures.js";
import { invited, qrCode, shortCode } from "../../../parts/invitation.js";
import { homeLink } from "../../../parts/layout.js";
import { averageTurn, cutShort, hasScores, shownSeats } from "../../../parts/sheet.js";
import { t } from "../../../text.js";
import { call } from "../../../transport.js";
import { nameTag } from "../../../values.js";
import { Announcer, perform } from "../announcer.js";
import { doorButton } from "../door.js";
import { headline } from "../headline.js";
import { liveSheet, menuButtons } from "../menu.js";
import { notice } from "../notice.js";
import { goBackButton, resultButtons } from "../result.js";
import { endButton } from "../seats.js";
import { wall } from "./wall.js";

/** @import { Connection } from "../../../connection.js" */
/** @import { View } from "../../../types.js" */
/** @import { Face, Stay } from "../table.js" */

const ON_A_SHEET = 10; // players

/**
 * @param {Stay} stay
 * @returns {Face}
 */
export function open({ connection, nameForm }) {
  const { id } = connection.view;
  const about = fetched(() => invited(id));
  const results = fetched(() => call("results", { id }));
  const announcer = new Announcer();
  const few = () => connection.view.seats.length <= ON_A_SHEET && connection.view.ranking;

  function draw() {
    const { view } = connection;
    const invitation = about();
    const { over, ranking } = view;
    const chalked = few() && hasScores(view) && (over || view.dice === "score-only");
    const figures = over && (view.led || !ranking) && results(view.actions);
    const basis = cutShort(view) ? t("Ranked by the average turn.") : "";
    const heading = h(
      "div",
      { class: "headline" },
      h("h1", {}, view.layout.own_pace && !over ? t("Everyone plays") : headline(view)),
      !over && !chalked && h("p", { class: "quiet" }, view.stage),
    );
    const corner = invitation?.short_code && [shortCode(invitation), qrCode(invitation.link)];
    const showing = [
      (!over || !hasScores(view)) && !chalked && wall(view),
      chalked && liveSheet(connection, over ? "" : view.stage),
      over && ranking && !few() && rankingList(view),
      figures && h("div", { class: "stack class-figures" }, classFigures(figures)),
    ];
    return h(
      "div",
      { class: ["table big-screen", over && "over"], style: { "--players": view.seats.length } },
      h(
        "header",
        { class: "bar" },
        homeLink(),
        heading,
        h("div", { class: "row tools" }, tools(connection)),
        menuButtons(connection, chalked),
        h("div", { class: "corner" }, corner),
      ),
      notice(connection, nameForm),
      over && ranking && h("p", { class: "lead ending" }, `${view.ending} ${basis}`.trim()),
      h("div", { class: "showing" }, showing),
      announcer.draw(),
    );
  }

  return {
    draw,
    changed: (before) => few() && announcer.tell(connection.view, before),
    drawn: (before) => few() && perform(connection.view, before),
  };
}

/** @param {Connection} connection */
function tools(connection) {
  const { id, over, led, maker, ranking } = connection.view;
  const flip = () => connection.send("switch", { ranking: !ranking });
  const teachers = [
    doorButton(connection),
    button(ranking ? t("Hide the ranking") : t("Show the ranking"), flip),
    linkButton(address.results(id), t("Results")),
    endButton(connection),
  ];
  return [
    over && (maker || !led) && resultButtons(connection),
    goBackButton(connection),
    led && maker && teachers,
  ];
}

/** @param {View} view */
function rankingList(view) {
  const { seats, winners } = view;
  const items = shownSeats(view)
    .filter((seat) => !seats[seat].gone)
    .sort((a, b) => Number(seats[a].place) - Number(seats[b].place))
    .map((seat) => {
      const { place, name, shown_score } = seats[seat];
      const score = (cutShort(view) ? averageTurn(view, seat) : shown_score) ?? "–";
      const line = [h("small", {}, place), nameTag(name), h("b", {}, score)];
      return h("li", { class: winners.includes(seat) && "winner" }, line);
    });
  return h("ol", { class: "slate ranking", "aria-label": t("Results"), tabindex: 0 }, items);
}
