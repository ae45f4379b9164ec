// Numbers as people type them. They stay digits all the way to the API, since a float would change long ones.

const GROUPED = /^-?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$/;
const PLAIN = /^(-?)0*(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i;
const MAYBE_THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/; // 5.000, where the comma is the decimal mark
const COMMA_IS_DECIMAL = (1.5).toLocaleString(navigator.language).includes(",");

export class Digits {
  constructor(text) {
    this.text = text;
  }

  toString() {
    return this.text;
  }
}

/** Reads `1,200.50`, `$1 200` or `(300)`. Gives null for anything doubtful. */
export function readDigits(typed) {
  let text = typed
    .replace(/\s+/g, " ")
    .replace("−", "-")
    .replace(/\p{Sc}/u, "")
    .trim()
    .replace(/^\((.*)\)$/, "-$1");
  if (COMMA_IS_DECIMAL && MAYBE_THOUSANDS.test(text)) return null;
  if (GROUPED.test(text)) text = text.replace(/[, ']/g, "");
  else if (COMMA_IS_DECIMAL) text = text.replace(",", "."); // a phone's keypad there has no point
  const [, sign, whole, fraction, exponent = ""] = PLAIN.exec(text) ?? [];
  if (sign === undefined || !/^-?\.?\d/.test(text)) return null;
  return new Digits(`${sign}${whole || 0}${fraction ? `.${fraction}` : ""}${exponent}`);
}

export function toJson(value) {
  if (value instanceof Digits) return value.text;
  if (Array.isArray(value)) return `[${value.map(toJson).join(", ")}]`;
  if (value?.constructor !== Object) return JSON.stringify(value ?? null);
  return `{${Object.entries(value)
    .map(([name, part]) => `${JSON.stringify(name)}: ${toJson(part)}`)
    .join(", ")}}`;
}
