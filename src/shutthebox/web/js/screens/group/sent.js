/** An evening that another member has sent: which group it goes in, and who its people are there. */

import { address } from "../../addresses.js";
import { h, linkButton } from "../../dom.js";
import { field, select } from "../../parts/fields.js";
import { groupPicker, titleOf } from "../../parts/groups.js";
import { folded, page, section, starter } from "../../parts/layout.js";
import { called, t, tn } from "../../text.js";
import { call } from "../../transport.js";
import { dateOf, named, series } from "../../values.js";

/** @import { Taken } from "../../host.js" */

/** @param {import("../../types.js").Visit} visit */
export async function open({ id: text }) {
  let match = await call("match_evening", { text });
  const groups = await call("groups", {});
  const isSure = match.group !== null;
  const to = { id: match.group ?? "", name: match.group_name };
  /** @type {Map<string, string>} Who each unknown name has been said to be. */
  const said = new Map();
  /** @type {Taken | undefined} */
  let taken;

  const sameAs = () =>
    match.unsure.map(({ name, likeliest }) => [name, said.get(name) ?? likeliest ?? ""]);

  async function matchAgain() {
    const group = to.id;
    const found = await call("match_evening", { text, group });
    if (group === to.id) match = found;
    said.clear();
  }

  async function onsubmit() {
    taken = await call("take_evening", { text, to, same_as: Object.fromEntries(sameAs()) });
  }

  function questions() {
    /** @type {[string, string][]} */
    const answers = [["", t("Someone new")]];
    for (const name of match.absent) answers.push([name, called(name)]);
    const people = sameAs().map(([name, other]) =>
      field(
        t("Who is {name}?", { name: named(name) }),
        select(answers, other, (chosen) => said.set(name, chosen)),
      ),
    );
    const question = t("Where does it belong?");
    const picker = groupPicker(question, groups, to, match.is_class, matchAgain);
    const chosen = groups.find(({ id }) => id === to.id);
    return [
      match.new_games < match.games
        ? h("p", {}, t("You have this evening already. Only what is new in it will be added."))
        : isSure
          ? folded(chosen ? titleOf(chosen) : t("A new group"), t("Change"), picker)
          : picker,
      people.length > 0 && section(t("Names that are new here"), people),
      starter("", h("button", { class: "brass go" }, t("Add it"))),
    ];
  }

  return () => {
    const { played, games: count, names } = match;
    const about = h(
      "div",
      { class: "slate stack" },
      h("h2", {}, dateOf(played)),
      h("p", {}, `${tn("{count} game", "{count} games", { count })} · ${series(names.map(named))}`),
    );
    const next = taken
      ? [
          h("p", { class: "lead", role: "status" }, taken.words),
          linkButton(
            address.group(taken.group, taken.season ? { season: String(taken.season) } : {}),
            t("See the league"),
            "brass go",
          ),
        ]
      : h("form", { class: "stack roomy", onsubmit }, questions());
    return page(t("An evening for you"), "", about, next);
  };
}
