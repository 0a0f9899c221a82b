/** Sending a challenge on: as a message with its link, or as a QR code for those at the table. */

import { address } from "../../../addresses.js";
import { button, h } from "../../../dom.js";
import { fetched } from "../../../fetched.js";
import { recall, remember } from "../../../memory.js";
import { labelOf, share } from "../../../parts/clipboard.js";
import { openDialog } from "../../../parts/dialog.js";
import { linkToSend, qrCode } from "../../../parts/invitation.js";
import { quiet } from "../../../parts/layout.js";
import { t, tn } from "../../../text.js";
import { call } from "../../../transport.js";
import { figure, named } from "../../../values.js";

/** @import { Connection } from "../../../connection.js" */
/** @import { Listener } from "../../../dom.js" */
/** @import { View } from "../../../types.js" */

/**
 * Gives the whole address of a table's challenge, with every result that it knows of.
 * @param {string} id
 * @param {string} [name] The player's name, to put in the link.
 */
export async function linkOf(id, name) {
  return linkToSend(address.link(await call("share", { id, name })));
}

/**
 * @param {string} [value] A name to correct.
 * @param {string} [autocomplete] It is "off" where the device is a class's.
 */
export function nameField(value = "", autocomplete = "nickname") {
  const props = {
    name: "own",
    value,
    required: true,
    autocomplete,
    enterkeyhint: "send",
  };
  return h("input", { ...props, placeholder: t("Your name"), "aria-label": t("Your name") });
}

/**
 * @param {string} name
 * @param {() => unknown} onclick
 */
export function changeName(name, onclick) {
  return button(t("{name}: change the name", { name: named(name) }), onclick, {
    class: "link change-name",
  });
}

/**
 * @param {Connection} connection
 * @returns {(message?: string) => import("../../../dom.js").Child} Draws the form.
 */
export function shareForm(connection) {
  const { id } = connection.view;
  const known = () => connection.view.challenge?.name || recall("name", "");
  let correcting = false;
  // A share sheet opens only soon after a tap, so the link is got ready beforehand.
  const ready = fetched(async () => ({
    revision: connection.view.revision,
    link: await linkOf(id, connection.view.challenge?.name ? undefined : known()),
  }));

  return (message = boast(connection.view)) => {
    const { revision } = connection.view;
    const label = t("Share");
    const asks = correcting || !known();
    const early = asks ? undefined : ready(revision);
    /** @type {Listener} */
    const onsubmit = async ({ target, submitter }) => {
      const name = asks ? target.own.value.trim() : known();
      const link = early?.revision === revision ? early.link : await linkOf(id, name);
      remember("name", name);
      correcting = false;
      if (submitter?.name === "code") showCode(link);
      else await share(label, `${message}\n${link}`, submitter ?? target);
    };
    return h(
      "form",
      { class: "share", onsubmit },
      asks && nameField(known()),
      h("button", { class: "brass" }, labelOf(label)),
      h("button", { name: "code" }, t("QR code")),
      !asks && changeName(known(), () => (correcting = true)),
    );
  };
}

/** @param {Connection} connection */
export function openSharing(connection) {
  const form = shareForm(connection);
  openDialog(t("Challenge a friend"), () => [
    quiet(
      t(
        "Whoever opens the link gets the same dice. Your result goes with it once you have played.",
      ),
    ),
    form(),
  ]);
}

/** @param {string} link */
function showCode(link) {
  const tooMany = quiet(t("There are too many results for a QR code. Share the link instead."));
  openDialog(t("Scan to play"), () =>
    h("div", { class: "stack invitation" }, qrCode(link, tooMany)),
  );
}

/**
 * Gives the message that goes with a challenge's link.
 * @param {View} view
 */
function boast({ over, totals, seats, challenge }) {
  if (!over) return t("Play me at Shut the Box! We both get the same dice.");
  const total = figure(Number(totals[0]));
  if (challenge?.standings.some(({ own }) => !own))
    return t("Shut the Box: I scored {total} with the same dice. Open the link to compare.", {
      total,
    });
  return tn(
    "Shut the Box: I scored {total} in {count} round. Can you score less with the same dice?",
    "Shut the Box: I scored {total} in {count} rounds. Can you score less with the same dice?",
    { total, count: seats[0].turns },
  );
}
