/** The list of past games, and whether their dice look fair. */

import { address } from "../../addresses.js";
import { button, h, linkButton } from "../../dom.js";
import { throwsChart } from "../../parts/chart.js";
import { iconButton } from "../../parts/icons.js";
import { entry, folded, quiet } from "../../parts/layout.js";
import { t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { listed, when } from "../../values.js";

/** @import { Fairness, Overview, PastGame } from "../../host.js" */

/**
 * @param {Overview} past
 * @param {(page?: number) => Promise<void>} turnTo
 */
export function pastGames({ games, page, pages, unreadable, fairness }, turnTo) {
  const missing = tn(
    "{count} game could not be read, and is left out.",
    "{count} games could not be read, and are left out.",
    { count: unreadable },
  );
  if (games.length === 0) {
    return [
      h("p", { class: "lead" }, t("No finished games on this device yet.")),
      unreadable > 0 && quiet(missing),
      linkButton(address.setup(), t("New game"), "brass go"),
    ];
  }
  const turn = (/** @type {number} */ to, /** @type {string} */ words) =>
    button(words, () => turnTo(to), { disabled: to < 1 || to > pages });
  const rows = games.map((game) => gameRow(game, turnTo));
  return [
    unreadable > 0 && quiet(missing),
    h("ul", { class: "list panel" }, rows),
    pages > 1 &&
      h(
        "p",
        { class: "split no-print" },
        turn(page - 1, t("Newer")),
        t("Page {page} of {pages}", { page, pages }),
        turn(page + 1, t("Older")),
      ),
    fairness.length > 0 && folded(t("Are the dice fair?"), "", fairness.map(dice)),
  ];
}

/**
 * @param {PastGame} game
 * @param {() => Promise<void>} fetchAgain
 */
function gameRow(game, fetchAgain) {
  const { id, played, title, ending, names } = game;
  const remove = async () => {
    if (!confirm(t("Remove this game from your history and statistics?"))) return;
    await call("remove", { id });
    await fetchAgain();
  };
  const detail = [when(played), names.length > 1 && listed(names), title];
  return h(
    "li",
    { key: id },
    entry(addressOf(game), ending, detail.filter(Boolean).join(" · ")),
    iconButton("close", t("Remove this game"), remove),
  );
}

/**
 * Gives the address of the screen that has a past game's results.
 * @param {PastGame} game
 */
export function addressOf({ id, by_link, led }) {
  return led ? address.results(id) : by_link ? address.table(id) : address.review(id);
}

/** @param {Fairness} fairness */
function dice({ dice_kind, rows, words }) {
  const whose = dice_kind === "app" ? t("The app's dice.") : t("Your own dice.");
  return [h("p", {}, h("strong", {}, whose), " ", words), throwsChart(rows)];
}
