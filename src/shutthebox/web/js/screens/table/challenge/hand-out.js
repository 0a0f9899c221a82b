/** A teacher's table for a game that she hands out: its code, and whose results she has scanned. */

import { address } from "../../../addresses.js";
import { h, linkButton } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { iconButton } from "../../../parts/icons.js";
import { qrCode, written } from "../../../parts/invitation.js";
import { page, printButton, quiet, row, section } from "../../../parts/layout.js";
import { t, tn } from "../../../text.js";
import { call } from "../../../transport.js";
import { named, nameTag } from "../../../values.js";
import { removePupil } from "../door.js";
import { linkOf } from "./sharing.js";

/** @import { Stay } from "../table.js" */

/** @param {Stay} stay */
export async function open({ connection }) {
  const { id } = connection.view;
  const about = fetched(() => call("about", { id }));
  const link = await linkOf(id);

  function draw() {
    const { seats, revision } = connection.view;
    const count = seats.length;
    const names = seats.map((pupil) => {
      const label = t("Remove {name}", { name: named(pupil.name) });
      const remove = iconButton("close", label, () => removePupil(connection, pupil));
      return h("li", { key: pupil.person }, nameTag(pupil.name), remove);
    });
    const madeByThisScan = count > 0 && revision === 1;
    const elsewhere = t(
      "This game was handed out in another browser. To keep its results together, open the pupils' links there, or scan them all here.",
    );
    const results = section(
      count > 0 ? tn("{count} result is in", "{count} results are in", { count }) : t("Results"),
      madeByThisScan && h("p", { role: "status" }, elsewhere),
      count > 0 && h("ul", { class: "slate collected" }, names.reverse()),
      count > 0 && linkButton(address.results(id), t("Results"), "brass go"),
      quiet(
        t(
          "Each pupil ends on a QR code. Open this device's Camera app, point it at the code, and tap the link.",
        ),
      ),
    );
    const collected = h("div", { class: "no-print" }, results);
    const handOut = h(
      "div",
      { class: "stack invitation felt" },
      h("h2", {}, t("Scan to play")),
      qrCode(link),
      written(link),
    );
    return page(
      t("A game for a class"),
      "wide hand-out",
      h("p", { class: "lead" }, about()?.title ?? "\u00a0"),
      // After a scan, what it brought comes first.
      h("div", { class: "columns" }, count > 0 && collected, handOut, count === 0 && collected),
      row(printButton()),
    );
  }
  return { draw };
}
