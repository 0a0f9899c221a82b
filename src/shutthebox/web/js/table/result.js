import { once } from "../api.js";
import { button, h } from "../dom.js";
import { go } from "../navigation.js";

/** @import { Link } from "./link.js" */

const SETTLE = 500; // milliseconds

/**
 * What can be done once a game is over.
 * @param {Link} link
 */
export function resultButtons(link) {
  const { view } = link;
  const rematch = once(async () => {
    const next = link.view.rematch ?? (await link.send("rematch", {}, 3))?.id;
    if (next && location.pathname === `/t/${view.id}`) go(`/t/${next}`, { replace: true });
  });
  const offered = view.maker || view.yours.length > 0 || view.rematch !== null;
  const buttons = [
    ...(offered ? [button("Rematch", rematch, { class: "brass" })] : []),
    h("a", { class: "button", href: `/t/${view.id}/review` }, "Review"),
  ];
  // They appear where Roll was, so the second half of a double tap would sweep the result away.
  const shown = performance.now();
  const ignoreDoubleTap = (/** @type {Event} */ event) => {
    if (/** @type {MouseEvent} */ (event).detail < 2 || event.timeStamp - shown > SETTLE) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const each of buttons) each.addEventListener("click", ignoreDoubleTap, true);
  return buttons;
}
