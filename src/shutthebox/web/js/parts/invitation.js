/** The ways in which another device gets to a screen: a QR code, a short code and an address. */

import { address, IN_THE_APP } from "../addresses.js";
import { h } from "../dom.js";
import { t, tr } from "../text.js";
import { call } from "../transport.js";
import { shareButton } from "./clipboard.js";
import { bigCode } from "./code.js";
import { quiet } from "./layout.js";

/** @import { About } from "../host.js" */
/**
 * @typedef {{ address: string, picture?: string }} Link As other devices reach it, and its QR code.
 * @typedef {About & { link?: Link }} Invited
 */

/**
 * Gives a link to one of this page's addresses, if other devices can reach it.
 * @param {string} path
 * @returns {Promise<Link | undefined>}
 */
export async function linkTo(path) {
  if (IN_THE_APP) return { address: new URL(path, location.href).href };
  const site = await call("site", {});
  if (!site) return;
  // The site is in the picture's address so that a new one is not mistaken for a cached one.
  return { address: site + path, picture: `/page/code.svg?${new URLSearchParams({ path, site })}` };
}

/**
 * Gives what there is to say about a table, with the link to it.
 * @param {string} id
 * @returns {Promise<Invited>}
 */
export async function invited(id) {
  const [about, link] = await Promise.all([call("about", { id }), linkTo(address.table(id))]);
  return { ...about, link: IN_THE_APP ? undefined : link };
}

export function notShared() {
  if (IN_THE_APP) {
    return quiet(
      t("All play on this device. Own phones, or a class, need a server, run on a computer."),
    );
  }
  const commands = {
    command: h("code", {}, "shutthebox serve --share"),
    other: h("code", {}, "make share"),
  };
  const how = tr(
    "To let friends or a class join from their own devices, start the game with {command} or {other}.",
    commands,
  );
  return quiet(how);
}

/** @param {Pick<Invited, "short_code" | "link">} about */
export function invitation(about) {
  const ways = [qrCode(about.link), shortCode(about), written(about.link)];
  return h("div", { class: "stack invitation felt" }, ways);
}

/** @param {Link} [link] */
export function qrCode(link) {
  return link?.picture && h("img", { src: link.picture, alt: t("QR code of this address") });
}

/** @param {Link} [link] */
export function written(link) {
  if (!link) return notShared();
  return [h("code", {}, link.address), shareButton(t("Send the link"), link.address)];
}

/** @param {Pick<Invited, "short_code" | "link">} about */
export function shortCode({ short_code, link }) {
  if (!short_code || !link) return;
  const site = h("strong", {}, new URL(link.address).host);
  return h("p", {}, tr("At {site}, type the code {code}", { site, code: bigCode(short_code) }));
}
