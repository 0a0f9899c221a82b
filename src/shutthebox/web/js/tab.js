/** The browser's tab, which shows which screen is open and whether it is the player's go. */

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const usualIcon = icon.href;

/** @param {HTMLElement} screen */
export function labelTheTab(screen) {
  const yourGo = screen.querySelector("[data-your-go]");
  // Safari keeps the first icon that it is given, so the title has a mark too.
  const parts = new Set([screen.querySelector("h1")?.textContent, "Shut the Box"]);
  const title = (yourGo ? "● " : "") + [...parts].filter(Boolean).join(" · ");
  const wanted = yourGo ? usualIcon.replace(/\.svg$/, "-your-go.svg") : usualIcon;
  if (document.title !== title) document.title = title;
  if (icon.href !== wanted) icon.href = wanted;
}
