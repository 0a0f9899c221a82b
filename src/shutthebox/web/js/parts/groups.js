/** Naming a group, and choosing one. */

import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { t } from "../text.js";
import { call } from "../transport.js";
import { listed } from "../values.js";
import { choice } from "./fields.js";

/** @import { Listener } from "../dom.js" */
/** @import { GroupSummary, Wanted } from "../host.js" */

const LONGEST_NAME = 40;

/**
 * Gives a group's name, or its people's names if it has none.
 * @param {Pick<GroupSummary, "name" | "people">} group
 */
export function titleOf({ name, people }) {
  return name || listed(people) || t("A new group");
}

/**
 * @param {string} label
 * @param {import("../dom.js").Props} props
 */
function nameInput(label, props) {
  const named = { placeholder: label, "aria-label": label };
  return h("input", {
    name: "group",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    ...named,
    ...props,
  });
}

/**
 * @param {string} label
 * @param {string} action
 * @param {(name: string) => unknown} onName
 * @param {string} [present] The group's name so far. If it has one, the field may be left empty.
 */
export function namingForm(label, action, onName, present) {
  /** @type {Listener} */
  const onsubmit = ({ target }) => onName(target.group.value.trim());
  const input = nameInput(label, { required: !present, ...(present && { value: present }) });
  return h("form", { class: "inline-form", onsubmit }, input, h("button", {}, action));
}

/**
 * Asks for one of this device's groups, or else for the name of a new one.
 * @param {string} question
 * @param {GroupSummary[]} groups
 * @param {Required<Wanted>} wanted The answer is put into it.
 * @param {boolean} isClass
 * @param {() => unknown} [onChoose]
 */
export function groupPicker(question, groups, wanted, isClass, onChoose) {
  const [another, label] = isClass
    ? [t("A new class"), t("Name of the class")]
    : [t("A new group"), t("Name of the group")];
  /** @type {[string, string][]} */
  const answers = groups
    .filter(({ kind }) => kind === (isClass ? "class" : "club"))
    .map((each) => [each.id, titleOf(each)]);
  const choose = (/** @type {string} */ id) => {
    wanted.id = id;
    return onChoose?.();
  };
  return h(
    "div",
    { class: "stack" },
    answers.length > 0
      ? choice(question, [...answers, ["", another]], wanted.id, choose, "options")
      : h("h2", {}, question),
    !wanted.id &&
      nameInput(label, {
        value: wanted.name,
        oninput: ({ target }) => (wanted.name = target.value),
      }),
  );
}

/** Asks a teacher which class a lesson is for. With no answer, it is found from the pupils' names. */
export function classQuestion() {
  const groups = fetched(() => call("groups", {}));
  const wanted = { id: "", name: "" };
  return {
    draw: () =>
      groupPicker(
        t("Which class?"),
        (groups() ?? []).filter(({ name }) => name),
        wanted,
        true,
      ),
    answer: () => (wanted.id || wanted.name.trim() ? wanted : undefined),
  };
}
