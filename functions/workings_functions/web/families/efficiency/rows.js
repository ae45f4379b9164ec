// What is set for statements: the rows to use for an item, whose each file is, and the year to compare.

import { mapControl } from "../../form/groups.js";
import { textControl } from "../../form/inputs.js";

const itemsOf = ({ state: { calculator } }) => calculator.catalog.find(({ name }) => name === calculator.name).items;

export const statementRows = {
  fits: (field) => field.schema.name === "rows" && Boolean(itemsOf(field)),
  view: (field) => mapControl(field, Object.entries(itemsOf(field))),
};

const isCompared = ({ state }) => "companies" in state.calculator.input_schema.properties;

/** In a comparison it decides which files belong together. */
export const companyOfFile = {
  fits: (field) => field.schema.name === "company" && isCompared(field),
  isAlwaysShown: true,
  view(field) {
    const control = textControl(field);
    control.classList.add("inline");
    control.querySelector("input").placeholder = "As the file says";
    return control;
  },
};

export const yearCompared = { fits: (field) => field.schema.name === "year" && isCompared(field), isAlwaysShown: true };
