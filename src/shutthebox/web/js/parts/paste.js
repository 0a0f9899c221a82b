/** Taking up a link that has been pasted. On an iPhone, a tapped one never opens the installed app. */

import { address } from "../addresses.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { t } from "../text.js";
import { call } from "../transport.js";

/** @import { Listener } from "../dom.js" */

export function pasteForm() {
  const label = t("Been sent a link? Paste it here");
  const props = { name: "link", required: true, autocomplete: "off", enterkeyhint: "go" };
  /** @type {Listener} */
  const onsubmit = async ({ target }) => {
    const [, evening] = target.link.value.replace(/\s/g, "").match(/#\/e\/([\w./-]*)/) ?? [];
    if (evening !== undefined) return go(address.sent(evening));
    const { id } = await call("open_link", { text: target.link.value.split("#/c/").pop() });
    await go(address.table(id), { replace: true });
  };
  const input = h("input", { ...props, placeholder: label, "aria-label": label });
  return h("form", { class: "inline-form", onsubmit }, input, h("button", {}, t("Open")));
}
