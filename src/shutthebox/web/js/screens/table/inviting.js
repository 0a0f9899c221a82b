/** Getting other devices to a table: the players', and a class's projector. */

import { address, IN_THE_APP } from "../../addresses.js";
import { button, h } from "../../dom.js";
import { openDialog } from "../../parts/dialog.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";

/** @import { Props } from "../../dom.js" */
/** @import { View } from "../../types.js" */

const invitations = () => import("../../parts/invitation.js");

/**
 * @param {View} view
 * @param {Props} [props]
 */
export function inviteButton({ id, open }, props) {
  const invite = async () => {
    const { invitation, invited } = await invitations();
    const about = await invited(id);
    openDialog(t("Scan to join"), () => invitation(about));
  };
  return open && button(t("Invite"), invite, props);
}

/** @param {View} view */
export function projectorButton({ id, led, maker }) {
  const invite = async () => {
    const [{ invitation, linkTo }, short_code] = await Promise.all([
      invitations(),
      call("projector_code", { id }),
    ]);
    const link = await linkTo(address.projector(id, short_code));
    const how = t(
      "Open this on the screen that the class will watch. It works once, so keep it from the pupils.",
    );
    openDialog(t("Use a projector"), () => [h("p", {}, how), invitation({ short_code, link })]);
  };
  return led && maker && !IN_THE_APP && button(t("Use a projector"), invite);
}

/** @param {import("../../connection.js").Connection} connection */
export function challengeButton(connection) {
  const { challenge, maker } = connection.view;
  const send = async () => (await import("./challenge/sharing.js")).openSharing(connection);
  return challenge && !challenge.for_class && maker && button(t("Send the link"), send);
}
