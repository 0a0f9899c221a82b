/** This device's past games, and what they add up to, one part at a time. */

import { address } from "../../addresses.js";
import { keepTime } from "../../clock.js";
import { h } from "../../dom.js";
import { rewriteAddress } from "../../navigation.js";
import { choice } from "../../parts/fields.js";
import { judge } from "../../parts/judging.js";
import { page } from "../../parts/layout.js";
import { complain } from "../../refusal.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { figure } from "../../values.js";
import { aloneFigures } from "./alone.js";
import { backups } from "./backups.js";
import { calendar } from "./calendar.js";
import { pastGames } from "./games.js";
import { leagues } from "./leagues.js";
import { drawWeakness } from "./weakness.js";

/** @import { Child } from "../../dom.js" */
/** @import { Visit } from "../../types.js" */

/** @param {Visit} visit */
export async function open({ query, signal }) {
  const ask = (/** @type {number} */ number) => call("history", { page: number });
  let past = await ask(Number(query.page) || 1);
  let part = query.show ?? "games";
  let progress = "";
  const noteAddress = () =>
    rewriteAddress(address.history({ show: part, page: String(past.page) }));

  async function turnTo(number = past.page) {
    past = await ask(number);
    if (signal.aborted) return;
    noteAddress();
    redraw();
  }

  // The coach judges new games in the background.
  const judged = judge(past.unjudged, signal, (some, all) => {
    const counts = { some: figure(some), all: figure(all) };
    progress =
      some < all ? t("The coach is going through your games: {some} of {all}.", counts) : "";
    redraw();
  }).then(() =>
    past.unjudged.length > 0 && !signal.aborted ? turnTo().catch(complain) : undefined,
  );

  const drawLeagues = leagues();
  const drawAlone = aloneFigures();
  const drawDays = calendar();
  const drawBackups = backups();
  keepTime(signal);

  return () => {
    /** @type {[name: string, title: string, offered: boolean, draw: () => Child][]} */
    const all = [
      ["games", t("Games"), true, () => [drawWeakness(past), pastGames(past, turnTo)]],
      ["league", t("League"), true, drawLeagues],
      ["alone", t("Alone"), past.alone.length > 0, () => drawAlone(past.alone, judged)],
      ["days", t("Daily"), true, drawDays],
    ];
    const parts = all.filter(([, , offered]) => offered);
    const [shown, , , draw] = parts.find(([name]) => name === part) ?? parts[0];
    const show = (/** @type {string} */ name) => {
      part = name;
      noteAddress();
    };
    return page(
      t("History"),
      "history",
      choice(
        t("Show"),
        parts.map(([name, title]) => [name, title]),
        shown,
        show,
        "tabs",
      ),
      h("div", { key: shown, class: "stack roomy" }, draw()),
      h(
        "footer",
        { class: "stack no-print" },
        drawBackups(),
        h("p", { class: "quiet", "aria-live": "polite" }, progress),
      ),
    );
  };
}
