/** The buttons at the top of a table, and what they open. */

import { once, request } from "../api.js";
import { button, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { icon, iconButton } from "../parts/icons.js";
import { dataTable, openDialog } from "../parts/page.js";
import { signed } from "../words.js";
import { invitation } from "./invitation.js";
import { KEYS } from "./keyboard.js";
import { seatButtons } from "./seats.js";

/** @import { Link } from "./link.js" */
/** @import { About, View } from "../types.js" */

/**
 * @param {Link} link
 * @param {() => (() => void) | undefined} turnBoxes Gives the way to turn them, where there is one.
 */
export function menuButtons(link, turnBoxes) {
  /** @returns {Promise<About>} */
  const about = () => request(`/page/tables/${link.view.id}/about`);
  const howToPlay = once(async () => {
    const lines = (await about()).how_to_play.map((line) => h("p", {}, line));
    openDialog("How to play", lines, h("p", { class: "quiet" }, KEYS));
  });
  const menu = once(async () => openMenu(link, await about(), turnBoxes()));
  return [
    iconButton("help", "How to play", howToPlay),
    muteButton(),
    iconButton("menu", "Menu", menu),
  ];
}

function muteButton() {
  const draw = () => {
    element.setAttribute("aria-pressed", String(recall("muted", false)));
    fill(element, icon(recall("muted", false) ? "muted" : "sound"));
  };
  const element = iconButton("sound", "Mute", () => {
    remember("muted", !recall("muted", false));
    draw();
  });
  draw();
  return element;
}

/**
 * @param {Link} link
 * @param {About} about
 * @param {(() => void) | undefined} turnBoxes
 */
function openMenu(link, about, turnBoxes) {
  const { view } = link;
  const seats = view.seats.flatMap(({ name }, seat) => {
    const buttons = view.over || view.seats.length === 1 ? [] : seatButtons(link, seat);
    return buttons.length > 0 ? [h("li", {}, h("bdi", {}, name), buttons)] : [];
  });
  const record = { class: "button", href: `${link.path}/record`, download: "shutthebox-game.json" };
  const closing = h(
    "div",
    { class: "stack" },
    h("a", { class: "button", href: "/new" }, "New game"),
    (view.hints || view.over) &&
      h("a", { class: "button", href: `/t/${view.id}/review` }, "Review the game"),
    h("a", record, "Download the record"),
    turnBoxes && button("Switch between one box and a box each", turnBoxes),
    view.seats.length > 4 && standings(view),
    seats.length > 0 && h("ul", { class: "list" }, seats),
  );
  const dialog = openDialog(
    "This table",
    h("p", { class: "quiet" }, about.summary),
    closing,
    view.open && invitation(view.id, about),
  );
  closing.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLButtonElement && dialog.close(),
  );
}

/**
 * Everyone at once, which a crowded scoreboard cannot show.
 * @param {View} view
 */
function standings({ seats, totals, chips, winners, rules }) {
  const rank = (/** @type {number} */ seat) =>
    winners.includes(seat) ? -1 : Number(seats[seat].out || seats[seat].last_score === null);
  const order = [...seats.keys()].sort((a, b) => rank(a) - rank(b) || totals[a] - totals[b]);
  const rows = order.map((seat) => [
    h("bdi", {}, seats[seat].name, seats[seat].out && " (out)"),
    seats[seat].last_score === null ? "–" : totals[seat],
    ...(rules.stake ? [signed(chips[seat])] : []),
  ]);
  return dataTable(["Standings", "Total", ...(rules.stake ? ["Chips"] : [])], rows);
}
