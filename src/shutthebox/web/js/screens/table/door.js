/** A teacher's controls for letting waiting pupils into a class, and for removing a pupil. */

import { button, h } from "../../dom.js";
import { openDialog } from "../../parts/dialog.js";
import { toggle } from "../../parts/fields.js";
import { folded, quiet } from "../../parts/layout.js";
import { t, tn } from "../../text.js";
import { named, nameTag } from "../../values.js";

/** @import { Connection } from "../../connection.js" */
/** @import { KnockView } from "../../host.js" */

/**
 * Draws how many pupils are waiting. It names nobody, as the screen may be projected.
 * @param {Connection} connection
 */
export function doorButton(connection) {
  const { maker, knocks, rematch } = connection.view;
  const words = tn("{count} is waiting", "{count} are waiting", { count: knocks.length });
  return (
    maker &&
    !rematch &&
    knocks.length > 0 &&
    button(words, () => openDoor(connection), { class: "brass" })
  );
}

/** @param {Connection} connection */
export function doorSwitch(connection) {
  const { led, maker, door_closed } = connection.view;
  const close = (/** @type {boolean} */ closed) => connection.send("close_door", { closed });
  return led && maker && toggle(t("Close the door: new names wait for you"), door_closed, close);
}

/** @param {Connection} connection */
function openDoor(connection) {
  openDialog(t("At the door"), (close) => {
    /** @param {KnockView} knock */
    const line = ({ id, name, known }) => {
      const answer = (/** @type {boolean} */ let_in) => async () => {
        const view = await connection.send("answer_door", { knock: id, let_in });
        if (view?.knocks.length === 0) close();
      };
      const yes = button(known ? t("Give their seat back") : t("Let in"), answer(true), {
        "data-about": id,
      });
      return h(
        "li",
        { key: id },
        nameTag(name),
        yes,
        button(t("No"), answer(false), { "data-about": id }),
      );
    };
    const [back, others] = [true, false].map((known) =>
      connection.view.knocks.filter((each) => each.known === known).map(line),
    );
    const title = tn("{count} new name", "{count} new names", { count: others.length });
    return [
      h("ul", { class: "list" }, back),
      others.length > 0 &&
        folded(
          title,
          t("Open this only where the class cannot see it."),
          h("ul", { class: "list" }, others),
        ),
      doorSwitch(connection),
    ];
  });
}

/**
 * @param {Connection} connection
 * @param {{ person: string, name: string }} pupil
 * @returns {Promise<unknown>} Something false, unless the pupil was removed.
 */
export async function removePupil(connection, { person, name }) {
  const question = t("Remove {name}, with all of their scores in this lesson?", {
    name: named(name),
  });
  return confirm(question) && connection.send("remove_pupil", { person });
}

/**
 * Asks whether a pupil who has scores is to be removed with them, or has only gone.
 * @param {Connection} connection
 * @param {{ person: string, name: string }} pupil
 * @param {() => unknown} takeOut Takes the pupil out, and keeps their scores.
 */
export function askHowToTakeOut(connection, { person, name }, takeOut) {
  openDialog(t("Take {name} out?", { name: named(name) }), (close) => {
    const closing = (/** @type {() => unknown} */ next) => () => {
      close();
      return next();
    };
    return [
      button(
        t("Remove the name and its scores"),
        closing(() => connection.send("remove_pupil", { person })),
      ),
      button(t("They have gone: keep their scores"), closing(takeOut)),
      quiet(t("Either way, any name from that device will wait for you.")),
    ];
  });
}
