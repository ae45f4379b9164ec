// Which control edits which kind of field. A control is a function from a Field to an element.

import { entryOf, isNumber, isPair, isRows, itemOf } from "../common/schema.js";
import { CONTROLS } from "../families/index.js";
import { groupControl, mapControl, pairControl } from "./groups.js";
import { choiceControl, keptControl, linesControl, numberControl, textControl } from "./inputs.js";
import { rowsControl } from "./rows.js";

const allows = (schema, type) => (schema.anyOf ?? [schema]).some((option) => option.type === type);

const BY_SCHEMA = [
  [(schema) => schema.enum || schema.type === "boolean", choiceControl],
  [isNumber, numberControl],
  [isRows, rowsControl],
  [isPair, pairControl],
  [(schema) => allows(schema, "array") && itemOf(schema).type !== "array", linesControl],
  [(schema) => allows(schema, "string"), textControl],
  [(schema) => schema.properties, groupControl],
  [(schema) => entryOf(schema)?.type || entryOf(schema)?.anyOf, mapControl],
];

export const isAlwaysShown = (field) => CONTROLS.some((one) => one.isAlwaysShown && one.fits(field));

export function controlFor(field) {
  const own = CONTROLS.find(({ fits }) => fits(field))?.view;
  return (own ?? BY_SCHEMA.find(([fits]) => fits(field.schema))?.[1] ?? keptControl)(field);
}
