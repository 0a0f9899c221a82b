/** The days' games, a month at a time. A day that was missed can still be played, for no streak. */

import { address } from "../../addresses.js";
import { button, h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { go } from "../../navigation.js";
import { iconButton } from "../../parts/icons.js";
import { quiet, tally } from "../../parts/layout.js";
import { labelled, t } from "../../text.js";
import { call } from "../../transport.js";
import { dayInWords, dayOf } from "../../values.js";

/** @import { Day } from "../../host.js" */

export function calendar() {
  const days = fetched(() => call("days", {}));
  let monthsBack = 0;

  return () => {
    const played = days(dayOf());
    const now = new Date();
    if (!played) return;
    const nth = (/** @type {number} */ day) =>
      new Date(now.getFullYear(), now.getMonth() - monthsBack, day);
    const length = new Date(nth(1).getFullYear(), nth(1).getMonth() + 1, 0).getDate();
    const cells = Array.from({ length }, (_, n) => dayOf(nth(n + 1))).map((day) =>
      cell(day, played.days[day]),
    );
    const weekdays = Array.from({ length: 7 }, (_, n) => {
      const name = dayInWords(`2024-01-0${n + 1}`, { weekday: "narrow" }); // The 1st was a Monday.
      return h("span", { class: "quiet", "aria-hidden": "true" }, name);
    });
    const month = h(
      "div",
      { class: "split" },
      iconButton("back", t("Earlier"), () => monthsBack++),
      h("h2", {}, dayInWords(dayOf(nth(1)), { month: "long", year: "numeric" })),
      iconButton("forward", t("Later"), () => monthsBack--, { disabled: monthsBack === 0 }),
    );
    const style = { "--first-weekday": nth(1).getDay() || 7 };
    return [
      tally([
        [t("Days in a row"), played.streak],
        [t("Best streak"), played.longest],
      ]),
      h(
        "div",
        { class: "slate stack calendar" },
        month,
        h("div", { class: "days", style }, weekdays, cells),
      ),
      quiet(
        t(
          "Tap a day to see its score, or to play one that you missed. Only a game begun on its own day counts for a streak, and is ringed.",
        ),
      ),
    ];
  };
}

/**
 * @param {string} day
 * @param {Day} [game]
 */
function cell(day, game) {
  const play = async () => {
    const { id } = game ?? (await call("make", { daily: day, players: [{ unnamed: true }] }));
    await go(address.table(id));
  };
  const result = !game ? t("not played") : (game.total ?? t("under way"));
  const props = {
    key: day,
    class: game?.on_its_day && game.total !== null && "in-streak",
    disabled: day > dayOf() && !game,
    "aria-current": day === dayOf() && "date",
    "aria-label": labelled(dayInWords(day), result).join(""),
  };
  const score = h("b", {}, game && (game.total ?? "…"));
  return button([h("small", {}, Number(day.slice(-2))), score], play, props);
}
