/** Dice with pips. */

import { button, h, motionAllowed } from "../dom.js";
import { t } from "../text.js";

/** @import { Props } from "../dom.js" */

export const FACES = [1, 2, 3, 4, 5, 6];

// Where the pips go, on a grid of three by three.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
// A cube's sides: the one on top, the four round it, and the one underneath.
const TURNS = ["Y(0deg)", "Y(90deg)", "X(90deg)", "X(-90deg)", "Y(-90deg)", "Y(180deg)"];

/**
 * @param {number} value
 * @param {Props} [props]
 */
export function face(value, props) {
  const pips = [...PIPS[value]].map(Number).map((cell) =>
    h("circle", {
      cx: 26 + 24 * (cell % 3),
      cy: 26 + 24 * Math.floor(cell / 3),
      r: value > 1 ? 9 : 12,
    }),
  );
  return h("svg", { class: "face", viewBox: "0 0 100 100", "aria-hidden": "true", ...props }, pips);
}

/**
 * Draws the six faces as buttons, for entering what a real die shows.
 * @param {(value: number) => void} onTap
 */
export function faceButtons(onTap) {
  const buttons = FACES.map((value) =>
    button(face(value), () => void onTap(value), {
      "aria-label": t("Die shows {value}", { value }),
    }),
  );
  return h("div", { class: "faces" }, buttons);
}

/**
 * @param {number} value
 * @param {number} seed Decides the die's angle, so that a reload does not move it.
 */
export function die(value, seed) {
  const values = [value, ...FACES.filter((n) => n !== value && n !== 7 - value), 7 - value];
  const turned = TURNS.map((turn) => ({ style: { "--turn": `rotate${turn}` } }));
  const sides = values.map((each, n) => face(each, turned[n]));
  const cores = turned.map((props) => h("i", { class: "core", ...props }));
  const style = {
    "--spin": `${((seed * 37 + value * 11) % 44) - 22}deg`,
    translate: `0 ${((seed * 13) % 21) - 14}%`,
  };
  return h("div", { class: "die", style }, h("div", { class: "cube" }, sides, cores));
}

/**
 * Rolls a seat's dice in from the corner of its box. Nothing waits for them to settle.
 * @param {number} seat
 * @returns {boolean} Whether that seat's box is on show.
 */
export function tumbleDice(seat) {
  const tray = trayOf(seat);
  if (tray && motionAllowed()) for (const each of tray.children) tumble(each, tray);
  return tray !== null;
}

/** @param {number} seat */
export const trayOf = (seat) => document.querySelector(`.screen .tray[data-seat="${seat}"]`);

/**
 * @param {Element} element
 * @param {Element} tray
 */
function tumble(element, tray) {
  const vary = () => 0.8 + Math.random() * 0.4;
  const x = -tray.clientWidth * 0.3 * vary();
  const y = tray.clientHeight * 0.3 * vary();
  const timing = { duration: 620 * vary(), easing: "cubic-bezier(0.2, 0.6, 0.35, 1)" };
  const path = [
    `translate(${x}px, ${y}px) scale(1.35)`,
    `translate(${x * 0.45}px, ${-y * 0.2}px) scale(1)`,
    `translate(${x * 0.1}px, ${-y * 0.45}px) scale(1.14)`,
    "none",
  ];
  element.animate({ transform: path }, timing);
  const spun = `rotateX(${-400 * vary()}deg) rotateY(${-460 * vary()}deg) rotateZ(-120deg)`;
  element.firstElementChild?.animate([{ transform: spun, offset: 0 }], timing);
}
