/** Making a challenge, for friends or for a class; or taking one up from a pasted link. */

import { address } from "../../addresses.js";
import { h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { go } from "../../navigation.js";
import { toggle } from "../../parts/fields.js";
import { classQuestion } from "../../parts/groups.js";
import { applying, groupedRules, numberRules, outOfRange } from "../../parts/house-rules.js";
import { page, section, starter } from "../../parts/layout.js";
import { pasteForm } from "../../parts/paste.js";
import { progress } from "../../parts/progress.js";
import { t } from "../../text.js";
import { call } from "../../transport.js";

/** @import { Rules, Visit } from "../../types.js" */

/** @param {Visit} visit */
export async function open({ query }) {
  // Play works before the form has loaded, with the usual rules.
  const form = fetched(() => call("setup_form", {}));
  const plan = { for_class: query.for === "class", own_dice: false, sums: true };
  /** @type {Rules} */
  const chosen = {};
  const whichClass = classQuestion();

  return () => {
    const options = form()?.for_a_challenge;
    const rules = options ? applying(options, chosen) : {};
    const setRule = (/** @type {string} */ name, /** @type {Rules[string]} */ value) =>
      (chosen[name] = value);
    const blocked = options && outOfRange(options, rules);
    const onsubmit = async () => {
      const { id } = await call("challenge", { rules, ...plan, group: whichClass.answer() });
      await go(address.table(id), { replace: true });
    };
    const [lead, action] = plan.for_class
      ? [
          t(
            "Pupils scan your code, and play on their own tablets. You scan theirs for the results.",
          ),
          t("Hand it out"),
        ]
      : [
          t(
            "You play, and send a link. Whoever opens it gets the same dice, with no hints and no undo.",
          ),
          t("Play"),
        ];
    const questions = [
      h("p", { class: "lead" }, lead),
      plan.for_class && whichClass.draw(),
      plan.for_class &&
        h(
          "div",
          {},
          toggle(t("The pupils do the sums"), plan.sums, (on) => (plan.sums = on)),
          toggle(t("The same dice for all"), !plan.own_dice, (on) => (plan.own_dice = !on)),
        ),
      options
        ? [
            h("div", { class: "stack" }, numberRules(options, rules, setRule)),
            section(t("House rules"), groupedRules(options, rules, setRule)),
          ]
        : progress(),
      starter(blocked, h("button", { class: "brass go", disabled: Boolean(blocked) }, action)),
    ];
    return page(
      plan.for_class ? t("A game for a class") : t("Challenge a friend"),
      "setup",
      pasteForm(),
      h("form", { class: "stack roomy", novalidate: true, onsubmit }, questions),
    );
  };
}
