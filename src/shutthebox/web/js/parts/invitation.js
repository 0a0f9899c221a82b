/** The ways in which another device gets to a screen: a QR code, a short code and an address. */

import { address, IN_THE_APP } from "../addresses.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { t, tr } from "../text.js";
import { call } from "../transport.js";
import { shareButton } from "./clipboard.js";
import { bigCode } from "./code.js";
import { quiet } from "./layout.js";

/** @import { Child } from "../dom.js" */
/** @import { About, QrCode } from "../host.js" */
/** @typedef {About & { link?: string }} Invited */

/** @type {Map<string, () => QrCode | null | undefined>} By the address that each shows. */
const codes = new Map();
addEventListener("screenchange", () => codes.clear());

/**
 * Gives one of this page's addresses as other devices reach it, if they can.
 * @param {string} path
 */
export async function linkTo(path) {
  if (IN_THE_APP) return location.origin + location.pathname + path;
  const site = await call("site", {});
  // A server in a container may not know its outside address, so prefer the IP that reached it.
  const proven = site?.startsWith("http:") && /^(?!127\.)[\d.]+$/.test(location.hostname);
  return site ? (proven ? location.origin : site) + path : undefined;
}

/**
 * Gives an address in full, to send. If no other device can reach it, it can still be pasted.
 * @param {string} path
 */
export async function linkToSend(path) {
  return (await linkTo(path)) ?? new URL(path, location.href).href;
}

/**
 * Gives a table's description, with the link to it.
 * @param {string} id
 * @returns {Promise<Invited>}
 */
export async function invited(id) {
  const [about, link] = await Promise.all([call("about", { id }), linkTo(address.table(id))]);
  return { ...about, link: IN_THE_APP ? undefined : link };
}

export function notShared() {
  if (IN_THE_APP)
    return quiet(
      t("To watch each other's rolls as they happen, you need a server, run on a computer."),
    );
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

/**
 * @param {string} [text]
 * @param {Child} [tooLong] Shown instead if the text is too long for a QR code.
 */
export function qrCode(text, tooLong) {
  if (!text) return;
  if (!codes.has(text))
    codes.set(
      text,
      fetched(() => call("qr_code", { text })),
    );
  const code = codes.get(text)?.();
  if (code === null) return tooLong;
  const { size = 1, path } = code ?? {};
  const props = {
    role: "img",
    "aria-label": t("QR code of this address"),
    "aria-busy": String(!code),
  };
  return h(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, ...props },
    h("path", { d: path }),
  );
}

/**
 * Draws a link with a button to send it, or else says why there is no link.
 * @param {string} [link]
 */
export function written(link) {
  return link ? [h("code", {}, link), shareButton(t("Send the link"), link)] : notShared();
}

/** @param {Pick<Invited, "short_code" | "link">} about */
export function shortCode({ short_code, link }) {
  if (!short_code || !link) return;
  const site = h("strong", {}, new URL(link).host);
  return h("p", {}, tr("At {site}, type the code {code}", { site, code: bigCode(short_code) }));
}
