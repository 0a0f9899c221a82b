/** The house rules as a form, built from the host's list of options. */

import { t } from "../text.js";
import { figure } from "../values.js";
import { choice, stepper } from "./fields.js";
import { folded } from "./layout.js";

/** @import { Option } from "../host.js" */
/** @import { Needs, Rules } from "../types.js" */
/** @typedef {(name: string, value: Rules[string]) => unknown} OnChange */

/**
 * Gives every option that applies, with its chosen value if that applies too, or else its default.
 * @param {Option[]} options
 * @param {Rules} chosen
 * @returns {Rules}
 */
export function applying(options, chosen) {
  const all = Object.fromEntries(
    options.map((each) => [each.name, chosen[each.name] ?? each.default]),
  );
  const fitting = (/** @type {Option} */ option) => {
    const fits = met(valueIn(all, option)?.needs ?? {}, all);
    return [option.name, fits ? all[option.name] : option.default];
  };
  return Object.fromEntries(options.filter((each) => met(each.needs, all)).map(fitting));
}

/**
 * Gives the host's description of an option's value in these rules. A number has none.
 * @param {Rules} rules
 * @param {Option} option
 */
export function valueIn(rules, { name, values }) {
  return values?.find(({ value }) => value === rules[name]);
}

/**
 * @param {Option} option
 * @param {unknown} value
 */
export function allows({ values, min = 0, max = 0 }, value) {
  if (values) return values.some((each) => each.value === value);
  return Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
}

/**
 * Says which number is not one that its rule allows, if any.
 * @param {Option[]} options
 * @param {Rules} rules
 */
export function outOfRange(options, rules) {
  const wrong = options.find((each) => each.name in rules && !allows(each, rules[each.name]));
  const range = wrong && { least: figure(Number(wrong.min)), most: figure(Number(wrong.max)) };
  return range && `${wrong.label} ${t("Give a whole number from {least} to {most}.", range)}`;
}

/**
 * Asks for each rule that is a number.
 * @param {Option[]} options
 * @param {Rules} rules Only the options named here are asked for.
 * @param {OnChange} onChange
 */
export function numberRules(options, rules, onChange) {
  return options
    .filter(({ name, values }) => name in rules && !values)
    .map(({ name, label, ...range }) =>
      stepper(label, range, Number(rules[name]), (value) => onChange(name, value)),
    );
}

/**
 * Folds the other rules into groups, each of which says how it differs from the usual.
 * @param {Option[]} options
 * @param {Rules} rules
 * @param {OnChange} onChange
 */
export function groupedRules(options, rules, onChange) {
  const asked = options.filter(({ name, group }) => group && name in rules);
  const question = (/** @type {Option} */ { name, label, values = [] }) => {
    /** @type {[Rules[string], string, string | null][]} */
    const answers = values
      .filter(({ needs }) => met(needs, rules))
      .map(({ value, words, example }) => [value, words, example]);
    return choice(label, answers, rules[name], (value) => onChange(name, value), "options");
  };
  return [...new Set(asked.map(({ group }) => String(group)))].map((title) => {
    const members = asked.filter(({ group }) => group === title);
    const unusual = members.filter((each) => rules[each.name] !== each.default);
    const detail = unusual.map((each) => valueIn(rules, each)?.in_short).join(" · ");
    return folded(title, detail || t("as usual"), members.map(question), { key: title });
  });
}

/**
 * Says whether the rules have the values that an option needs.
 * @param {Needs} needs
 * @param {Rules} rules
 */
function met(needs, rules) {
  return Object.entries(needs).every(
    ([name, values]) => !(name in rules) || values.includes(rules[name]),
  );
}
