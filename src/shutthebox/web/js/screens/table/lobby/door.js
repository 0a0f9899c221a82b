/** A pupil's device until it has a box: a name field, and nothing else. */

import { h } from "../../../dom.js";
import { languagePicker } from "../../../parts/language.js";
import { page, quiet } from "../../../parts/layout.js";
import { t } from "../../../text.js";
import { named } from "../../../values.js";
import { notMeButton } from "../notice.js";
import { seatButtons } from "../seats.js";

/** @import { View } from "../../../types.js" */
/** @import { Stay } from "../table.js" */

/** @param {Stay} stay */
export function open({ connection, nameForm }) {
  function draw() {
    const { view, online } = connection;
    const own = [
      ...view.yours.map((n) => view.seats[n]),
      ...view.benched.map((n) => view.bench[n]),
    ];
    const waiting = own.find((each) => !each.sitting_out);
    const words = waiting
      ? t("You're in, {name}! Wait for the game to start.", { name: named(waiting.name) })
      : outside(view);
    const namesake = view.knocks[0]?.known && own.length === 0 && named(view.knocks[0].name);
    const freed = view.seats.map(
      (each, seat) => each.free && seatButtons(connection, seat, { only: ["me"] }),
    );
    return page(
      "Shut the Box",
      "door",
      h(
        "p",
        { class: "lead", role: "status" },
        online ? words : t("Connection lost. Reconnecting…"),
      ),
      namesake &&
        quiet(
          t("Are you a different {name}? Type your name with one more letter.", { name: namesake }),
        ),
      waiting ? notMeButton(connection) : [nameForm.draw(), freed],
      languagePicker(),
    );
  }
  return { draw };
}

/** @param {View} view */
function outside({ knocks: [knock], barred }) {
  if (knock?.known)
    return t("Welcome back, {name}! Your teacher will give you your seat.", {
      name: named(knock.name),
    });
  if (knock) return t("Wait a moment: your teacher will let you in.");
  return barred ? t("Your teacher has taken you out of this game.") : t("What is your name?");
}
