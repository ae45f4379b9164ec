// A calculator and its inputs in the address: `#/name?rate=40&actions.0.sample_size=200`.
// `example=rate+actions.1` names the inputs that are still the example's. A link without it has none.
// It is all in the fragment, which a browser never sends to a server. Its numbers have a point in any locale.

import { Digits, readDigits } from "../common/digits.js";
import { filtered, leavesOf, startsWith } from "../common/paths.js";
import { fieldsOf, isNumber, partOf, sourcesOf, takesLedger } from "../common/schema.js";
import { draftOf, edited, exampleDraft, hasOwnData, isExample, withoutBlankRows } from "./draft.js";

export function readAddress() {
  const [name, query] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/);
  return { name, parameters: new URLSearchParams(query) };
}

/** Where the data is in files or a ledger, even an option's text may be private, such as an account's name. */
export const linksOnlyNumbers = (schema, { source }) => takesLedger(schema) || source === "files";

export function linkTo({ name, input_schema }, whole) {
  const draft = withoutBlankRows(whole, input_schema); // a link cannot hold one, and the rows after it would move
  const isNumeric = (_, value) => value instanceof Digits || typeof value === "number";
  const isTyped = (input) => input !== "files" && input !== "file_options";
  const inputs = filtered(draft.inputs, linksOnlyNumbers(input_schema, draft) ? isNumeric : isTyped);
  const marks = marksIn(draft, leavesOf(inputs));
  const pairs = [...flattened(inputs), ...(marks.length ? [["example", marks.join(" ")]] : [])];
  return `${location.origin}/#/${name}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/** Returns the shortest dotted paths under which every value is the example's. */
function marksIn(draft, leaves) {
  const own = leaves.filter((leaf) => !isExample(draft, leaf));
  const widest = (leaf) => {
    const starts = leaf.map((_, depth) => leaf.slice(0, depth + 1));
    return starts.find((start) => !own.some((other) => startsWith(other, start))).join(".");
  };
  return [...new Set(leaves.filter((leaf) => isExample(draft, leaf)).map(widest))];
}

function flattened(value, path = []) {
  if (value === undefined) return [];
  if (typeof value !== "object" || value instanceof Digits) return [[path.join("."), value]];
  return Object.entries(value).flatMap(([name, part]) => flattened(part, [...path, name]));
}

/**
 * The draft that a link makes of the present one, if it has any inputs. Only what the schema names is read, and never a
 * file, ledger or plan. Options alone apply to the data that is there, or else to the example's.
 */
export function linkedDraft(calculator, parameters, present) {
  const schema = calculator.input_schema;
  const allowed = fieldsOf(schema).filter(([name, field]) =>
    takesLedger(schema) ? isNumber(field) : name !== "files",
  );
  const inputs = gathered({ properties: Object.fromEntries(allowed) }, [...parameters]);
  if (!inputs) return undefined;
  const marks = parameters.get("example")?.split(" ") ?? [];
  const example = leavesOf(inputs).filter((leaf) => marks.some((mark) => `${leaf.join(".")}.`.startsWith(`${mark}.`)));
  const sources = sourcesOf(schema);
  if (!sources.length || sources.some((name) => name in inputs)) return { ...draftOf(calculator, inputs), example };
  const numbers = new Set(allowed.filter(([, field]) => isNumber(field)).map(([name]) => name));
  const data = hasOwnData(present)
    ? { ...present, inputs: filtered(present.inputs, (name) => !numbers.has(name)) }
    : exampleDraft(calculator);
  const draft = Object.entries(inputs).reduce((before, [name, value]) => edited(before, [name], value), data);
  return { ...draft, example: [...draft.example, ...example] };
}

/** `pairs` are the link's `[path, text]` below this field. */
function gathered(schema, pairs) {
  if (!schema.properties && schema.type !== "object" && schema.type !== "array") {
    const text = pairs.find(([path]) => path === "")?.[1];
    return text === undefined ? undefined : valueOf(schema, text);
  }
  const below = new Map();
  for (const [path, text] of pairs) {
    const [name, rest = ""] = path.split(/\.(.*)/);
    if (partOf(schema, name)) below.set(name, [...(below.get(name) ?? []), [rest, text]]);
  }
  const parts = [...below]
    .map(([name, own]) => [name, gathered(partOf(schema, name), own)])
    .filter(([, part]) => part !== undefined);
  if (!parts.length) return undefined;
  return schema.type === "array" ? parts.map(([, part]) => part) : Object.fromEntries(parts);
}

/** Text that does not fit its field stays text, for the API to refuse. */
function valueOf(schema, text) {
  if (isNumber(schema)) return readDigits(text) ?? text;
  const choices = schema.enum ?? (schema.type === "boolean" ? [true, false] : []);
  return choices.find((choice) => String(choice) === text) ?? text;
}
