// Numbers as people type them. They stay digits all the way to the API, since a float would change long ones.

const LOCAL = new Intl.NumberFormat(navigator.language, { numberingSystem: "latn" });
const markOf = (type) => LOCAL.formatToParts(1234567.5).find((part) => part.type === type)?.value;
const [DECIMAL_MARK, GROUP_MARK] = [markOf("decimal") === "," ? "," : ".", markOf("group")];
const OWN_DIGITS = [...(9876543210).toLocaleString(navigator.language, { useGrouping: false })].reverse();
const LOOKALIKES = { "−": "-", "–": "-", "’": "'", "٫": DECIMAL_MARK, "٬": " " };
// In threes, or in twos before the last three, as in India.
const GROUPED = /^[1-9]\d{0,2}([., '])(?:\d{3}\1)*\d{3}$|^[1-9]\d?([., '])(?:\d{2}\2)+\d{3}$/;

/**
 * Every figure has a decimal point. Where a comma does not group digits, as in Germany, "8,600" and "4.125" could each
 * be read two ways, so they are written "8 600" and "4.1250". The API is asked to write its sentences the same way.
 */
export const groupsBySpace = GROUP_MARK !== ",";

/** Returns a number that is written as in English, as it must be written for this reader. */
export function forReader(english) {
  if (!groupsBySpace) return english;
  return english.replace(/^\D?[1-9]\d{0,2}\.\d{3}(?!\d)/, (digits) => `${digits}0`).replaceAll(",", "\u202f");
}

export class Digits {
  constructor(text) {
    this.text = text;
  }

  toString() {
    return this.text;
  }
}

/** Reads `1,200.50`, `$1 200` or `(300)`, given its decimal mark. Gives null if it is no such number. */
export function readDigits(typed, mark = ".") {
  const [, sign, body = "", exponent = ""] = /^([+-]?) ?([\d., ']+)(e[+-]?\d+)?$/i.exec(tidied(typed)) ?? [];
  const [whole, fraction = "", ...more] = body.split(mark);
  const isWhole = /^\d*$/.test(whole) || GROUPED.test(whole);
  if (more.length || !isWhole || !/^\d*$/.test(fraction) || !(whole || fraction)) return null;
  const units = whole.replace(/\D/g, "").replace(/^0+/, "") || "0";
  return new Digits(`${sign === "-" ? "-" : ""}${units}${fraction && `.${fraction}`}${exponent}`);
}

const tidied = (typed) =>
  [...typed.normalize("NFKC")]
    .map(
      (character) =>
        LOOKALIKES[character] ?? (OWN_DIGITS.includes(character) ? OWN_DIGITS.indexOf(character) : character),
    )
    .join("")
    .replace(/\p{Sc}|\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^\((.*)\)$/, "-$1");

/** Reads a number in the browser's locale. `rival` is what it would be elsewhere, if that differs, as with `4,125`. */
export function readTyped(typed) {
  const text = tidied(typed);
  const [point, comma] = [readDigits(text, "."), readDigits(text, ",")];
  if (point && comma && point.text !== comma.text) {
    const mark = /[.,]/.exec(text)[0];
    const [fraction, thousands] = mark === "." ? [point, comma] : [comma, point];
    return mark === GROUP_MARK ? { digits: thousands, rival: fraction } : { digits: fraction, rival: thousands };
  }
  const mayBeSlip = GROUP_MARK === "," && !point && !text.includes("."); // 1,20 for 1,200
  return { digits: mayBeSlip ? null : (point ?? comma) };
}

/** Returns a number for the form, with every digit that it has, written as in a result. */
export function asTyped(value) {
  const [, sign, whole, rest] = /^(-?)(\d+)(.*)$/.exec(value) ?? [];
  if (typeof value === "string" || !whole) return value ?? ""; // text that is no number stays as it was typed
  return forReader(sign + BigInt(whole).toLocaleString("en") + rest);
}

export function toJson(value) {
  if (value instanceof Digits) return value.text;
  if (Array.isArray(value)) return `[${value.map(toJson).join(", ")}]`;
  if (value?.constructor !== Object) return JSON.stringify(value ?? null);
  return `{${Object.entries(value)
    .map(([name, part]) => `${JSON.stringify(name)}: ${toJson(part)}`)
    .join(", ")}}`;
}
