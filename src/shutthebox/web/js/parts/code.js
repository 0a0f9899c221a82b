/** Codes, to say aloud or write on the board; and the links that go with them. */

import { h } from "../dom.js";
import { go } from "../navigation.js";
import { once } from "../refusal.js";
import { t } from "../text.js";

/**
 * @param {string} label
 * @param {(digits: string) => Promise<string>} find Gives the address that a code leads to.
 */
export function codeForm(label, find, action = t("Join")) {
  const input = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "go",
    required: true,
    placeholder: label,
    "aria-label": label,
  });
  const onsubmit = once(async () =>
    go(await find(input.value.normalize("NFKC").replace(/\D/g, "") || "0")),
  );
  return h("form", { class: "player code", onsubmit }, input, h("button", {}, action));
}

/** @param {string} digits */
export function bigCode(digits) {
  const group = digits.length === 8 ? /^\d{4}/ : /\d{3}(?=\d\d)/g;
  return h("strong", { class: "short-code" }, digits.replace(group, "$&\u00a0"));
}
