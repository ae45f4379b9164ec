// The API's sentences call things what a request calls them, such as `as_of` and `dmy`. On the page they go by their
// labels. This changes only how a sentence is shown: what the page does comes from codes, paths and fixes.

import { h } from "./dom.js";
import { choiceLabel, nounOf, spaced, titleOf, words } from "./format.js";
import { at, filtered, leavesOf } from "./paths.js";
import { fieldsOf, isRows, itemOf, partOf } from "./schema.js";

const CODES = ["dmy", "mdy", "ymd", "ttm"];
const PHRASES = { "[low, high]": "a low and a high", null: "blank", Null: "Blank" };
const QUOTED = /(?<!\w)'[^']*'(?!\w)|(?<!\w)"[^"]*"(?!\w)/;
const WORD = /\[low, high\]|[\w/-]+(?:\.\w+)*/;
const IDENTIFIER = /^[a-z]+(_[a-z]+)+$/;
const JSON_EXAMPLE = /(:|, such as) \{".*?"\}/g; // the page has a button or a field for it
const DATE = /^\d{4}-\d\d(-\d\d)?$/;

/** Gives a function from a sentence to what is shown. Quotations, and names among `inputs`, are left alone. */
export function wordingFor({ input_schema, catalog }, inputs = {}) {
  // A period's items are said in plain words, since a label such as "Closing inventory" is not true of every mention.
  const titles = titlesIn({ properties: filtered(input_schema.properties, (name) => name !== "periods") });
  const named = leavesOf(inputs).flatMap((path) => (["name", "label"].includes(path.at(-1)) ? at(inputs, path) : []));
  const names = [...new Set(named)].filter(Boolean);
  const own = names.map((name) => `${String(name).replace(/\W/g, "\\$&")}(?![\\w-])`);
  const pieces = new RegExp(`(${[QUOTED.source, ...own, WORD.source].join("|")})`);
  const shown = (piece) => {
    if (DATE.test(piece)) return h("span.whole", piece); // never broken at the end of a line
    if (names.includes(piece)) return piece;
    if (IDENTIFIER.test(piece)) return titles.has(piece) ? `“${titles.get(piece)}”` : spaced(piece);
    if (CODES.includes(piece)) return `“${choiceLabel(piece)}”`;
    if (/^\w+\.\d/.test(piece)) return placeName(input_schema, inputs, piece) ?? piece;
    const other = catalog.find(({ name }) => name === piece);
    if (other) return h("a", { href: `#/${other.name}` }, other.title);
    return Object.hasOwn(PHRASES, piece) ? PHRASES[piece] : piece;
  };
  return (sentence) => {
    const shownPieces = sentence.replace(JSON_EXAMPLE, "").split(pieces).filter(Boolean).map(shown);
    if (sentence.startsWith("[") && shownPieces.length) shownPieces[0] = words(shownPieces[0]);
    const span = h("span", shownPieces);
    span.normalize();
    return span;
  };
}

/** The title of every field, however deep. An outer one wins. */
function titlesIn(schema) {
  const fields = fieldsOf(schema.type === "array" ? itemOf(schema) : schema);
  const inner = fields.flatMap(([, field]) => [...titlesIn(field)]);
  return new Map([...inner, ...fields.map(([name, field]) => [name, titleOf(name, field)])]);
}

/** `actions.0.daily_volume` as `Action 1 (close_ticket), Daily volume`. Undefined if it is not a path to an input. */
export function placeName(schema, inputs, field) {
  const parts = [];
  let value = inputs;
  for (const step of field.split(".")) {
    const part = partOf(schema, step);
    if (!part) return undefined;
    value = value?.[step];
    const name = value?.name ?? value?.label ?? value?.end ?? value?.file;
    if (isRows(schema)) parts.push(`${words(nounOf(parts.pop()))} ${Number(step) + 1}${name ? ` (${name})` : ""}`);
    else if (schema.type !== "array") parts.push(titleOf(step, part));
    schema = part;
  }
  return parts.join(", ");
}
