/** Saving and opening files. */

import { button, h } from "../dom.js";
import { t } from "../text.js";

/** @import { Listener } from "../dom.js" */

/** @type {Map<string, File[]>} By its button's label, whatever is waiting for a second tap. */
const ready = new Map();
addEventListener("screenchange", () => ready.clear());

/**
 * Gives the start of a file's name. Of what people have typed, it keeps only letters and digits.
 * @param {string[]} parts
 */
export function fileName(...parts) {
  return ["shutthebox", ...(parts.join(" ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-");
}

/**
 * @param {string} name
 * @param {string} text
 */
export function jsonFile(name, text) {
  return new File([text], name, { type: "application/json" });
}

/**
 * @param {string} label
 * @param {() => Promise<File[]>} make
 */
export function saveButton(label, make) {
  const save = async () => {
    const files = ready.get(label) ?? (await make());
    // A share sheet opens only soon after a tap, so a file that was slow to make takes a second one.
    if (await handOver(files)) ready.delete(label);
    else ready.set(label, files);
  };
  return button(ready.has(label) ? t("Ready: tap to save") : label, save);
}

/**
 * Downloads files. An installed iPhone app shares them instead, as a download leaves no way back.
 * @param {File[]} files
 * @returns {Promise<boolean>} False if the browser wants another tap first.
 */
async function handOver(files) {
  if ("standalone" in navigator && navigator.standalone && navigator.canShare?.({ files })) {
    return navigator.share({ files }).then(
      () => true,
      (error) => error.name !== "NotAllowedError",
    );
  }
  for (const file of files) {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return true;
}

/**
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} take
 */
export function openButton(label, take) {
  /** @type {Listener} */
  const onchange = async ({ target }) => {
    if (target.files[0]) await take(target.files[0]);
    target.value = ""; // So that the same file can be chosen again.
  };
  const input = h("input", { type: "file", class: "unseen", onchange });
  return h("label", { class: "button" }, input, label);
}
