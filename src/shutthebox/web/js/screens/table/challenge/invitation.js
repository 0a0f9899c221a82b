/** What someone sees who has opened a link, until they press Play. */

import { button, h } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { boxPicture } from "../../../parts/box.js";
import { languagePicker } from "../../../parts/language.js";
import { folded, page, quiet } from "../../../parts/layout.js";
import { t } from "../../../text.js";
import { call } from "../../../transport.js";
import { listed, named } from "../../../values.js";

/** @import { ChallengeView } from "../../../host.js" */
/** @import { Stay } from "../table.js" */

const IN_SAFARI = "standalone" in navigator && !navigator.standalone;

/** @param {Stay} stay */
export function open({ connection, accept }) {
  const about = fetched(() => call("about", { id: connection.view.id }));

  function draw() {
    const { tiles, fresh, challenge } = connection.view;
    const { asker, for_class, standings } = /** @type {ChallengeView} */ (challenge);
    const { title = "\u00a0", how_to_play = [] } = about() ?? {};
    const names = listed(standings.map(({ name }) => name));
    const rules = how_to_play.map((words) => h("p", {}, words));
    return page(
      "Shut the Box",
      "invited",
      h(
        "hgroup",
        {},
        h(
          "h2",
          {},
          for_class
            ? t("A game from your teacher")
            : t("{name} challenges you!", { name: named(asker) }),
        ),
        quiet(title),
      ),
      boxPicture({ tiles, open: fresh }),
      !for_class &&
        h("p", {}, t("Everyone gets the same dice, and one try. The lowest score wins.")),
      button(t("Play"), accept, { class: "brass go" }),
      names &&
        quiet(
          t("Played so far: {names}. You see their scores as you finish each round.", { names }),
        ),
      folded(t("How to play"), "", rules),
      IN_SAFARI &&
        !for_class &&
        quiet(
          t(
            "Is the game on your home screen? Then paste the link there, under Challenge a friend.",
          ),
        ),
      languagePicker(),
    );
  }
  return { draw };
}
