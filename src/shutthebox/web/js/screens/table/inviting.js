/** Getting other devices to a table: the players', and a class's projector. */

import { address, IN_THE_APP } from "../../addresses.js";
import { button, h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { shareButton } from "../../parts/clipboard.js";
import { openDialog } from "../../parts/dialog.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";
import { listed } from "../../values.js";

/** @import { Props } from "../../dom.js" */
/** @import { View } from "../../types.js" */

const invitations = () => import("../../parts/invitation.js");
const site = fetched(async () => (await invitations()).linkTo(""));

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

/** @param {View} view */
export function yourGoButton({ id, over_days, to_move, yours, seats }) {
  const friends = to_move.filter((seat) => seats[seat].held_by === "device");
  const waiting = yours.length > 0 && !to_move.some((seat) => yours.includes(seat));
  if (!over_days || !waiting || friends.length === 0) return;
  const names = listed(friends.map((seat) => seats[seat].name));
  const link = (site() ?? location.origin) + address.table(id);
  const message = t("{names}, it is your go at Shut the Box: {link}", { names, link });
  return shareButton(t("Send “your go”"), message);
}
