/** One side of the table: a box, and the controls of whoever is to play at it. */

import { complain, request } from "../api.js";
import { button, h, redraw } from "../dom.js";
import { Box } from "../parts/box.js";
import { FACES, face } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { lineFor } from "./line.js";
import { resultButtons } from "./result.js";
import { sound } from "./sound.js";

/** @import { Link } from "./link.js" */

const TRIES = 6;
const DOUBLE_TAP = 450; // milliseconds

export class Side {
  /** The seat whose box is on show. */
  shown = 0;
  /** @type {number | undefined} The seat that may act here. It may be about to replace that box. */
  mover;
  /** @type {number[]} Tiles tapped so far. */
  #chosen = [];
  /** @type {number[]} Real dice entered so far. */
  #faces = [];
  /** @type {number[]} */
  #hinted = [];
  #advice = "";
  #sent = false;
  #step = ""; // what the five above belong to
  #pressed = 0;
  #undoes = true;

  #line = h("p", { class: "line", tabindex: -1 });
  #moves = h("div", { class: "moves" });
  #picker = h("div", { class: "faces" });
  #undo = button(
    [icon("undo"), "Undo"],
    this.#single(() => this.undo()),
    { class: "tool undo" },
  );
  #hint = button([icon("hint"), "Hint"], () => this.hint(), { class: "tool hint" });
  #link;
  #announce;

  /**
   * @param {Link} link
   * @param {(words: string) => void} announce To a screen reader.
   */
  constructor(link, announce) {
    this.#link = link;
    this.#announce = announce;
    for (const value of FACES) {
      const label = { "aria-label": `Die shows ${value}` };
      this.#picker.append(button(face(value), () => this.#enterFace(value), label));
    }
    const buttons = h("div", { class: "buttons" }, this.#moves, this.#undo, this.#hint);
    const controls = h(
      "div",
      { class: link.view.dice === "real" ? "controls real" : "controls" },
      this.#line,
      this.#picker,
      buttons,
    );
    this.box = new Box((tile) => this.#tap(tile), controls);
  }

  /**
   * @param {number} shown
   * @param {number | undefined} mover
   * @param {boolean} undoes Whether the table's one Undo belongs on this side.
   */
  show(shown, mover, undoes) {
    this.#undoes = undoes;
    const step = mover === undefined ? "" : `${mover}:${this.#link.view.seats[mover].step}`;
    if (step !== this.#step) this.#startAfresh();
    [this.shown, this.mover, this.#step] = [shown, mover, step];
    this.#draw();
  }

  /**
   * What may be done now: nothing while a request is out, or the view may be old.
   * @returns {{ throws: number[], flips: number[][], whole_turn?: boolean }}
   */
  get #offer() {
    const { view, online } = this.#link;
    if (this.mover === undefined || this.#sent || !online) return { throws: [], flips: [] };
    return view.seats[this.mover];
  }

  get #enabled() {
    const { flips, whole_turn } = this.#offer;
    if (whole_turn) return this.#link.view.tiles;
    return flips.filter((flip) => this.#chosen.every((tile) => flip.includes(tile))).flat();
  }

  #startAfresh() {
    [this.#chosen, this.#faces, this.#hinted, this.#sent] = [[], [], [], false];
    this.#advice = "";
  }

  #draw() {
    const { view, online } = this.#link;
    const hadFocus = this.box.element.contains(document.activeElement);
    const entering = this.#faces.length > 0 && this.mover !== undefined;
    const seat = view.seats[entering ? Number(this.mover) : this.shown];
    const scoring = this.mover !== undefined && view.seats[this.mover].whole_turn;
    let open = entering || view.rules.mode === "long" ? seat.open : (seat.left ?? seat.open);
    if (scoring) open = this.#chosen;
    else if (this.#sent)
      open = view.tiles.filter((n) => open.includes(n) !== this.#chosen.includes(n));
    this.box.show({
      tiles: view.tiles,
      open,
      dice: this.#faces.length > 0 || scoring ? this.#faces : seat.dice,
      thrown: this.shown,
      enabled: this.#enabled,
      chosen: this.#sent || scoring ? [] : this.#chosen,
      hinted: this.#hinted,
      glory: !scoring && !entering && seat.left?.length === 0,
      plate: view.seats.length > 1 ? seat.name : "",
    });

    const { throws, flips } = this.#offer;
    const line = lineFor(view, this.shown, this.mover, this.#chosen, this.#faces);
    this.#line.textContent = this.#advice || line;
    this.#line.classList.toggle("advice", Boolean(this.#advice));
    this.#line.classList.toggle("long", line.length > 26);
    this.#picker.hidden = view.dice !== "real" || throws.length === 0;
    const state = [
      this.#step,
      this.shown,
      throws,
      scoring,
      this.#chosen.length > 0,
      this.#faces,
      view.over,
      online,
    ];
    redraw(this.#moves, state, () => this.#buttons());
    this.#undo.hidden = !online || !((view.undo && this.#undoes) || this.#faces.length > 0);
    this.#hint.hidden = !view.hints || !(flips.length > 0 || throws.length > 1);
    const lostFocus = !this.box.element.contains(document.activeElement);
    if (hadFocus && lostFocus) this.#line.focus({ preventScroll: true });
  }

  #buttons() {
    const { view } = this.#link;
    if (view.over) return resultButtons(this.#link);
    if (this.mover === undefined) return [];
    const { throws, whole_turn } = this.#offer;
    const seat = view.seats[this.mover];
    if (whole_turn) {
      const done = () => this.#send({ left: this.#chosen });
      // Each keeps its place, so that a late second tap on Done cannot shut the next player's box.
      const standing = this.#chosen.length > 0;
      return [
        button("All shut!", this.#single(done), { disabled: standing }),
        button("Done", this.#single(done), { class: "brass", disabled: !standing }),
      ];
    }
    if (view.dice === "real") {
      const justOne = this.#faces.length === 1 && throws.includes(1);
      return [
        justOne &&
          button(
            "Just one die",
            this.#single(() => this.#send({ roll: this.#faces })),
          ),
      ];
    }
    return [...throws].reverse().map((count) => {
      const dice = throws.length > 1 || count === 1 ? ["", "one die", "two dice"][count] : "";
      const note = dice || (this.mover !== this.shown && seat.name);
      const roll = this.#single(() => this.#send({ throw: count }));
      const label = ["Roll ", note && h("small", {}, h("bdi", {}, note))];
      return button(label, roll, { class: count === seat.usual_throw && "brass" });
    });
  }

  /**
   * The second half of a double tap would land on the next player's button, so it is ignored.
   * @param {() => unknown} act
   */
  #single(act) {
    return (/** @type {MouseEvent} */ event) => {
      if (event.detail > 1 && event.timeStamp - this.#pressed < DOUBLE_TAP) return;
      this.#pressed = event.timeStamp;
      act();
    };
  }

  /** @param {object} action */
  async #send(action) {
    if (this.mover === undefined || this.#sent) return;
    const [seat, step] = [this.mover, this.#step];
    this.#sent = true;
    this.#draw();
    await this.#link.send(
      "actions",
      { seat, step: this.#link.view.seats[seat].step, ...action },
      TRIES,
    );
    if (step !== this.#step) return;
    this.#startAfresh(); // It did not go through.
    this.#draw();
  }

  /** @param {number} tile */
  #tap(tile) {
    this.#advice = "";
    const others = this.#chosen.filter((each) => each !== tile);
    this.#chosen =
      others.length < this.#chosen.length ? others : [...others, tile].sort((a, b) => a - b);
    const flip = this.#offer.flips.find((each) => String(each) === String(this.#chosen));
    if (flip) this.#send({ flip });
    else this.#draw();
    if (!flip) sound("tap");
  }

  /** @param {number} value */
  #enterFace(value) {
    this.#advice = "";
    this.#faces = [...this.#faces, value];
    if (this.#faces.length === Math.max(...this.#offer.throws)) this.#send({ roll: this.#faces });
    else this.#draw();
  }

  /** @param {number} typed A tile, a die's face or a number of dice, whichever is being asked for. */
  number(typed) {
    const { throws } = this.#offer;
    if (this.#enabled.includes(typed)) this.#tap(typed);
    else if (!this.#picker.hidden) FACES.includes(typed) && this.#enterFace(typed);
    else if (throws.length > 1 && throws.includes(typed)) this.#send({ throw: typed });
  }

  /** Throws, or finishes what is being entered. */
  proceed() {
    if (this.#link.view.over) return;
    const next = this.#moves.querySelector(".brass") ?? this.#moves.firstElementChild;
    if (next instanceof HTMLElement) next.click();
  }

  undo() {
    if (this.#faces.length > 0 && !this.#sent) {
      this.#faces = [];
      this.#draw();
    } else if (this.#link.view.undo) {
      this.#link.send("undo", { revision: this.#link.view.revision }, TRIES);
    }
  }

  async hint() {
    if (this.#hint.hidden) return;
    const step = this.#step;
    const slow = setTimeout(
      () => step === this.#step && this.#advise("Working out the whole game…"),
      300,
    );
    const advice = await request(`${this.#link.path}/hint?seat=${this.mover}`).catch(complain);
    clearTimeout(slow);
    if (step !== this.#step) return;
    [this.#chosen, this.#hinted] = [[], advice?.choices[0].flip ?? []];
    this.#advise(advice?.words ?? "");
  }

  /** @param {string} words */
  #advise(words) {
    this.#advice = words;
    this.#announce(words);
    this.#draw();
  }
}
