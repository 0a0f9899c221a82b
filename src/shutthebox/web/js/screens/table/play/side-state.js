/** What one side of the table shows, and what a tap there means. Nothing here touches the page. */

import { flipsWith } from "../../../parts/box.js";
import { isScore } from "../../../parts/keypad.js";
import { called, t } from "../../../text.js";
import { inCompany } from "../result.js";
import { hasOnlyAScore, promptFor } from "./prompt.js";

/** @import { BoxState } from "../../../parts/box.js" */
/** @import { SeatView as Seat } from "../../../host.js" */
/** @import { View } from "../../../types.js" */

/**
 * @typedef {object} Assignment Which seats a side shows and plays for, and how.
 * @property {number} shown The seat whose box is on show.
 * @property {number} [mover] The seat that may act here. Its box may not be on show yet.
 * @property {boolean} undoes Whether the table's one Undo, and its Hurry, belong here.
 * @property {boolean} online
 * @property {boolean} ended The game is over, and the pause after its last turn too.
 * @property {number[]} scores `About.scores` where a score is kept, once loaded.
 * @property {boolean} typing This device enters a kept score as a number, and not as tiles.
 *
 * @typedef {object} Input What the player has done towards the next action.
 * @property {number[]} chosen Tiles tapped so far.
 * @property {number[]} faces Real dice entered so far.
 * @property {string} typed The digits of a score, so far.
 * @property {number[]} hinted
 * @property {string[]} advice The lines of a hint, or of the answer to a try at a sum.
 * @property {number} misses Wrong tries at this sum.
 * @property {boolean} sent
 *
 * @typedef {{ throw?: 1 | 2, roll?: number[], flip?: number[], left?: number[], score?: number, answer?: number[] }} Action
 *   An `answer` is a try at a sum, which may be wrong. With no tiles, it says that none fit.
 *
 * @typedef {object} Move A button beside the dice.
 * @property {string} label
 * @property {Action} action
 * @property {string} [note]
 * @property {number} [colour] Its player's colour, if another's box is on show.
 * @property {boolean} [brass] It is styled as the main button.
 * @property {boolean} [usual] The space bar presses it.
 * @property {boolean} [disabled]
 *
 * @typedef {Pick<Seat, "throws" | "flips" | "whole_turn" | "answering">} Offer
 */

/** @type {Input} */
export const NO_INPUT = {
  chosen: [],
  faces: [],
  typed: "",
  hinted: [],
  advice: [],
  misses: 0,
  sent: false,
};

/**
 * Says whether the player has entered something that has not been sent.
 * @param {Input} input
 */
export function halfMade({ chosen, faces, typed, sent }) {
  return !sent && chosen.length + faces.length + typed.length > 0;
}

/**
 * Works out all that a side draws and offers.
 * @param {View} view
 * @param {Assignment} assignment
 * @param {Input} input
 */
export function sideState(view, assignment, input) {
  // Nothing may be done while a request is out, or the view may be old.
  const idle = assignment.mover === undefined || input.sent || !assignment.online;
  /** @type {Offer} */
  const offer = idle
    ? { throws: [], flips: [], whole_turn: false, answering: false }
    : view.seats[Number(assignment.mover)];
  // Until someone has played, it is the rematch itself that can be undone.
  const undoes = view.may.includes("undo") || (view.may.includes("go_back") && inCompany(view));
  // A real throw is entered on its player's own box.
  const shown = input.faces.length > 0 ? (assignment.mover ?? assignment.shown) : assignment.shown;
  const passing = !idle && assignment.mover !== shown && view.yours.length > 1;
  return {
    offer,
    shown,
    /** The box is waiting to be passed to this player, who is on the same device. */
    next: passing && view.seats[Number(assignment.mover)],
    box: boxState(view, { ...assignment, shown }, input, offer),
    prompt: input.advice.length > 0 ? input.advice : promptFor(view, assignment, input),
    advised: input.advice.length > 0 || view.seats[assignment.shown].other_ways.length > 0,
    asksFaces: view.dice === "real" && offer.throws.length > 0,
    /** A whole turn is being entered here, or is being sent. */
    scoring: assignment.mover !== undefined && view.seats[assignment.mover].whole_turn,
    moves: moves(view, assignment, input, offer),
    undo: assignment.online && ((undoes && assignment.undoes) || halfMade(input)),
    hurry:
      assignment.online &&
      view.may.includes("hurry") &&
      assignment.undoes &&
      assignment.mover === undefined,
    hint: view.hints && !offer.answering && (offer.flips.length > 1 || offer.throws.length > 1),
  };
}

/**
 * @param {View} view
 * @param {Assignment} assignment
 * @param {Input} input
 * @param {Offer} offer
 * @returns {BoxState & { enabled: number[] }}
 */
function boxState(view, { shown, mover, ended, typing }, { chosen, faces, hinted, sent }, offer) {
  const entering = faces.length > 0 && mover !== undefined;
  const scoring = mover !== undefined && view.seats[mover].whole_turn;
  const seat = view.seats[shown];
  const standing = entering || view.layout.shared_box ? seat.open : (seat.left ?? seat.open);
  const flipped = view.tiles.filter((tile) => standing.includes(tile) !== chosen.includes(tile));
  const fitting = flipsWith(offer.flips, chosen);
  const toFlip = view.tiles.filter((tile) => seat.open.includes(tile) !== seat.opens);
  const onlyAScore = scoring ? typing : ended && hasOnlyAScore(view, seat);
  return {
    tiles: onlyAScore ? [] : view.tiles,
    open: scoring ? chosen : sent ? flipped : standing,
    dice: entering || scoring ? faces : seat.dice,
    seat: shown,
    colour: view.seats.length > 1 && !view.led ? seat.colour : 0,
    enabled: offer.whole_turn ? view.fresh : offer.answering ? toFlip : fitting.flat(),
    chosen: sent || scoring ? [] : chosen,
    hinted,
    glory: !scoring && !entering && seat.left?.length === 0,
    lastTile: !scoring && !seat.opens && !seat.left && standing.length === 1,
    plate: view.pupil ? "" : plate(view, shown, ended),
  };
}

/**
 * Gives the text on a box's nameplate. At the end, only a winner is named.
 * @param {View} view
 * @param {number} seat
 * @param {boolean} ended
 */
function plate({ seats, winners }, seat, ended) {
  if (seats.length === 1 || (ended && !winners.includes(seat))) return "";
  return `${ended ? "★ " : ""}${called(seats[seat].name)}`;
}

/**
 * @param {View} view
 * @param {Assignment} assignment
 * @param {Input} input
 * @param {Offer} offer
 * @returns {Move[]}
 */
function moves(
  view,
  { shown, mover, typing, scores },
  { chosen, faces, typed },
  { throws, flips, whole_turn, answering },
) {
  if (mover === undefined) return [];
  const main = { brass: true, usual: true };
  if (whole_turn) {
    // Each keeps its position, so that a late second tap on Done cannot shut the next player's box.
    const none = chosen.length + typed.length === 0;
    const action = typing ? { score: Number(typed) } : { left: chosen };
    return [
      { label: t("All shut!"), action, disabled: !none },
      { label: t("Done"), action, disabled: typing ? !isScore(typed, scores) : none, ...main },
    ];
  }
  if (answering) {
    return [
      { label: t("No tiles fit"), action: { answer: [] } },
      { label: t("Done"), action: { answer: chosen }, disabled: chosen.length === 0, ...main },
    ];
  }
  if (flips.some((flip) => String(flip) === String(chosen))) {
    const tiles = { tiles: chosen.join(" + ") };
    const label = view.seats[mover].opens ? t("Open {tiles}", tiles) : t("Shut {tiles}", tiles);
    return [{ label, action: { flip: chosen }, ...main }];
  }
  if (view.dice === "real") {
    const justOne = faces.length === 1 && throws.includes(1);
    const usual = !throws.includes(2);
    return justOne
      ? [{ label: t("Just one die"), action: { roll: faces }, usual, brass: usual }]
      : [];
  }
  const seat = view.seats[mover];
  // Where there is a choice of dice, neither is made to look the better: that is for a hint.
  return [...throws].reverse().map((count) => {
    const howMany = count === 1 ? t("one die") : throws.length > 1 ? t("two dice") : "";
    const round = seat.left && view.layout.scored && t("Round {round}", { round: seat.turns + 1 });
    const note = howMany || (mover === shown ? round || "" : called(seat.name));
    return {
      label: t("Roll"),
      note,
      action: { throw: /** @type {1 | 2} */ (count) },
      colour: mover !== shown && view.yours.length > 1 ? seat.colour : undefined,
      brass: true,
      usual: count === seat.usual_throw,
    };
  });
}

/**
 * Adds a real die's face, and gives the roll once there are two. One die is never sent unasked,
 * since a player who threw two would enter the other for the next player.
 * @param {Offer} offer
 * @param {Input} input
 * @param {number} face
 * @returns {[Input, Action?]}
 */
export function withFace(offer, input, face) {
  const faces = offer.throws.includes(2) ? [...input.faces, face] : [face];
  return [{ ...input, faces, advice: [] }, faces.length === 2 ? { roll: faces } : undefined];
}
