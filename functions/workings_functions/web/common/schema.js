// What a JSON Schema from the API says about a field.

/** The schema without its "or null". */
function plain(schema = {}) {
  const { anyOf, ...rest } = schema;
  const options = anyOf?.filter((option) => option.type !== "null");
  const merged = options?.length === 1 ? { ...options[0], ...rest } : rest;
  return { ...merged, type: [merged.type].flat().find((type) => type !== "null") };
}

export const fieldsOf = (schema) =>
  Object.entries(schema?.properties ?? {}).map(([name, field]) => [name, plain(field)]);
export const itemOf = (schema) => plain(schema.items || schema.prefixItems?.[0]);
export const isNumber = (schema) => schema.type === "number" || schema.type === "integer";
export const isRows = (schema) => schema.type === "array" && itemOf(schema).type === "object";
export const isPair = (schema) => schema.type === "array" && schema.maxItems === 2 && isNumber(itemOf(schema));

/** The schema of a map's values, if this is a map and not a record with fixed fields. */
export const entryOf = (schema) =>
  schema.type === "object" && !schema.properties ? plain(Object(schema.additionalProperties)) : undefined;

/** The fields of which a calculator that reads files takes exactly one: the files, its first list, a YNAB plan. */
export function sourcesOf(schema) {
  if (!schema.properties.files) return [];
  const list = fieldsOf(schema).find(([name, field]) => name !== "files" && isRows(field))?.[0];
  return ["files", list, "plan_id"].filter((name) => name in schema.properties);
}

export const takesLedger = (schema) => "transactions" in schema.properties || "plan_id" in schema.properties;
