/** A class's results, which keep up with its game. */

import { address } from "../addresses.js";
import { h, linkButton, redraw } from "../dom.js";
import { byName, classFigures, keepButtons, pupilTable } from "../lesson/results.js";
import { page } from "../parts/layout.js";
import { Connection } from "../table/connection.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { when } from "../values.js";

/** @import { Visit } from "../types.js" */

const REFRESH = 3000; // milliseconds

/** @param {Visit} visit */
export async function open({ id, signal, show }) {
  const [view, about] = await Promise.all([call("look", { id }), call("about", { id })]);
  let results = await call("results", { id });
  let revision = view.revision;
  if (signal.aborted) return;
  const connection = new Connection(view, signal, () => {});
  const [figures, pupils] = [h("div", { class: "columns" }), h("div")];

  function draw() {
    const opened = [...figures.querySelectorAll("details")].map((each) => each.open);
    redraw(figures, [results.throws, results.turns], () => classFigures(results));
    figures.querySelectorAll("details").forEach((each, n) => {
      each.open = opened[n];
    });
    redraw(pupils, results.pupils, () => pupilTable(results));
  }

  async function keepUp() {
    const latest = connection.view.revision;
    if (latest !== revision) {
      try {
        results = await call("results", { id });
        revision = latest;
        draw();
      } catch {} // It is tried again.
    }
    if (!signal.aborted) setTimeout(keepUp, REFRESH);
  }

  const content = page(
    t("The class's results"),
    h(
      "div",
      { class: "own-rules" },
      h("p", { class: "lead" }, `${about.title} · ${when(Date.now() / 1000)}`),
      linkButton(address.table(id), t("Back to the table")),
    ),
    figures,
    view.maker && byName(view.ranking, pupils),
    view.maker && keepButtons(() => results),
  );
  content.classList.add("wide");
  draw();
  show(t("Results"), content);
  keepUp();
}
