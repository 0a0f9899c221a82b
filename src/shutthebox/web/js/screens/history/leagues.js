/** The groups that this device keeps a league for. */

import { address } from "../../addresses.js";
import { h } from "../../dom.js";
import { fetched } from "../../fetched.js";
import { go } from "../../navigation.js";
import { namingForm, titleOf } from "../../parts/groups.js";
import { entry, quiet } from "../../parts/layout.js";
import { pasteForm } from "../../parts/paste.js";
import { progress } from "../../parts/progress.js";
import { t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { dateOf, listed } from "../../values.js";

/** @import { GroupSummary } from "../../host.js" */

export function leagues() {
  const groups = fetched(() => call("groups", {}));
  const begin = async (/** @type {string} */ name) =>
    go(address.group(await call("name_group", { name })));

  return () => {
    const all = groups();
    if (!all) return progress();
    return [
      all.length > 0 && h("ul", { class: "list panel" }, all.map(groupRow)),
      h(
        "div",
        { class: "stack no-print" },
        quiet(
          t("People who play together get a league of their own. You can also start one here."),
        ),
        namingForm(t("Name of your club"), t("Start it"), begin),
        pasteForm(),
      ),
    ];
  };
}

/** @param {GroupSummary} group */
function groupRow(group) {
  const { id, name, kind, people, games: count, played } = group;
  const detail = [
    name && kind === "club" && listed(people),
    tn("{count} game", "{count} games", { count }),
    count > 0 && dateOf(played, { dateStyle: "medium" }),
  ];
  return h(
    "li",
    { key: id },
    entry(address.group(id), titleOf(group), detail.filter(Boolean).join(" · ")),
  );
}
