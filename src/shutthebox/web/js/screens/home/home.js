/** The first screen. */

import { address, IN_THE_APP } from "../../addresses.js";
import { keepTime } from "../../clock.js";
import { button, h, linkButton } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { recall, remember } from "../../memory.js";
import { go } from "../../navigation.js";
import { boxPicture } from "../../parts/box.js";
import { tumbleDice } from "../../parts/dice.js";
import { iconButton } from "../../parts/icons.js";
import { languagePicker } from "../../parts/language.js";
import { entry, folded, section } from "../../parts/layout.js";
import { redraw } from "../../render.js";
import { t, tn } from "../../text.js";
import { call, firstScreen } from "../../transport.js";
import { dayOf, listed, when } from "../../values.js";
import { tonightsTable } from "./tonight.js";

/** @import { GroupSummary, Home, Progress, Unfinished } from "../../host.js" */
/** @import { Visit } from "../../types.js" */

const LOOK_AGAIN = 10_000; // milliseconds, since a friend may have played
const UNFOLDED = 3; // unfinished games
const PICTURE = { tiles: [1, 2, 3, 4, 5, 6, 7, 8, 9], open: [1, 2, 5, 6, 8, 9], dice: [5, 3] };

/** @param {Visit} visit */
export async function open({ signal }) {
  const { footnote, unfinished } = await firstScreen();
  /** @type {Home} */
  const atFirst = { unfinished, daily: { status: "new", streak: 0 } };
  const home = fetched(() => call("home", {}), atFirst);
  // The groups are drawn from memory, since in the app the answer has to wait for Python.
  const regulars = fetched(async () => remember("groups", await call("regular_groups", {})));
  let changes = 0; // Raising it fetches the list of games again.
  let waitsForOthers = false;
  document.addEventListener("visibilitychange", () => changes++, { signal });
  keepTime(signal);
  const looking = setInterval(() => {
    if (IN_THE_APP || !waitsForOthers) return;
    changes++;
    redraw();
  }, LOOK_AGAIN);
  signal.addEventListener("abort", () => clearInterval(looking));
  import("../table/table.js").catch(() => {}); // So that Play need not wait for it.

  /** @param {string} [daily] */
  async function play(daily) {
    const { id } = await call("make", { daily, players: [{ unnamed: true }] });
    if (!signal.aborted) await go(address.table(id));
  }

  /** @param {string} id */
  async function remove(id) {
    if (!confirm(t("Remove this unfinished game from your list?"))) return;
    await call("remove", { id });
    changes++;
  }

  return () => {
    const answered = home(`${dayOf()} ${changes}`) ?? atFirst;
    if (answered !== atFirst) regulars();
    const { daily, unfinished: games } = answered;
    waitsForOthers = games.some((each) => each.names.length > 1 || each.status === "lobby");
    const yourGo = games.filter((each) => each.your_go).slice(0, UNFOLDED);
    const lately = tonightsTable();
    const tonight = yourGo.some(({ id }) => id === lately?.id) ? undefined : lately;
    const others = games.filter((each) => each.id !== tonight?.id && !yourGo.includes(each));
    const today = twoLines(t("Today's game"), progressOf(daily));
    const company = twoLines(t("With friends"), t("or bots, or a wooden box"));
    return h(
      "div",
      { class: "page home", "data-your-go": yourGo.length > 0, made: () => tumbleDice(1) },
      boxPicture({ ...PICTURE, seat: 1 }),
      h(
        "hgroup",
        {},
        h("h1", {}, "Shut the Box"),
        h("p", { class: "quiet" }, t("Roll the dice. Shut the tiles. Leave none open.")),
      ),
      h(
        "div",
        { class: "ways-to-play" },
        button(t("Play"), () => play(), { class: "brass go" }),
        button(today, () => play(dayOf()), { class: "two-lines today" }),
        linkButton(address.setup(), company, "two-lines"),
        linkButton(address.challenge(), t("Challenge a friend"), "two-lines by-link"),
        yourGo.map(({ id, names, played }) =>
          linkButton(
            address.table(id),
            twoLines(t("Your go"), `${listed(names)} · ${when(played)}`),
            "two-lines tonight your-go",
          ),
        ),
        tonight &&
          linkButton(
            address.table(tonight.id),
            tonight.lesson
              ? t("Today's lesson")
              : twoLines(t("Tonight's table"), listed(tonight.names)),
            "two-lines tonight",
          ),
        recall("groups", /** @type {GroupSummary[]} */ ([])).map((group) =>
          linkButton(
            address.group(group.id),
            h("bdi", {}, group.name || listed(group.people)),
            "two-lines tonight",
          ),
        ),
      ),
      h(
        "nav",
        {},
        linkButton(address.history(), t("History"), "link"),
        linkButton(address.playWell(), t("Play well"), "link"),
        linkButton(address.practice(), t("Practice"), "link"),
        linkButton(address.odds(), t("Odds"), "link"),
      ),
      others.length > 0 && unfinishedList(others, remove),
      h("div", { class: "stack footnotes" }, footnote(), languagePicker()),
    );
  };
}

/**
 * @param {string} title
 * @param {string} detail
 */
function twoLines(title, detail) {
  return [title, " ", h("small", {}, detail)];
}

/** @param {Progress} progress */
function progressOf({ status, streak }) {
  const parts = [
    { over: t("done"), playing: t("under way"), new: "" }[status],
    streak > 0 && tn("{count} day in a row", "{count} days in a row", { count: streak }),
  ];
  return parts.filter(Boolean).join(" · ") || t("the same dice for everyone");
}

/**
 * @param {Unfinished[]} games
 * @param {(id: string) => unknown} remove
 */
function unfinishedList(games, remove) {
  const rows = games.map(({ id, status, played, title, names, by_link }) => {
    const alone = status === "lobby" ? t("A game not yet started") : t("A game alone");
    const heading = by_link ? title : names.length > 1 ? listed(names) : alone;
    const detail = [when(played), !by_link && title].filter(Boolean).join(" · ");
    return h(
      "li",
      { key: id },
      entry(address.table(id), heading, detail),
      iconButton("close", t("Remove from this list"), () => remove(id)),
    );
  });
  const older = h("ul", { class: "list" }, rows.slice(UNFOLDED));
  return section(
    t("Unfinished games"),
    h("ul", { class: "list panel" }, rows.slice(0, UNFOLDED)),
    rows.length > UNFOLDED && folded(t("Older"), "", older),
  );
}
