/** A class's results, which keep up with its game. Each pupil's name leads to their review. */

import { address } from "../../addresses.js";
import { Connection } from "../../connection.js";
import { h, linkButton } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { classFigures } from "../../parts/class-figures.js";
import { fileName } from "../../parts/files.js";
import { dataTable, folded, page, printButton, quiet, row } from "../../parts/layout.js";
import { exportButton } from "../../parts/spreadsheet.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { dateOf, dayOf, figure, named, nameTag } from "../../values.js";

/** @import { Results } from "../../host.js" */
/** @import { View, Visit } from "../../types.js" */

const REFRESH = 3000; // milliseconds

/** @param {Visit} visit */
export async function open({ id, signal }) {
  const ask = () => call("results", { id });
  const [view, first] = await Promise.all([call("look", { id }), ask()]);
  if (signal.aborted) return;
  // A class makes many moves a second, so the results follow on a timer and not at each one.
  const connection = new Connection(view, signal, () => {});
  const latest = fetched(ask);
  const timer = setInterval(redraw, REFRESH);
  signal.addEventListener("abort", () => clearInterval(timer));

  return () => {
    const { revision } = connection.view;
    const results = (revision > view.revision && latest(revision)) || first;
    const { class_name, played, number, title } = results;
    const game = t("Game {number}", { number });
    const name = fileName(class_name, dayOf(new Date(played * 1000)), game);
    const save = exportButton(`${name}.csv`, () => results.spreadsheet);
    return page(
      t("The class's results"),
      "wide results",
      h(
        "div",
        { class: "split" },
        h(
          "p",
          { class: "lead" },
          [class_name && named(class_name), dateOf(played), game, title]
            .filter(Boolean)
            .join(" · "),
        ),
        row(
          linkButton(address.table(id), t("Back to the table")),
          view.group && linkButton(address.group(view.group), t("All of this class's results")),
        ),
      ),
      // While the ranking is hidden, what goes by name is folded away: this may be on the projector.
      view.maker &&
        folded(t("Players"), "", pupils(connection.view, results), { open: view.ranking }),
      h("div", { class: "columns" }, classFigures(results)),
      view.maker && row(save, printButton()),
    );
  };
}

/**
 * @param {View} view
 * @param {Results} results
 */
function pupils({ id, over, hints, dice }, results) {
  const reviewed = (over || hints) && dice !== "score-only";
  const rows = results.pupils.map(({ seat, name, turns, total, average, best, shuts }) => [
    reviewed
      ? h("a", { href: address.review(id, { seat: String(seat) }) }, nameTag(name))
      : nameTag(name),
    turns,
    total ?? "–",
    average === null ? "–" : figure(average, 1, 1),
    best ?? "–",
    shuts,
  ]);
  const heads = [t("Name"), t("Turns"), t("Total"), t("Avg"), t("Best"), t("Shut")];
  return [
    reviewed && h("div", { class: "no-print" }, quiet(t("Tap a name to review their choices."))),
    h("div", { class: "slate league" }, dataTable(heads, rows)),
  ];
}
