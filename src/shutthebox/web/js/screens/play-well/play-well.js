/** The rules of thumb, each with an example and what it is worth. It prints as a beer mat. */

import { address } from "../../addresses.js";
import { h, linkButton } from "../../dom.js";
import { boxPicture, smallRack } from "../../parts/box.js";
import { page, printButton, quiet, row } from "../../parts/layout.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";

/** @import { ShownRule } from "../../host.js" */
/** @import { Visit } from "../../types.js" */

/** @param {Visit} visit With a table's id, the figures are for its house rules. */
export async function open({ id }) {
  const { title, tiles, rules, summary } = await call("play_well", { id: id || undefined });

  /** @param {ShownRule} rule */
  function drawRule({ key, name, detail, worth, open, dice, best, example }) {
    return h(
      "li",
      { class: "stack" },
      h("h2", {}, name),
      h("p", { class: "detail" }, detail),
      h("div", { class: "no-print" }, boxPicture({ tiles, open, dice, hinted: best })),
      h("p", { class: "print-only" }, smallRack(tiles, open)),
      h("p", {}, example),
      h(
        "div",
        { class: "split" },
        h("strong", { class: "worth" }, worth),
        linkButton(address.practice({ rule: key }), t("Practise")),
      ),
    );
  }

  return () =>
    page(
      t("Play well"),
      "wide play-well",
      h("div", { class: "slate stack summary" }, h("p", {}, summary), quiet(title)),
      h("ol", { class: "columns" }, rules.map(drawRule)),
      h("p", { class: "quiet no-print" }, t("Each saving is on top of the rules before it.")),
      row(
        printButton(),
        linkButton(address.practice({ rule: "exception" }), t("Practise the exceptions")),
        id && linkButton(address.table(id), t("Back to the table")),
      ),
    );
}
