/** One side of the table: a box, and the controls of whoever is to play at it. */

import { button, h, redraw } from "../dom.js";
import { Box } from "../parts/box.js";
import { FACES, faceButtons } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { complain } from "../refusal.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { latestRemark } from "./announcer.js";
import { goBack, resultButtons } from "./result.js";
import { halfMade, NO_INPUT, sideState, withFace, withTile } from "./side-state.js";
import { sound } from "./sound.js";

/** @import { Connection } from "./connection.js" */
/** @import { Action, Input, Move, Post } from "./side-state.js" */

const TRIES = 6;
const SETTLED = 500; // milliseconds
const LONG_PROMPT = 26; // characters

export class Side {
  /** @type {Post} */
  post = { shown: 0, undoes: true, online: true };
  #input = NO_INPUT;
  #step = ""; // what the input belongs to
  #turn = ""; // the same, where that is a kept score
  /** @type {Map<string, number[]>} The tiles tapped for each such turn, until it is saved. */
  #unsaved = new Map();
  #passedAt = performance.now();
  #undoing = false;
  #ownUndo = -1; // the revision that this device's last one made

  #prompt = h("p", { class: "prompt", tabindex: -1 });
  #moves = h("div", { class: "moves" });
  #faces = faceButtons((face) => this.#enterFace(face));
  #undo = button([icon("undo"), t("Undo")], () => this.undo(), { class: "tool undo" });
  #hint = button([icon("hint"), t("Hint")], () => this.hint(), { class: "tool hint" });
  #connection;
  #announce;

  /**
   * @param {Connection} connection
   * @param {(words: string) => void} announce To a screen reader.
   */
  constructor(connection, announce) {
    this.#connection = connection;
    this.#announce = announce;
    const controls = h(
      "div",
      { class: connection.view.dice === "real" ? "controls real" : "controls" },
      this.#prompt,
      this.#faces,
      h("div", { class: "buttons" }, this.#moves, this.#undo, this.#hint),
    );
    this.box = new Box((tile) => this.#tap(tile), controls);
    // In the capture phase, so that it is not the tap that gives the bots their turn.
    const onTap = (/** @type {Event} */ { target }) =>
      this.#undo.contains(/** @type {Node} */ (target)) || this.#hurry();
    this.box.element.addEventListener("click", onTap, true);
    this.box.element.addEventListener("click", (event) => this.#throwFromBaize(event));
  }

  /** @param {Post} post */
  show(post) {
    const [{ mover }, { seats, sheet }] = [post, this.#connection.view];
    const step = mover === undefined ? "" : `${mover}:${seats[mover].step}`;
    this.#turn = mover !== undefined && seats[mover].whole_turn ? `${mover}:${sheet.length}` : "";
    const input = step === this.#step ? this.#input : this.#freshInput;
    if (step !== this.#step && this.#step && seats[post.shown].left)
      this.#passedAt = performance.now();
    [this.post, this.#step] = [post, step];
    this.#take(input);
  }

  get #freshInput() {
    return { ...NO_INPUT, chosen: this.#unsaved.get(this.#turn) ?? [] };
  }

  get #state() {
    return sideState(this.#connection.view, this.post, this.#input);
  }

  // Drawing

  #draw() {
    const [state, { view }] = [this.#state, this.#connection];
    const result = view.over && !this.post.lingering && [view.may, view.rematch];
    const hadFocus = this.box.element.contains(document.activeElement);
    this.box.show(state.box);
    this.#prompt.textContent = state.prompt;
    this.#prompt.classList.toggle("advice", state.advised);
    this.#prompt.classList.toggle("long", state.prompt.length > LONG_PROMPT);
    this.#faces.hidden = !state.asksFaces;
    redraw(this.#moves, [this.#step, state.moves, state.hurry, result], () => {
      if (result) return resultButtons(this.#connection);
      if (state.hurry) return h("button", { type: "button", class: "hurry" }, t("Tap to hurry"));
      return state.moves.map((move) => this.#button(move));
    });
    this.#undo.dataset.about = `${view.revision} ${halfMade(this.#input)}`;
    this.#undo.hidden = !state.undo;
    this.#hint.hidden = !state.hint;
    const lostFocus = !this.box.element.contains(document.activeElement);
    if (hadFocus && lostFocus) this.#prompt.focus({ preventScroll: true });
  }

  /** @param {Move} move */
  #button({ label, note, action, usual, disabled }) {
    const words = note ? [`${label} `, h("small", {}, h("bdi", {}, note))] : label;
    const send = () => this.#take(this.#input, action);
    return button(words, send, { class: usual && "brass", disabled });
  }

  // Input

  /**
   * @param {Input} input
   * @param {Action} [given] What that input completes.
   */
  async #take(input, given) {
    const action = given?.answer ? this.#mark(given.answer) : given;
    const [seat, step, turn] = [this.post.mover, this.#step, this.#turn];
    const sending = action && seat !== undefined && !input.sent;
    this.#input = sending ? { ...input, sent: true } : input;
    if (turn) this.#unsaved.set(turn, input.chosen);
    this.#draw();
    if (!sending) return;
    const fields = {
      seat,
      step: this.#connection.view.seats[seat].step,
      ...action,
      answer: undefined,
    };
    if (await this.#connection.send(action.answer ? "admit_stuck" : "act", fields, TRIES))
      this.#unsaved.delete(turn);
    if (step === this.#step) this.#take(this.#freshInput); // It did not go through.
  }

  /**
   * A right answer is an action. A wrong one is explained, and the table never hears of it.
   * @param {number[]} tiles
   * @returns {Action | undefined}
   */
  #mark(tiles) {
    const [{ flips }, seat, step] = [this.#state.offer, Number(this.post.mover), this.#step];
    if (flips.some((flip) => String(flip) === String(tiles))) return { flip: tiles };
    if (flips.length + tiles.length === 0) return { answer: [] };
    const explain = (/** @type {string} */ advice) => {
      if (step !== this.#step || this.#input.sent) return;
      this.#announce(advice);
      this.#take({ ...this.#input, advice, chosen: [] });
    };
    call("check_sum", { id: this.#connection.view.id, seat, tiles }).then(explain, complain);
  }

  /** @param {number} tile */
  #tap(tile) {
    const { flips, answering } = this.#state.offer;
    const [chosen, whole] = withTile(flips, this.#input.chosen, tile);
    const action = whole && !answering ? { flip: chosen } : undefined;
    this.#take({ ...this.#input, chosen, advice: "" }, action);
    if (!action) sound("tap");
  }

  /** @param {Event} event */
  #throwFromBaize({ target, timeStamp }) {
    const bare = target instanceof Element && target.closest(".baize") && !target.closest("button");
    const usual = this.#state.moves.find((move) => move.usual && move.action.throw);
    // Not if the box or the dice have only just come: that is the second half of a double tap.
    if (bare && usual && timeStamp - this.#passedAt > SETTLED)
      this.#take(this.#input, usual.action);
  }

  #hurry() {
    if (this.#state.hurry) this.#connection.send("hurry", {});
  }

  /** @param {number} face */
  #enterFace(face) {
    if (this.#state.asksFaces) this.#take(...withFace(this.#state.offer, this.#input, face));
  }

  /** @param {number} typed A tile, a die's face or a number of dice, whichever is being asked for. */
  number(typed) {
    const { box, asksFaces, offer } = this.#state;
    if (box.enabled.includes(typed)) this.#tap(typed);
    else if (asksFaces) FACES.includes(typed) && this.#enterFace(typed);
    else if (offer.throws.length > 1 && offer.throws.includes(typed)) {
      this.#take(this.#input, { throw: /** @type {1 | 2} */ (typed) });
    }
  }

  /** Throws, finishes what is being entered, or hurries the bots. */
  proceed() {
    this.#hurry();
    const { moves } = this.#state;
    const next = moves.find((move) => move.usual) ?? moves[0];
    if (next && !next.disabled) this.#take(this.#input, next.action);
  }

  async undo() {
    const { revision, layout, may } = this.#connection.view;
    if (halfMade(this.#input)) return this.#take({ ...this.#input, chosen: [], faces: [] });
    if (!this.#state.undo || this.#undoing) return;
    if (!may.includes("undo")) {
      if (confirm(t("Undo the rematch, and go back to the last game?"))) goBack(this.#connection)();
      return;
    }
    // Two people who see one mistake both reach for Undo, and one of them is a moment late.
    const last = layout.own_pace ? undefined : latestRemark(this.#connection.view);
    const others =
      last?.kind.startsWith("undid") && this.#connection.view.open && revision !== this.#ownUndo;
    if (others && !confirm(`${last?.words} ${t("Take back the one before it too?")}`)) return;
    const notThat = t("Undo takes back the last turn played, and not the correction. Go on?");
    if (last?.kind === "corrected" && !confirm(notThat)) return;
    this.#undoing = true;
    this.#ownUndo = (await this.#connection.send("undo", { revision }, TRIES))?.revision ?? -1;
    this.#undoing = false;
  }

  async hint() {
    const [step, seat] = [this.#step, this.post.mover];
    if (!this.#state.hint || seat === undefined) return;
    const advise = (/** @type {string} */ advice, /** @type {Partial<Input>} */ more = {}) => {
      if (step !== this.#step || this.#input.sent) return;
      this.#announce(advice);
      this.#take({ ...this.#input, advice, ...more });
    };
    const slow = setTimeout(() => advise(t("Working out the whole game…")), 300);
    const advice = await call("hint", { id: this.#connection.view.id, seat }).catch(complain);
    clearTimeout(slow);
    advise(advice?.words ?? "", { chosen: [], hinted: advice?.choices[0].flip ?? [] });
  }
}
