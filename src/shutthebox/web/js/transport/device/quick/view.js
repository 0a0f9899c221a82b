/**
 * What a quick game looks like. It knows no rule: each box is looked up in what the engine wrote out
 * when the app was built. `tests/app/test_quick.py` holds the result to the host's own view.
 */

import { t } from "../../../text.js";
import { series, sum } from "../../../values.js";

/** @import { About, View } from "../../../host.js" */

/**
 * @typedef {object} QuickGame As it is stored: see Python's `requests.adopting`.
 * @property {string} date
 * @property {string[]} moves Each is "0 roll 2 5", "0 flip 3 4" or "undo".
 * @property {string} [seed]
 * @property {number} rounds
 * @property {string[]} links
 *
 * @typedef {object} Box One set of open tiles.
 * @property {number[]} throws
 * @property {number} usual
 * @property {number} score
 * @property {string} needed
 * @property {string} scoring
 * @property {number[][]} flips For each total from 1, their places in the list of all flips.
 *
 * @typedef {object} Kind A plain game, a day's, or a challenge of so many rounds.
 * @property {View} view Before its first throw.
 * @property {Pick<View, "may" | "offers">} over
 * @property {About} about
 *
 * @typedef {object} Written What `tools/app/quick.py` writes.
 * @property {Box[]} boxes Tile n is bit n - 1 of a box's index.
 * @property {number[][]} flips
 * @property {string[]} stuck Why, for each total from 1.
 * @property {Record<string, Kind>} kinds
 */

export const UNDO = "undo";
const REMARKS_KEPT = 5;
const LOG_LENGTH = 6;

/** @param {Pick<QuickGame, "seed" | "rounds">} game */
export function kindOf({ seed, rounds }) {
  return !seed ? "plain" : seed.includes("-") ? "day" : String(rounds);
}

/**
 * Plays a game's moves through, and gives where that leaves its one player.
 * @param {Written} written
 * @param {QuickGame} game
 */
export function played({ boxes, flips, stuck, kinds }, game) {
  const { fresh } = kinds[kindOf(game)].view;
  const boxOf = (/** @type {number[]} */ open) => boxes[sum(open.map((tile) => 2 ** (tile - 1)))];
  /** @type {string[]} */
  const actions = [];
  for (const move of game.moves) move === UNDO ? actions.pop() : actions.push(move);

  /** @type {number[]} */
  const none = [];
  const seat = {
    open: fresh,
    dice: none,
    flips: /** @type {number[][]} */ ([]),
    flipped: none,
    why_stuck: "",
  };
  /** @type {{ left: number[] | null, scores: number[], throws: number, events: string[], log: string[] }} */
  const state = { left: null, scores: [], throws: 0, events: [], log: [] };
  for (const action of actions) {
    const [, kind, ...rest] = action.split(" ");
    const numbers = rest.map(Number);
    /** @type {string[]} */
    const news = [];
    if (kind === "roll") {
      const total = sum(numbers);
      const fitting = boxOf(seat.open).flips[total - 1].map((place) => flips[place]);
      Object.assign(seat, { dice: numbers, flips: fitting, flipped: none, why_stuck: "" });
      Object.assign(state, { left: null, throws: state.throws + 1, events: ["throw"] });
      const dice = numbers.length > 1 ? `${numbers.join(" + ")} = ${total}` : total;
      news.push(t("You rolled {dice}.", { dice }));
      if (fitting.length === 0) {
        seat.why_stuck = stuck[total - 1];
        state.events.push("stuck");
        news.push(t("You got stuck with {tiles} open.", { tiles: series(seat.open) }));
      }
    } else {
      const open = seat.open.filter((tile) => !numbers.includes(tile));
      Object.assign(seat, { open, flips: [], flipped: numbers });
      state.events = open.length > 0 ? ["flip"] : ["flip", "shut"];
      news.push(t("You shut {tiles}.", { tiles: series(numbers) }));
      if (open.length === 0) news.push(t("You shut the box!"));
    }
    if (state.events.length > 1) {
      const { score: number } = boxOf(seat.open);
      Object.assign(state, { left: seat.open, scores: [...state.scores, number], throws: 0 });
      const total = sum(state.scores);
      news.push(
        total === number
          ? t("You scored {number}.", { number })
          : t("You scored {number}, for a total of {total}.", { number, total }),
      );
      state.events.push("score");
      if (state.scores.length < game.rounds) seat.open = fresh;
      else state.events.push("end");
    }
    state.log.push(news.join(" "));
  }
  const scoring = seat.why_stuck && state.left ? boxOf(state.left).scoring : "";
  return { ...state, seat: { ...seat, scoring }, box: boxOf(seat.open) };
}

/**
 * @param {Written} written
 * @param {QuickGame} game
 * @param {string} id
 * @param {string} asker
 * @param {string[]} rivals The names of those who have played it. Their scores wait for the host.
 * @returns {View}
 */
export function viewOf(written, game, id, asker = "", rivals = []) {
  const kind = JSON.stringify(written.kinds[kindOf(game)]);
  /** @type {Kind} */
  const { view, over: atTheEnd } = JSON.parse(kind.replaceAll("{id}", id));
  const { seat, box, left, scores, events, log } = played(written, game);
  const over = scores.length === game.rounds;
  const total = sum(scores);
  const turns = scores.length;
  const toThrow = !over && seat.flips.length === 0;
  const won = over && !game.seed && total === 0;
  const ending = won
    ? t("You won by shutting the box.")
    : t("You finished with a score of {total}.", { total });
  const { may, offers } = over ? atTheEnd : view;
  const undoes = !game.seed && events.includes("flip");
  const remark = {
    kind: "undid-flip",
    player: "You",
    words: t("You took back a choice of tiles."),
  };
  const undone = game.moves.flatMap((move, n) =>
    move === UNDO ? { ...remark, revision: n + 2 } : [],
  );
  const standings = rivals.map((name) => ({ name, scores: null, place: null, own: false }));
  const rounds = { round: turns + 1, rounds: game.rounds };
  return {
    ...view,
    revision: game.moves.length + 1,
    status: over ? "over" : "playing",
    over,
    totals: [total],
    to_move: over ? [] : [0],
    sheet: [...scores, ...(over ? [] : [null])].map((score) => [score]),
    winners: won ? [0] : [],
    stage: over || game.rounds === 1 ? "" : t("Round {round} of {rounds}", rounds),
    ending: over ? ending : "",
    actions: log.length,
    actor: log.length > 0 ? 0 : null,
    events,
    news: log.at(-1) ?? "",
    log: log
      .map((news, n) => {
        const last = over && n === log.length - 1;
        return /** @type {[number, string]} */ ([n + 1, last ? `${news} ${ending}` : news]);
      })
      .slice(-LOG_LENGTH),
    remarks: undone.slice(-REMARKS_KEPT),
    may: undoes ? [...may, "undo"] : may,
    offers,
    day: view.day && String(game.seed),
    challenge: view.challenge && { ...view.challenge, asker, standings },
    seats: [
      {
        ...view.seats[0],
        ...seat,
        step: game.moves.length,
        throws: toThrow ? box.throws : [],
        usual_throw: toThrow ? box.usual : null,
        needed: toThrow && view.hints ? box.needed : "",
        left,
        turns,
        still_plays: !over,
        last_score: scores.at(-1) ?? null,
        score: over ? scores[turns - 1] : null,
        shown_score: turns > 0 ? total : null,
      },
    ],
  };
}
