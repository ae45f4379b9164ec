// Finds the single figures in a list or group, however deep, so that a table can give each a row or a column.

import { figure, titleOf } from "../common/format.js";
import { at } from "../common/paths.js";
import { entryOf, fieldsOf, isRows, itemOf, without } from "../common/schema.js";

/** A map of sentences in an item says why its figures are blank. */
export const isReasons = (schema) => entryOf(schema)?.type === "string";
export const isProse = (value) => typeof value === "string" && value.length > 60;

/** The fields of the result on show, or those that are named, as `{ name, schema, title, value }`. */
export const fieldsIn = ({ calculator, outcome: { result } }, names) =>
  fieldsOf(calculator.output_schema)
    .filter(([name]) => name in result && (names?.includes(name) ?? true))
    .map(([name, schema]) => ({ name, schema, title: titleOf(name, schema), value: result[name] }));

/** One list of the result on show, less some of its items' fields. */
export function listIn(state, name, omitted = []) {
  const [list] = fieldsIn(state, [name]);
  return { ...list, schema: { ...list.schema, items: without(itemOf(list.schema), omitted) } };
}

/** Gives `{ path, title, schema, values, group, source }` for each figure that any of the items has. */
export function figuresOf(schema, items) {
  return found(schema, items, []).map((one) => ({ ...one, values: items.map((item) => at(item, one.path)) }));
}

function found(schema, items, path, group) {
  const values = items.map((item) => at(item, path)).filter(Boolean);
  const entry = entryOf(schema);
  const fields = entry ? [...new Set(values.flatMap(Object.keys))].map((name) => [name, entry]) : fieldsOf(schema);
  return fields.flatMap(([name, field]) => {
    const [own, title] = [[...path, name], titleOf(name, field)];
    if (isReasons(field) || values.every((value) => value[name] === undefined)) return [];
    if (field.properties?.source && field.properties.value) {
      return [{ path: [...own, "value"], source: [...own, "source"], title, group, schema: field.properties.value }];
    }
    if (isRows(field)) return spread(field, items, own, title);
    return field.type === "object" ? found(field, items, own, title) : [{ path: own, title, group, schema: field }];
  });
}

/**
 * A list inside each item gives figures named by its first field, if it has one other and every item's are named
 * alike, as with a category's months. Any other is `isNested`, and needs a table for each item.
 */
function spread(schema, items, path, group) {
  const [[label, labelSchema], ...rest] = fieldsOf(itemOf(schema));
  const lists = items.map((item) => at(item, path) ?? []);
  const labels = lists[0].map((entry) => entry[label]);
  const isShared = lists.every((list) => String(list.map((entry) => entry[label])) === String(labels));
  if (!isShared || rest.length !== 1) return [{ path, title: group, schema, isNested: true }];
  const [[name, field]] = rest;
  return labels.map((text, index) => ({
    path: [...path, index, name],
    title: figure(text, labelSchema),
    schema: field,
    group,
    isSpread: true,
  }));
}
