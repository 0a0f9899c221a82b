import { t } from "../text.js";

/** @type {Record<string, string>} */
export const STRATEGIES = {
  optimal: t("Perfect"),
  highest: t("Highest tile"),
  random: t("Random"),
};
