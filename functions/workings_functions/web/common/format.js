// How names, units and figures are written. Numbers match those in the API's sentences.

import { asTyped, Digits, forReader } from "./digits.js";

const UNITS = {
  "money/month": "a month",
  "money/day": "a day",
  "money/hour": "an hour",
  "hours/month": "hours a month",
  "hours/day": "hours a day",
  percent: "%",
  money: "",
  fraction: "",
  count: "",
};
const CHOICES = new Map([
  ["dmy", "Day, month, year"],
  ["mdy", "Month, day, year"],
  ["ymd", "Year, month, day"],
  [".", "Point (1,200.50)"],
  [",", "Comma (1.200,50)"],
  ["ttm", "Trailing year"],
  ["true", "Yes"],
  ["false", "No"],
]);
const ACRONYMS = /\b(cogs|dso|dio|dpo|npv|irr|sga|ynab|csv|sec)\b/gi;

/** An identifier as words within a sentence. */
export const spaced = (name) =>
  String(name)
    .replaceAll("_", " ")
    .replace(ACRONYMS, (acronym) => acronym.toUpperCase())
    .replace(/\bdupont\b/, "DuPont");

export function words(name) {
  const text = spaced(name);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const titleOf = (name, schema) => schema?.title ?? words(name);
export const unitOf = (schema) => UNITS[schema?.["x-unit"]] ?? schema?.["x-unit"] ?? "";
/** The unit to write after a figure, which has its percent sign already. */
export function suffixOf(schema, value) {
  if (schema["x-unit"] === "percent") return "";
  return value === 1 ? unitOf(schema).replace(/^(\w+)s\b/, "$1") : unitOf(schema);
}
export const choiceLabel = (value) => CHOICES.get(String(value)) ?? words(value);
export const choicesOf = (values) => values.map((value) => [String(value), choiceLabel(value)]);
/** What one row of a list with this title is called: an action, a period. */
export const nounOf = (title) =>
  / \S+ |,/.test(title) ? "row" : title.toLowerCase().replace(/ies$/, "y").replace(/s$/, "");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const formats = new Map();

export function number(value, places = placesOf([value])) {
  if (!formats.has(places)) {
    const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
    formats.set(places, new Intl.NumberFormat("en", { ...digits, signDisplay: "negative" }));
  }
  return forReader(formats.get(places).format(value)).replace("-", "−");
}

/** The decimal places that show all of these in full and in line. JSON drops the zero of 12.50. */
export function placesOf(values, schema) {
  let places = 0;
  for (const value of values.flat()) {
    if (typeof value !== "number") continue;
    const [digits, exponent = 0] = String(value).split("e");
    places = Math.max(places, (digits.split(".")[1]?.length ?? 0) - exponent);
  }
  return Math.min(places === 1 && isMoney(schema) ? 2 : places, 20);
}

export const isMoney = (schema) => Boolean(schema?.["x-unit"]?.startsWith("money"));

/** Any single value, or a short list of them, as text. */
export function figure(value, schema = {}, places = placesOf([value], schema)) {
  if (value === null || value === undefined) return "—";
  if (schema.type === "integer" && /(^|_)year$/.test(schema.name)) return String(value);
  if (typeof value === "number") return number(value, places) + (schema["x-unit"] === "percent" ? "%" : "");
  if (Array.isArray(value)) {
    const areNumbers = value.every((item) => typeof item === "number");
    const isRange = areNumbers && value.length === 2 && (schema.maxItems === 2 || /interval|range/.test(schema.name));
    const joint = isRange ? " to " : areNumbers ? "; " : ", ";
    return value.map((item) => figure(item, schema, places)).join(joint) || "None";
  }
  if (typeof value === "object") {
    return (
      Object.entries(value)
        .map(([name, part]) => `${words(name)}: ${figure(part)}`)
        .join("; ") || "None"
    );
  }
  if (typeof value === "boolean" || schema.enum) return choiceLabel(value);
  return /(^|_)month$/.test(schema.name) ? month(value) : value; // any other text may be a name that someone gave
}

const MONTHS = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });

/** `2025-03` as `Mar 2025`. Other text is left alone. */
export const month = (text) => (/^(19|2\d)\d\d-(0[1-9]|1[0-2])$/.test(text) ? MONTHS.format(new Date(text)) : text);

/** Cuts long decimals after six digits, and shows that there are more. */
export const shortened = (digits) => digits.replace(/(^\D?0\.0*[1-9]\d{5}|[1-9][^.]*\.\d{6})\d{3,}/, "$1…");

const SIGNS = { "*": "×", "/": "÷", "-": "−" };

/** Returns a step's expression, which is arithmetic for a program, as one would write it on paper. */
export const arithmetic = (expression) =>
  expression
    .replace(/(?<=^|\()-(?=0(?![.\d]))/g, "")
    .replace(/\d+(\.\d+)?|[*/-]/g, (token) => SIGNS[token] ?? shortened(asTyped(new Digits(token))));

export function fileSize(bytes) {
  if (bytes < 1024) return counted(bytes, "byte");
  return bytes < 1024 ** 2 ? `${number(bytes / 1024, 0)} KB` : `${number(bytes / 1024 ** 2, 1)} MB`;
}
