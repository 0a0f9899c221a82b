import { button, h } from "../dom.js";

/** @import { Listener, Props } from "../dom.js" */

const SPEAKER = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";
const PATHS = {
  home: "M4 11l8-7 8 7M6 9.5V20h4.5v-5.5h3V20H18V9.5",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17h0",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5m0-5l-5 5`,
  globe: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
  menu: "M5 7h14M5 12h14M5 17h14",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3-3-3-6.5a5.5 5.5 0 0 1 11 0c0 3.5-3 4.5-3 6.5z",
  sheet: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  pencil: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3",
  keypad: "M3 9l2-2v10M8.5 9a2.2 2.2 0 1 1 4 1.5L8.5 17H13M16.5 7h4L18 11a3 3 0 1 1-2 5",
  tiles: "M3 6h5v12H3zM9.5 14h5v4h-5zM16 6h5v12h-5z",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return h("svg", props, h("path", { d: PATHS[name] }));
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {Listener} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props) {
  const named = { "aria-label": label, title: label };
  return button(icon(name), onclick, { class: "icon-button", ...named, ...props });
}
