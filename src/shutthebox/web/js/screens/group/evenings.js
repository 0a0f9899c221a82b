/** A group's past evenings, or a class's lessons, and what can be done with one. */

import { address } from "../../addresses.js";
import { button, h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { go } from "../../navigation.js";
import { shareButton } from "../../parts/clipboard.js";
import { openDialog } from "../../parts/dialog.js";
import { field } from "../../parts/fields.js";
import { fileName, jsonFile, saveButton } from "../../parts/files.js";
import { groupPicker, titleOf } from "../../parts/groups.js";
import { iconButton } from "../../parts/icons.js";
import { linkToSend } from "../../parts/invitation.js";
import { entry, folded, quiet, row, section } from "../../parts/layout.js";
import { progress } from "../../parts/progress.js";
import { t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { dateOf, dayOf, listed, timeOf } from "../../values.js";
import { addressOf } from "../history/games.js";
import { leagueTable } from "./league.js";
import { eveningOf } from "./periods.js";

/** @import { Child, Listener } from "../../dom.js" */
/** @import { PastEvening } from "../../host.js" */
/** @import { Shown } from "./group.js" */

const UNFOLDED = 5;
const LONGEST_LINK = 4000; // characters. Some chat apps cut a longer message in two.

/**
 * Shows the first few of a list, and folds the rest away.
 * @param {Child[]} items
 * @param {(some: Child[], folded: boolean) => Child} draw
 */
function withOlder(items, draw) {
  const latest = items.slice(0, UNFOLDED);
  const older = items.slice(UNFOLDED);
  return [draw(latest, false), older.length > 0 && folded(t("Older"), "", draw(older, true))];
}

/** @param {Shown} shown */
export function eveningList(shown) {
  const rows = shown.group.evenings.map((evening) => {
    const { id, began, games: count, names } = evening;
    const detail = `${tn("{count} game", "{count} games", { count })} · ${listed(names)}`;
    const words = [h("strong", {}, dateOf(began)), h("span", { class: "quiet" }, detail)];
    return h(
      "li",
      { key: id },
      button(words, () => openEvening(evening, shown), { class: "entry" }),
    );
  });
  return (
    rows.length > 0 &&
    section(
      t("Evenings"),
      withOlder(rows, (some, old) => h("ul", { class: ["list", !old && "panel"] }, some)),
    )
  );
}

/**
 * Lists a class's games by day. Each links to its results.
 * @param {Shown} shown
 */
export function lessonList(shown) {
  /** @type {Map<string, Child[]>} */
  const days = new Map();
  for (const game of [...shown.group.listed].reverse()) {
    const pupils = tn("{count} pupil", "{count} pupils", { count: game.names.length });
    const evening = shown.group.evenings.find(({ id }) => id === game.evening);
    const number = shown.group.listed.filter((e) => e.evening === game.evening).indexOf(game) + 1;
    const detail = `${timeOf(game.played)} · ${pupils} · ${game.title}`;
    const line = h(
      "li",
      { key: game.id },
      entry(addressOf(game), t("Game {number}", { number }), detail),
      evening && iconButton("pencil", t("Move to another class"), () => askWhereTo(evening, shown)),
    );
    days.set(dateOf(game.played), [...(days.get(dateOf(game.played)) ?? []), line]);
  }
  const lists = [...days].map(([day, lines]) =>
    section(day, h("ul", { class: "list panel" }, lines)),
  );
  return (
    lists.length > 0 &&
    h(
      "div",
      { class: "stack no-print" },
      withOlder(lists, (some) => some),
    )
  );
}

/**
 * @param {PastEvening} evening
 * @param {Shown} shown
 */
function openEvening(evening, shown) {
  const period = { evening: evening.id };
  const report = fetched(() => call("league", { group: shown.group.id, period }));
  const table = leagueTable();
  openDialog(dateOf(evening.began), (close) => {
    const found = report();
    if (!found) return progress();
    const games = found.listed.map((each) =>
      h("li", {}, entry(addressOf(each), each.ending, each.title)),
    );
    const redate = async (/** @type {string} */ dated) => {
      await call("date_evening", { evening: evening.id, dated });
      close();
      await shown.refresh();
    };
    return [
      table.draw(found.league),
      row(
        button(t("Send this evening"), () => send(evening, shown)),
        button(t("Move to another group"), () => askWhereTo(evening, shown)),
        button(t("Change the date"), () =>
          askForDay(t("Change the date"), t("Save"), redate, evening.began),
        ),
      ),
      h("ul", { class: "list" }, games),
    ];
  });
}

/**
 * @param {string} title
 * @param {string} action
 * @param {(dated: string) => unknown} onDay
 * @param {number} [present]
 */
export function askForDay(title, action, onDay, present) {
  let day = present ? dayOf(new Date(present * 1000)) : "";
  /** @type {Listener} */
  const oninput = ({ target }) => (day = target.value);
  const range = { min: "1971-01-01", max: dayOf() };
  openDialog(title, () =>
    h(
      "form",
      { class: "stack", onsubmit: () => onDay(eveningOf(day)) },
      field(
        t("When was it played?"),
        h("input", { type: "date", required: true, value: day, oninput, ...range }),
      ),
      h("button", { class: "brass" }, action),
    ),
  );
}

/**
 * @param {PastEvening} evening
 * @param {Shown} shown
 */
async function send({ id, began }, { group }) {
  const sent = await call("send_evening", { group: group.id, evening: id });
  const link = await linkToSend(address.sent(sent.link));
  const name = `${fileName(titleOf(group), dayOf(new Date(began * 1000)))}.json`;
  const message = `Shut the Box · ${titleOf(group)} · ${dateOf(began)}\n${link}`;
  openDialog(t("Send this evening"), () => [
    quiet(
      t("Whoever opens it can add this evening to their own league. Nothing else goes with it."),
    ),
    row(
      link.length <= LONGEST_LINK && shareButton(t("Share a link"), message),
      saveButton(t("Save a file"), async () => [jsonFile(name, sent.file)]),
    ),
  ]);
}

/**
 * @param {PastEvening} evening
 * @param {Shown} shown
 */
async function askWhereTo({ id, began }, { group }) {
  const others = (await call("groups", {})).filter((each) => each.id !== group.id);
  const to = { id: "", name: "" };
  const isClass = group.kind === "class";
  const onsubmit = async () => go(address.group(await call("move_evening", { evening: id, to })));
  openDialog(dateOf(began), () =>
    h(
      "form",
      { class: "stack", onsubmit },
      groupPicker(t("Where does it belong?"), others, to, isClass),
      h("button", { class: "brass" }, t("Move it")),
    ),
  );
}
