import { t } from "../text.js";

/** @type {Record<string, string>} */
export const STRATEGIES = {
  optimal: t("Perfect"),
  thumb: t("Rules of thumb"),
  highest: t("Highest tile"),
  random: t("Random"),
};
