/** The choice of language. Each is listed under its own name, for one who can read no other. */

import { h } from "../dom.js";
import { remember } from "../memory.js";
import { LANGUAGES, language, t } from "../text.js";
import { select } from "./fields.js";
import { icon } from "./icons.js";

/** @type {[string, string][]} */
const NAMES = LANGUAGES.map((code) => {
  const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  return [code, name[0].toUpperCase() + name.slice(1)];
});

export function languagePicker() {
  const change = (/** @type {string} */ chosen) => {
    remember("language", chosen);
    location.reload();
  };
  const choices = select(NAMES, language(), change, { "aria-label": t("Language") });
  return h("div", { class: "language" }, icon("globe"), choices);
}
