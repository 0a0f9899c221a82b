/** Shows the screen that the address names. Each is loaded when first needed. */

import { Refused } from "./api.js";
import { h } from "./dom.js";
import { go } from "./navigation.js";
import { page } from "./parts/page.js";

/** @import { Visit } from "./types.js" */

/** @type {[RegExp, () => Promise<{ open: (visit: Visit) => Promise<void> }>][]} */
const SCREENS = [
  [/^\/new$/, () => import("./screens/setup.js")],
  [/^\/t\/([^/]+)$/, () => import("./screens/table.js")],
  [/^(?:\/t\/([^/]+))?\/review$/, () => import("./screens/review.js")],
  [/^\/history$/, () => import("./screens/history.js")],
  [/^\/odds$/, () => import("./screens/odds.js")],
  [/^/, () => import("./screens/home.js")],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [pattern, load] = SCREENS.filter(([path]) => path.test(location.pathname))[0];

  /** @type {Visit["show"]} */
  const show = (title, content) => {
    if (signal.aborted) return;
    document.title = title ? `${title} · Shut the Box` : "Shut the Box";
    main.replaceChildren(content);
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  try {
    await (await load()).open({ id: pattern.exec(location.pathname)?.[1] ?? "", signal, show });
  } catch (error) {
    const why = error instanceof Refused ? error.message : "This screen could not be loaded.";
    const retry = h("a", { class: "button", href: location.href, target: "_self" }, "Try again");
    show("Sorry", page("Sorry", h("p", { class: "lead" }, why), h("p", {}, retry)));
    if (!(error instanceof Refused)) throw error;
    if (error.status === 0) setTimeout(() => signal.aborted || route(), 2000);
  }
}

addEventListener("popstate", route);
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (link && plain && !link.target && !link.hasAttribute("download")) {
    event.preventDefault();
    go(link.href);
  }
});
route();
