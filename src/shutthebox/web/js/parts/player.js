/** A player's colour, and the shape that goes with it for those who cannot tell colours apart. */

import { h } from "../dom.js";

const SHAPES = [
  "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18", // circle
  "M12 21.5 3.7 13A5.3 5.3 0 0 1 12 6.5 5.3 5.3 0 0 1 20.3 13z", // heart
  "M12 3l10 17H2z", // triangle
  "M4 4h16v16H4z", // square
  "M12 1l9 11-9 11-9-11z", // diamond
  "M15 2a10 10 0 1 0 7 15A9 9 0 0 1 15 2", // moon
  "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z", // cross
  "M14 1 4 14h6l-1 9 11-14h-7z", // lightning
];

/** @param {number} colour */
export const colourClass = (colour) => `colour-${colour % SHAPES.length}`;

/** @param {number} colour */
export function token(colour) {
  const props = { class: ["token", colourClass(colour)], "aria-hidden": "true" };
  return h(
    "svg",
    { ...props, viewBox: "0 0 24 24" },
    h("path", { d: SHAPES[colour % SHAPES.length] }),
  );
}
