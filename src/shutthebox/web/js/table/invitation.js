import { button, h } from "../dom.js";

/** @import { About } from "../types.js" */

export function notShared() {
  return h(
    "p",
    { class: "quiet" },
    "To let friends join from their own phones, start the game with ",
    h("code", {}, "shutthebox serve --share"),
    " or ",
    h("code", {}, "make share"),
    ".",
  );
}

/**
 * The table's code and address.
 * @param {string} id
 * @param {About} about
 */
export function invitation(id, { address }) {
  if (!address) return notShared();
  const text = h("code", {}, address);
  // The clipboard API is withheld on plain http, which is how a home network is reached.
  const copy = button("Copy the address", () => {
    getSelection()?.selectAllChildren(text);
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  const source = `/page/tables/${id}/code.svg?${encodeURIComponent(address)}`;
  return h(
    "div",
    { class: "stack invitation" },
    h("img", { src: source, alt: "QR code of this table's address" }),
    text,
    copy,
  );
}
