/** CSV that opens as it should in this device's spreadsheet program, which goes by its region. */

import { called, t } from "../text.js";
import { dayOf } from "../values.js";
import { saveButton } from "./files.js";

/** @import { Spreadsheet } from "../host.js" */
/** @typedef {Spreadsheet["rows"][0][0]} Cell */

/**
 * @param {string} name The file's.
 * @param {() => Spreadsheet | Promise<Spreadsheet>} contents
 */
export function exportButton(name, contents) {
  const file = async () => [new File([asCsv(await contents())], name, { type: "text/csv" })];
  return saveButton(t("Export as CSV"), file);
}

/**
 * Writes CSV, with a byte order mark. Where a comma marks decimals, semicolons go between cells.
 * @param {Spreadsheet} spreadsheet
 */
function asCsv({ columns, rows }) {
  const point = (0.5).toLocaleString(navigator.language).includes(",") ? "," : ".";
  const months = monthPattern();
  const written = (/** @type {Cell} */ cell) => {
    if (typeof cell === "number") return String(cell).replace(".", point);
    if (cell === null || typeof cell === "string") return cell ?? "";
    return "time" in cell ? localTime(cell.time) : keptAsText(called(cell.name), months);
  };
  const line = (/** @type {Cell[]} */ cells) =>
    `${cells.map((cell) => quoted(written(cell))).join(point === "," ? ";" : ",")}\r\n`;
  return `\ufeff${[columns, ...rows].map(line).join("")}`;
}

/**
 * Quotes a cell if need be. LibreOffice splits at commas and semicolons alike.
 * @param {string} text
 */
function quoted(text) {
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {number} seconds */
function localTime(seconds) {
  const moment = new Date(seconds * 1000);
  return `${dayOf(moment)} ${moment.toTimeString().slice(0, 8)}`;
}

/** Matches what a spreadsheet would take for a date, such as "May 5". */
function monthPattern() {
  const names = ["en", navigator.language].flatMap((locale) =>
    Array.from({ length: 12 }, (_, month) =>
      new Date(2000, month).toLocaleString(locale, { month: "long" }).slice(0, 3),
    ),
  );
  return new RegExp(`^(${names.join("|")})\\p{L}*\\P{L}+$`, "iu");
}

/**
 * Escapes a name that a spreadsheet would run as a formula, or turn into a number or a date.
 * @param {string} name
 * @param {RegExp} months
 */
function keptAsText(name, months) {
  const plain = name.normalize("NFKC");
  if (/^[=+\-@]/.test(plain)) return `'${name}`;
  const converted = /^\P{L}*\d|^(true|false)$/iu.test(plain) || months.test(plain);
  return converted ? `="${name.replaceAll('"', '""')}"` : name;
}
