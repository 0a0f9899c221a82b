/** A pupil's own review: how often they chose best, and a few rolls to think about again. */

import { address } from "../../addresses.js";
import { button, h, linkButton } from "../../dom.js";
import { boxPicture } from "../../parts/box.js";
import { page } from "../../parts/layout.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";

/** @import { Draw } from "../../dom.js" */
/** @import { SecondLook } from "../../host.js" */

/**
 * @param {string} id
 * @param {Draw | undefined} rematch Draws the call to the next game, once there is one.
 */
export async function pupilReview(id, rematch) {
  const { tiles, words, looks } = await call("pupil_review", { id });
  /** @type {Set<SecondLook>} */
  const revealed = new Set();

  /** @param {SecondLook} look */
  function secondLook(look) {
    const { open, dice, best, question, answer } = look;
    const shown = revealed.has(look);
    return h(
      "section",
      { class: "stack" },
      boxPicture({ tiles, open, dice, hinted: shown ? best : [] }),
      h("p", { class: "lead", "aria-live": "polite" }, shown ? answer : question),
      !shown && button(t("Show me"), () => revealed.add(look)),
    );
  }

  return () =>
    page(
      t("How did you do?"),
      "",
      h("p", { class: "slate lead verdicts" }, words),
      looks.map(secondLook),
      linkButton(address.table(id), t("Back to the game")),
      rematch?.(),
    );
}
