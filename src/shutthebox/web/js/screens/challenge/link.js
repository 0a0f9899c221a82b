/** A link that has been opened. It leads on to this device's table for its challenge. */

import { address } from "../../addresses.js";
import { go } from "../../navigation.js";
import { call } from "../../transport.js";

/** @param {import("../../types.js").Visit} visit */
export async function open({ id: text, signal }) {
  const { id } = await call("open_link", { text });
  if (!signal.aborted) await go(address.table(id), { replace: true });
}
