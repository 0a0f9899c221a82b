/** The rules of thumb, each with an example and what it is worth. It prints as a beer mat. */

import { address } from "../../addresses.js";
import { h, linkButton } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { boxPicture, smallRack } from "../../parts/box.js";
import { page, printButton, quiet, row } from "../../parts/layout.js";
import { progress } from "../../parts/progress.js";
import { redraw } from "../../render.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";

/** @import { Child } from "../../dom.js" */
/** @import { PlayWell, ShownRule } from "../../host.js" */
/** @import { Visit } from "../../types.js" */

/** @param {Visit} visit With a table's id, the figures are for its house rules. */
export async function open({ id, signal }) {
  if (!id) {
    const standard = await call("play_well", {});
    return () => drawPage(drawCard(standard));
  }
  await call("about", { id }); // A table that is not there gets the usual message.
  let done = 0;
  const card = fetched(async () => {
    for (let step = 0; done < 1 && !signal.aborted; step++) {
      done = await call("prepare_play_well", { id, step });
      redraw();
    }
    return signal.aborted ? undefined : call("play_well", { id });
  });
  return () => {
    const ready = card();
    return drawPage(
      ready ? drawCard(ready) : progress(t("Measuring each rule in your game…"), done),
      row(linkButton(address.table(id), t("Back to the table"))),
    );
  };
}

/** @param {Child[]} content */
function drawPage(...content) {
  return page(t("Play well"), "wide play-well", content);
}

/** @param {PlayWell} card */
function drawCard({ title, tiles, rules, summary }) {
  /** @param {ShownRule} rule */
  function drawRule({ key, name, detail, worth, open, dice, best, example }) {
    return h(
      "li",
      { class: "stack" },
      h("h2", {}, name),
      h("p", {}, detail),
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

  return [
    h("div", { class: "slate stack summary" }, h("p", {}, summary), quiet(title)),
    h("ol", { class: "columns" }, rules.map(drawRule)),
    h("p", { class: "quiet no-print" }, t("Each saving is on top of the rules before it.")),
    row(
      printButton(),
      linkButton(address.practice({ rule: "exception" }), t("Practise the exceptions")),
    ),
  ];
}
