// Choosing the row of a statement to use for an item.

import { titleOf } from "../../common/format.js";
import { fieldsOf, isNumber, itemOf } from "../../common/schema.js";
import { mapControl } from "../../form/groups.js";

const itemsOf = ({ state }) =>
  fieldsOf(itemOf(state.calculator.input_schema.properties.periods)).filter(([, field]) => isNumber(field));

/** The items are offered by the labels that a typed period has for them. */
export const statementRows = {
  fits: (field) => field.schema.name === "rows" && itemsOf(field).length > 0,
  view: (field) =>
    mapControl(
      field,
      itemsOf(field).map(([name, item]) => [name, titleOf(name, item)]),
    ),
};
