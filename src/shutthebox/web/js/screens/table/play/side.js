/** One side of the table: a box, and the controls of whoever is to play at it. */

import { button, h } from "../../../dom.js";
import { remember } from "../../../memory.js";
import { box, withTile } from "../../../parts/box.js";
import { FACES, faceButtons } from "../../../parts/dice.js";
import { icon } from "../../../parts/icons.js";
import { entrySwitch, keypad, withDigit } from "../../../parts/keypad.js";
import { colourClass, token } from "../../../parts/player.js";
import { followSolve, solveProgress } from "../../../parts/progress.js";
import { sound } from "../../../parts/sound.js";
import { complain } from "../../../refusal.js";
import { redraw } from "../../../render.js";
import { t } from "../../../text.js";
import { call } from "../../../transport.js";
import { nameTag } from "../../../values.js";
import { latestRemark } from "../announcer.js";
import { yourGoButton } from "../inviting.js";
import { goBack } from "../result.js";
import { halfMade, NO_INPUT, sideState, withFace } from "./side-state.js";

/** @import { Connection } from "../../../connection.js" */
/** @import { Listener } from "../../../dom.js" */
/** @import { Announcer } from "../announcer.js" */
/** @import { Action, Input, Move, Assignment } from "./side-state.js" */

const TRIES = 6;
const MISSES_ALONE = 2; // wrong tries at a sum, before the answer is shown
const LONG_PROMPT = 26; // characters

/** Holds what the player has entered towards their next action, and sends it once complete. */
export class Side {
  #entered = { step: "", input: NO_INPUT };
  /** @type {Map<string, Pick<Input, "chosen" | "typed">>} For each turn of a kept score, until saved. */
  #unsaved = new Map();
  #undoing = false;
  #awaitingHint = false;
  #ownUndo = -1; // the revision after this device's last undo
  #connection;
  #getAssignment;
  #announcer;
  #solved;

  /**
   * @param {Connection} connection
   * @param {() => Assignment} getAssignment
   * @param {Announcer} announcer
   */
  constructor(connection, getAssignment, announcer) {
    this.#connection = connection;
    this.#getAssignment = getAssignment;
    this.#announcer = announcer;
    this.#solved = followSolve(connection.view.id);
  }

  get assignment() {
    return this.#getAssignment();
  }

  get state() {
    return sideState(this.#connection.view, this.assignment, this.#input);
  }

  /** Names the mover's present step. Input from another step is ignored. */
  get #step() {
    const { mover } = this.assignment;
    return mover === undefined ? "" : `${mover}:${this.#connection.view.seats[mover].step}`;
  }

  /** Names the turn that is being entered, where a score is kept. */
  get #turn() {
    const { mover } = this.assignment;
    const { seats, sheet } = this.#connection.view;
    return mover !== undefined && seats[mover].whole_turn
      ? `${seats[mover].person}:${sheet.length}`
      : "";
  }

  get #input() {
    return this.#entered.step === this.#step ? this.#entered.input : this.#freshInput;
  }

  get #freshInput() {
    return { ...NO_INPUT, ...this.#unsaved.get(this.#turn) };
  }

  // Drawing

  draw() {
    const state = this.state;
    const { ended, typing } = this.assignment;
    const { view } = this.#connection;
    const long = state.prompt.join("").length > LONG_PROMPT;
    const wait = this.#wait(state.advised);
    const prompt = h(
      "p",
      { class: ["prompt", long && "long", state.advised && "advice"] },
      wait ?? state.prompt.map((line) => [h("span", {}, line), " "]),
    );
    if (ended) return box(state.box, { controls: h("div", { class: "controls" }, prompt) });

    const { next } = state;
    const moves =
      state.hurry && !wait
        ? button(t("Tap to hurry"), () => {}, { class: "hurry" })
        : state.moves.map((move) => this.#button(move));
    const hint = [icon("hint"), t("Hint")];
    const controls = h(
      "div",
      { class: ["controls", view.dice === "real" && "real"] },
      prompt,
      h(
        "div",
        { class: ["hands", next && "handover", next && colourClass(next.colour)] },
        next && state.asksFaces && h("p", {}, token(next.colour), nameTag(next.name)),
        state.asksFaces && faceButtons((face) => this.#enterFace(face)),
        state.scoring && typing && keypad((digit) => this.#type(digit)),
        h(
          "div",
          { class: "buttons" },
          h("div", { class: "moves" }, moves, state.moves.length === 0 && yourGoButton(view)),
          this.undoButton(),
          state.hint && button(hint, () => void this.hint(), { class: "tool hint" }),
          state.scoring && entrySwitch(typing, () => this.#switchEntry()),
        ),
      ),
    );
    const throws = state.moves.length === 1 && state.moves[0].action.throw;
    /** @type {Listener} */
    const onBaize = ({ target }) => void (throws && !target.closest("button") && this.proceed());
    /** @type {Listener} */
    const onclick = ({ target }) => void (target.closest(".undo") || this.#hurry());
    const baize = { "data-about": this.#step, onclick: onBaize };
    const onTap = (/** @type {number} */ tile) => this.#tap(tile);
    return box(state.box, { onTap, controls, baize, onclick });
  }

  /**
   * Shows how far the solve has got, if a hint or a bot is waiting for one.
   * @param {boolean} advised The prompt has been given over to the coach.
   */
  #wait(advised) {
    const { revision, to_move, seats, layout } = this.#connection.view;
    if (this.#awaitingHint && advised) return solveProgress(this.#solved(revision));
    const botsGo = !layout.at_once && ["bot", "stand-in"].includes(seats[to_move[0]]?.held_by);
    const done = botsGo ? this.#solved(revision) : undefined;
    return done === undefined ? undefined : solveProgress(done);
  }

  undoButton() {
    const about = `${this.#connection.view.revision} ${halfMade(this.#input)}`;
    const props = { class: "tool undo", "data-about": about };
    return this.state.undo && button([icon("undo"), t("Undo")], () => void this.undo(), props);
  }

  /** @param {Move} move */
  #button({ label, note, colour, action, brass, usual, disabled }) {
    const words = h("span", {}, label, note && [" ", h("small", {}, h("bdi", {}, note))]);
    const props = {
      key: `${this.#step} ${label} ${note}`,
      class: [brass && "brass", usual && "usual"],
      disabled,
    };
    const send = () => void this.#take(this.#input, action);
    return button([colour !== undefined && token(colour), words], send, props);
  }

  // Input

  /**
   * Keeps the input, and sends the action if there is one.
   * @param {Input} input
   * @param {Action} [given] The action that the input completes.
   */
  async #take(input, given) {
    const action = given?.answer ? this.#mark(given.answer) : given;
    const seat = this.assignment.mover;
    const step = this.#step;
    const turn = this.#turn;
    const sending = action && seat !== undefined && !input.sent;
    this.#entered = { step, input: sending ? { ...input, sent: true } : input };
    if (turn) this.#unsaved.set(turn, { chosen: input.chosen, typed: input.typed });
    if (!sending) return;
    const own = { seat, step: this.#connection.view.seats[seat].step };
    const fields = { ...own, ...action, answer: undefined };
    if (await this.#connection.send(action.answer ? "admit_stuck" : "act", fields, TRIES))
      this.#unsaved.delete(turn);
    if (step !== this.#step) return;
    this.#take(this.#freshInput); // It did not go through.
    redraw();
  }

  /**
   * Gives a function that shows advice, unless play has moved on by then.
   * @returns {(advice: string[], more?: Partial<Input>) => void}
   */
  #adviser() {
    const step = this.#step;
    return (advice, more) => {
      if (step !== this.#step || this.#input.sent) return;
      this.#announcer.say(advice.join(" "));
      this.#take({ ...this.#input, advice, ...more });
      redraw();
    };
  }

  /**
   * Checks a try at a sum. A right one gives an action; a wrong one is explained, and not played.
   * @param {number[]} tiles
   * @returns {Action | undefined}
   */
  #mark(tiles) {
    const { flips } = this.state.offer;
    const seat = Number(this.assignment.mover);
    const advise = this.#adviser();
    if (flips.some((flip) => String(flip) === String(tiles))) return { flip: tiles };
    if (flips.length + tiles.length === 0) return { answer: [] };
    const misses = this.#input.misses + 1;
    const hinted = misses > MISSES_ALONE ? (flips[0] ?? []) : [];
    const help = flips.length > 0 ? t("Try the tiles with a star.") : t("This time, no tiles fit.");
    const reply = call("check_sum", { id: this.#connection.view.id, seat, tiles });
    reply.then((words) =>
      advise([misses > MISSES_ALONE ? help : words], { chosen: [], misses, hinted }),
    );
  }

  /** @param {number} tile */
  #tap(tile) {
    const { flips, answering } = this.state.offer;
    const [chosen, whole] = withTile(flips, this.#input.chosen, tile);
    const action = whole && !answering ? { flip: chosen } : undefined;
    this.#take({ ...this.#input, chosen, advice: [] }, action);
    if (!action) sound("tap");
  }

  /** @param {string} digit */
  #type(digit) {
    if (!this.state.offer.whole_turn) return;
    this.#take({
      ...this.#input,
      typed: withDigit(this.#input.typed, digit, this.assignment.scores),
    });
    sound("tap");
  }

  #switchEntry() {
    remember("typing", !this.assignment.typing);
    this.#clear();
  }

  #clear() {
    this.#take({ ...this.#input, chosen: [], faces: [], typed: "" });
  }

  #hurry() {
    if (this.state.hurry) this.#connection.send("hurry", {});
  }

  /** @param {number} face */
  #enterFace(face) {
    if (this.state.asksFaces) this.#take(...withFace(this.state.offer, this.#input, face));
  }

  /**
   * Takes a number key as a tile, a digit, a die's face or a number of dice, whichever is wanted.
   * @param {number} typed
   */
  number(typed) {
    const { box, asksFaces, offer, scoring } = this.state;
    if (scoring && this.assignment.typing) typed <= 10 && this.#type(String(typed % 10));
    else if (box.enabled.includes(typed)) this.#tap(typed);
    else if (asksFaces) FACES.includes(typed) && this.#enterFace(typed);
    else if (offer.throws.length > 1 && offer.throws.includes(typed)) {
      this.#take(this.#input, { throw: /** @type {1 | 2} */ (typed) });
    }
  }

  /** Throws, finishes what is being entered, or hurries the bots. */
  proceed() {
    this.#hurry();
    const { moves } = this.state;
    const next = moves.find((move) => move.usual) ?? moves[0];
    if (next && !next.disabled) this.#take(this.#input, next.action);
  }

  /** Rubs out whatever has been entered and not yet sent. */
  erase() {
    if (halfMade(this.#input)) this.#clear();
  }

  async undo() {
    const { revision, layout, may, open } = this.#connection.view;
    if (halfMade(this.#input)) return this.#clear();
    if (!this.state.undo || this.#undoing) return;
    if (!may.includes("undo")) {
      if (confirm(t("Undo the rematch, and go back to the last game?"))) goBack(this.#connection);
      return;
    }
    // Two people who see one mistake both reach for Undo, and one of them is a moment late.
    const last = layout.own_pace ? undefined : latestRemark(this.#connection.view);
    const others = last?.kind.startsWith("undid") && open && revision !== this.#ownUndo;
    if (others && !confirm(`${last?.words} ${t("Take back the one before it too?")}`)) return;
    const notThat = t("Undo takes back the last turn played, and not the correction. Go on?");
    if (last?.kind === "corrected" && !confirm(notThat)) return;
    this.#undoing = true;
    this.#ownUndo = (await this.#connection.send("undo", { revision }, TRIES))?.revision ?? -1;
    this.#undoing = false;
  }

  async hint() {
    const seat = this.assignment.mover;
    const advise = this.#adviser();
    if (!this.state.hint || seat === undefined) return;
    const slow = setTimeout(() => advise([t("Working out the whole game…")]), 300);
    this.#awaitingHint = true;
    const advice = await call("hint", { id: this.#connection.view.id, seat }).catch(complain);
    this.#awaitingHint = false;
    clearTimeout(slow);
    advise(advice?.lines ?? [], { chosen: [], hinted: advice?.choices[0].flip ?? [] });
  }
}
