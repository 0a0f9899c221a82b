/** Shows the screen that the address names, with whatever lies over it. Each is loaded when needed. */

import { address, here } from "./addresses.js";
import { button, h, linkButton } from "./dom.js";
import { go, startNavigating } from "./navigation.js";
import { dialogs, keepDialogs } from "./parts/dialog.js";
import { page } from "./parts/layout.js";
import { progress } from "./parts/progress.js";
import { Refused } from "./refusal.js";
import { mount, redraw } from "./render.js";
import { labelTheTab } from "./tab.js";
import { clickOverlappingTouches, ignoreDoubleTaps } from "./taps.js";
import { fetchCatalogue, t } from "./text.js";

/** @import { Screen } from "./addresses.js" */
/** @import { Draw } from "./dom.js" */
/** @import { Visit } from "./types.js" */

/**
 * A screen's `open` gives the function that draws it, or nothing if it redirects.
 * @type {Record<Screen, () => Promise<{ open: (visit: Visit) => Promise<Draw | void> }>>}
 */
const SCREENS = {
  home: () => import("./screens/home/home.js"),
  challenge: () => import("./screens/challenge/challenge.js"),
  link: () => import("./screens/challenge/link.js"),
  setup: () => import("./screens/setup/setup.js"),
  table: () => import("./screens/table/table.js"),
  review: () => import("./screens/review/review.js"),
  results: () => import("./screens/results/results.js"),
  board: () => import("./screens/board/board.js"),
  history: () => import("./screens/history/history.js"),
  group: () => import("./screens/group/group.js"),
  sent: () => import("./screens/group/sent.js"),
  playWell: () => import("./screens/play-well/play-well.js"),
  practice: () => import("./screens/practice/practice.js"),
  odds: () => import("./screens/odds/odds.js"),
};

const PATIENCE = 700; // milliseconds, before a slow screen shows that it is loading

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();
/** @type {{ number: number, draw?: Draw }} */
let shown = { number: 0 };

async function showScreen() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { screen, id, query } = here();
  keepDialogs(0);
  dispatchEvent(new Event("screenchange"));

  const show = (/** @type {Draw | void} */ draw) => {
    if (signal.aborted || !draw) return;
    shown = { number: shown.number + 1, draw };
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
    redraw();
  };
  const slow = setTimeout(() => show(() => page("Shut the Box", "", progress())), PATIENCE);
  try {
    show(await (await SCREENS[screen]()).open({ id, query, signal }));
  } catch (error) {
    show(() => apology(error));
    if (!(error instanceof Refused)) throw error;
    if (error.kind === "unanswered") setTimeout(() => signal.aborted || showScreen(), 2000);
  } finally {
    clearTimeout(slow);
  }
}

/** @param {unknown} error */
function apology(error) {
  const why = error instanceof Refused ? error.message : t("This screen could not be loaded.");
  const next =
    error instanceof Refused &&
    (error.kind === "missing" || ["link", "sent"].includes(here().screen))
      ? linkButton(address.home(), t("To the first screen"))
      : button(t("Try again"), () => location.reload());
  return page(t("Sorry"), "", h("p", { class: "lead" }, why), h("p", {}, next));
}

ignoreDoubleTaps();
clickOverlappingTouches();
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (link && plain && !link.target && !link.hasAttribute("download")) {
    event.preventDefault();
    go(String(link.getAttribute("href")));
  }
});
await fetchCatalogue();
mount(main, () => [
  h("div", { key: shown.number, class: "screen", fit: labelTheTab }, shown.draw?.()),
  dialogs(),
]);
startNavigating(showScreen, keepDialogs);
