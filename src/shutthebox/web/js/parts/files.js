/** Files, out of the page and into it. */

import { button, fill, h } from "../dom.js";
import { once, Refused } from "../refusal.js";
import { labelled, t } from "../text.js";
import { named } from "../values.js";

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
  /** @type {File[] | undefined} */
  let made;
  const save = once(async () => {
    const files = made ?? (await make());
    // The sheet opens only soon after a tap, so a file that was slow to make takes a second one.
    made = (await handOver(files)) ? undefined : files;
    fill(element, made ? t("Ready: tap to save") : label);
  });
  const element = button(label, save, { "data-stays": true });
  return element;
}

/**
 * On an iPhone's home screen, a download would fill the app with no way back.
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
    h("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return true;
}

/**
 * @param {string} label
 * @param {HTMLElement} status Where a refusal is shown, after the file's name.
 * @param {(file: File) => Promise<unknown>} take
 */
export function openButton(label, status, take) {
  const input = h("input", { type: "file", class: "unseen" });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    try {
      if (file) await take(file);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const words = labelled(named(file.name), error.message);
      fill(status, h("strong", { class: "trouble" }, words));
    }
    input.value = "";
  });
  return h("label", { class: "button" }, input, label);
}
