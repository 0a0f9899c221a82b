/** Shows the screen that the address names. Each is loaded when first needed. */

import { address, here } from "./addresses.js";
import "./transport.js"; // In the app, it starts fetching the game.
import { button, h, linkButton } from "./dom.js";
import { go } from "./navigation.js";
import { page } from "./parts/layout.js";
import { Refused } from "./refusal.js";
import { clickOverlappingTouches, ignoreDoubleTaps } from "./taps.js";
import { fetchCatalogue, t } from "./text.js";

/** @import { Screen } from "./addresses.js" */
/** @import { Visit } from "./types.js" */

/** @type {Record<Screen, () => Promise<{ open: (visit: Visit) => Promise<void> }>>} */
const SCREENS = {
  home: () => import("./screens/home.js"),
  setup: () => import("./screens/setup.js"),
  table: () => import("./screens/table.js"),
  review: () => import("./screens/review.js"),
  results: () => import("./screens/results.js"),
  board: () => import("./screens/board.js"),
  history: () => import("./screens/history.js"),
  practice: () => import("./screens/practice.js"),
  odds: () => import("./screens/odds.js"),
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { screen, id, query } = here();

  /** @type {Visit["show"]} */
  const show = (title, content) => {
    if (signal.aborted) return;
    document.title = title ? `${title} · Shut the Box` : "Shut the Box";
    main.replaceChildren(content);
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  try {
    await (await SCREENS[screen]()).open({ id, query, signal, show });
  } catch (error) {
    const why = error instanceof Refused ? error.message : t("This screen could not be loaded.");
    const next =
      error instanceof Refused && error.kind === "missing"
        ? linkButton(address.home(), t("To the first screen"))
        : button(t("Try again"), () => location.reload());
    show(t("Sorry"), page(t("Sorry"), h("p", { class: "lead" }, why), h("p", {}, next)));
    if (!(error instanceof Refused)) throw error;
    if (error.kind === "unanswered") setTimeout(() => signal.aborted || route(), 2000);
  }
}

ignoreDoubleTaps();
clickOverlappingTouches();
addEventListener("popstate", route);
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (link && plain && !link.target && !link.hasAttribute("download")) {
    event.preventDefault();
    go(link.href);
  }
});
await fetchCatalogue();
route();
