/** A blank board with a table's rules and a score sheet, to print for those with only dice. */

import { address } from "../../addresses.js";
import { h, linkButton } from "../../dom.js";
import { dataTable, page, printButton, quiet, row, section } from "../../parts/layout.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";

/** @import { Visit } from "../../types.js" */

const PLAYERS = 4;
const MOST_ROUNDS = 8;

/** @param {Visit} visit */
export async function open({ id }) {
  const [{ tiles, fresh, layout }, about] = await Promise.all([
    call("look", { id }),
    call("about", { id }),
  ]);
  const rack = tiles.map((tile) => h("li", {}, fresh.includes(tile) ? tile : h("s", {}, tile)));
  const count = Math.min(layout.rounds ?? MOST_ROUNDS, MOST_ROUNDS);
  const rounds = Array.from({ length: count }, (_, n) => String(n + 1));
  const scores = !layout.scored
    ? [t("Games won")]
    : count > 1
      ? [...rounds, t("Total")]
      : [t("Score")];
  const heads = [t("Name"), ...scores, ...(layout.for_chips ? [t("Chips")] : [])];
  const rows = Array.from({ length: PLAYERS }, () => heads.map(() => "\u00a0"));
  return () =>
    page(
      "Shut the Box",
      "blank-board",
      row(printButton(), linkButton(address.table(id), t("Back to the table"))),
      h("ol", { class: "paper-rack", style: { "--half": Math.ceil(tiles.length / 2) } }, rack),
      quiet(t("To shut a tile, cover it with a counter.")),
      section(
        about.title,
        about.how_to_play.map((words) => h("p", {}, words)),
      ),
      section(t("Score sheet"), dataTable(heads, rows)),
    );
}
