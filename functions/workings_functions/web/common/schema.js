// What a JSON Schema from the API says about a field.

import { filtered } from "./paths.js";

const SOURCES = ["files", "periods", "invoices", "transactions", "plan_id"];

/** The schema without its "or null". */
function plain(schema = {}) {
  const { anyOf, ...rest } = schema;
  const options = anyOf?.filter((option) => option.type !== "null");
  const merged = options?.length === 1 ? { ...options[0], ...rest } : { ...rest, anyOf: options };
  const types = [merged.type].flat().filter((type) => type !== "null");
  return { ...merged, ...(types.length > 1 && { anyOf: types.map((type) => ({ type })) }), type: types[0] };
}

/** `[name, schema]` pairs. Each schema is given its `name` too. */
export const fieldsOf = (schema) =>
  Object.entries(schema?.properties ?? {}).map(([name, field]) => [name, { ...plain(field), name }]);
export const itemOf = (schema) => plain(schema?.items || schema?.prefixItems?.[0]);
export const isNumber = (schema) => schema.type === "number" || schema.type === "integer";
export const isRows = (schema) => schema.type === "array" && itemOf(schema).type === "object";
export const isPair = (schema) => schema.type === "array" && schema.maxItems === 2 && isNumber(itemOf(schema));

/** A record's schema, less some of its fields. */
export const without = (schema, names) => ({
  ...schema,
  properties: filtered(schema.properties, (name) => !names.includes(name)),
});

/** The schema of a map's values, if this is a map and not a record with fixed fields. */
export const entryOf = (schema) =>
  schema.type === "object" && !schema.properties ? plain(Object(schema.additionalProperties)) : undefined;

/** The schema of a list's item, a map's value or a record's field. */
export const partOf = (schema, name) =>
  schema.type === "array" ? itemOf(schema) : (entryOf(schema) ?? new Map(fieldsOf(schema)).get(name));

/** The inputs of which a calculator takes exactly one. There are none where files only add to what is typed. */
export function sourcesOf({ properties, required = [] }) {
  const sources = properties.files ? SOURCES.filter((name) => name in properties) : [];
  return sources.length > 1 || required.includes("files") ? sources : [];
}

/** What can be set for one file, as `[name, schema]` pairs. */
export const fileOptionsOf = ({ properties }) =>
  fieldsOf(itemOf(properties.file_options)).filter(([name]) => name !== "file");

export const takesLedger = (schema) => "transactions" in schema.properties || "plan_id" in schema.properties;
