// A calculator and its inputs in the address: `#/name?rate=40&actions.0.sample_size=200`.
// It is all in the fragment, which a browser never sends to a server.

import { Digits } from "../common/digits.js";
import { entryOf, fieldsOf, isNumber, itemOf, takesLedger } from "../common/schema.js";

export function readAddress() {
  const [name, query] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/);
  return { name, parameters: new URLSearchParams(query) };
}

/** Beside files or a ledger, even an option's text may be private, such as an account's name. */
export const linksOnlyNumbers = (schema, inputs) => takesLedger(schema) || "files" in inputs;

export function linkTo({ name, input_schema }, inputs) {
  const isNumeric = ([, value]) => value instanceof Digits || typeof value === "number";
  const pairs = linksOnlyNumbers(input_schema, inputs) ? Object.entries(inputs).filter(isNumeric) : flattened(inputs);
  return `${location.origin}/#/${name}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

function flattened(value, path = []) {
  if (value === undefined) return [];
  if (typeof value !== "object" || value instanceof Digits) return [[path.join("."), value]];
  return Object.entries(value).flatMap(([name, part]) => flattened(part, [...path, name]));
}

/** The inputs that a link holds, if any. Only what the schema names is read, and never a file, ledger or plan. */
export function linkedInputs({ input_schema, example }, parameters) {
  const allowed = fieldsOf(input_schema).filter(([name, field]) =>
    takesLedger(input_schema) ? isNumber(field) : name !== "files",
  );
  const inputs = gathered({ properties: Object.fromEntries(allowed) }, [...parameters]);
  const lacksData = input_schema.properties.files && !Object.values(inputs ?? {}).some(Array.isArray);
  return inputs && lacksData ? { ...example.inputs, ...inputs } : inputs;
}

/** `pairs` are the link's `[path, text]` below this field. */
function gathered(schema, pairs) {
  if (!schema.properties && schema.type !== "object" && schema.type !== "array") {
    return pairs.find(([path]) => path === "")?.[1];
  }
  const known = new Map(fieldsOf(schema));
  const schemaOf = (name) => (schema.type === "array" ? itemOf(schema) : (entryOf(schema) ?? known.get(name)));
  const below = new Map();
  for (const [path, text] of pairs) {
    const [name, rest = ""] = path.split(/\.(.*)/);
    if (schemaOf(name)) below.set(name, [...(below.get(name) ?? []), [rest, text]]);
  }
  const parts = [...below]
    .map(([name, own]) => [name, gathered(schemaOf(name), own)])
    .filter(([, part]) => part !== undefined);
  if (!parts.length) return undefined;
  return schema.type === "array" ? parts.map(([, part]) => part) : Object.fromEntries(parts);
}
