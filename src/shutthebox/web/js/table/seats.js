/** Keeping the game going: seats that are away, free, or in a bot's hands. */

import { button, h } from "../dom.js";
import { named } from "../words.js";

/** @import { Link } from "./link.js" */

/**
 * What this device can do about a seat.
 * @param {Link} link
 * @param {number} seat
 */
export function seatButtons(link, seat) {
  const { view } = link;
  const { held_by, name, free } = view.seats[seat];
  const mine = view.yours.includes(seat);
  const mayGive = mine || view.replaceable.includes(seat);
  /** @type {[boolean, string, string][]} */
  const offers = [
    [free, `Play as ${named(name)}`, "me"],
    [mine && held_by === "stand-in", "Take it back", "me"],
    [mayGive && held_by !== "stand-in", "Hand to a bot", "bot"],
    [mayGive && !mine && !free, "Free the seat", "free"],
  ];
  return offers
    .filter(([offered]) => offered)
    .map(([, label, to]) => button(label, () => link.send(`seats/${seat}`, { to })));
}

/**
 * The most pressing thing about the table, if there is one.
 * @param {Link} link
 */
export function notice(link) {
  const { view } = link;
  if (!link.online) return ["Connection lost. Reconnecting…"];
  if (view.over) return view.rematch ? ["The rematch has begun."] : [];
  const name = (/** @type {number} */ seat) => named(view.seats[seat].name);
  const about = (/** @type {number} */ seat, /** @type {string} */ words) => [
    h("span", {}, words),
    ...seatButtons(link, seat),
  ];
  const lent = view.yours.find((seat) => view.seats[seat].held_by === "stand-in");
  const awaited = view.to_move.find(
    (seat) => view.replaceable.includes(seat) && view.seats[seat].held_by !== "stand-in",
  );
  const pressing = [
    ...(awaited === undefined
      ? []
      : about(
          awaited,
          view.seats[awaited].free
            ? `The seat of ${name(awaited)} is free.`
            : `${name(awaited)} is away.`,
        )),
    ...(lent === undefined ? [] : about(lent, `A bot is playing for ${name(lent)}.`)),
  ];
  if (pressing.length > 0 || view.yours.length > 0) return pressing;
  const free = view.seats.flatMap((seat, n) => (seat.free ? seatButtons(link, n).slice(0, 1) : []));
  return view.maker && free.length === 0 ? [] : ["You are watching.", ...free];
}
