/** The rule of thumb that this device's player breaks most. */

import { address } from "../../addresses.js";
import { h, linkButton } from "../../dom.js";
import { quiet, row } from "../../parts/layout.js";
import { t } from "../../text.js";

/** @param {import("../../host.js").Overview} overview */
export function drawWeakness({ weakness, page }) {
  if (!weakness || page > 1) return;
  const { rule, name, cost, trend } = weakness;
  return h(
    "section",
    { class: "slate stack" },
    h("div", {}, quiet(t("The rule that you break most")), h("h2", {}, name)),
    h("p", {}, cost, " ", trend),
    row(
      linkButton(address.practice({ rule }), t("Practise")),
      linkButton(address.playWell(), t("Play well")),
    ),
  );
}
