/** The card under a lone player's last box. The headline has the score, and the box its working. */

import { h } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { confetti } from "../../../parts/confetti.js";
import { progress } from "../../../parts/progress.js";
import { sound } from "../../../parts/sound.js";
import { t } from "../../../text.js";
import { call } from "../../../transport.js";

/** @import { Connection } from "../../../connection.js" */
/** @import { Card } from "../../../host.js" */

/**
 * @param {Connection} connection
 * @param {AbortSignal} signal
 */
export function resultCard(connection, signal) {
  const { id, challenge, over: endedEarlier } = connection.view;
  const card = fetched(() => call("card", { id }));
  const ending = fetched(async () =>
    (await import("../challenge/ending.js")).endingOf(connection, signal),
  );
  const prepare = () => ({ result: card(connection.view.revision), own: challenge && ending() });

  function celebrate() {
    if (endedEarlier || !connection.view.totals[0]) return; // A shut box is celebrated already.
    sound("glory");
    confetti();
  }

  /** @param {Card} result */
  function praise({ personal_best, streak }) {
    const news = [personal_best && t("A personal best!"), streak].filter(Boolean).join(" · ");
    return news && h("p", { class: "good", made: () => personal_best && celebrate() }, news);
  }

  function draw() {
    const { result, own } = prepare();
    const findings = result
      ? [praise(result), h("p", {}, result.compared), h("p", {}, result.moves)]
      : progress();
    const content = challenge
      ? own?.card(result, result && praise(result))
      : h("div", { class: "findings", "aria-live": "polite" }, findings);
    return h("div", { class: "slate card" }, content);
  }

  return { prepare, draw, buttons: () => ending()?.buttons() };
}
