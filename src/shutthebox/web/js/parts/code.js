/** Codes, to say aloud or write on the board. */

import { h } from "../dom.js";
import { go } from "../navigation.js";
import { t } from "../text.js";

/** @import { Listener } from "../dom.js" */

/**
 * @param {string} label
 * @param {(digits: string) => Promise<string>} find Gives the address that a code leads to.
 */
export function codeForm(label, find, action = t("Join")) {
  const input = h("input", {
    name: "code",
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "go",
    required: true,
    placeholder: label,
    "aria-label": label,
  });
  /** @type {Listener} */
  const onsubmit = async ({ target }) =>
    go(await find(target.code.value.normalize("NFKC").replace(/\D/g, "") || "0"));
  return h("form", { class: "inline-form code", onsubmit }, input, h("button", {}, action));
}

/** @param {string} digits */
export function bigCode(digits) {
  const group = digits.length === 8 ? /^\d{4}/ : /\d{3}(?=\d\d)/g;
  return h("strong", { class: "short-code" }, digits.replace(group, "$&\u00a0"));
}
