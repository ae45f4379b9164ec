// A result, laid out from its output schema: the conclusion, figures, warnings, charts, tables, workings and notes.

import { chartsFor } from "../charts/index.js";
import { advice, corrections } from "./corrections.js";
import { h, sentences } from "../common/dom.js";
import { assumptions, notes, warnings, workings } from "./explanation.js";
import { isProse } from "./figures.js";
import { figure, isMoney, placesOf, suffixOf, titleOf } from "../common/format.js";
import { withLabels } from "../common/wording.js";
import { groupTable, listCards, listTable } from "./lists.js";
import { fieldsOf, isNumber, isRows } from "../common/schema.js";

const EXPLANATION = ["message", "inputs", "workings", "notes", "warnings", "missing"];
const MOST_WIDE_TILES = 6;

/** `inputs` are those that gave the result. `amend(change)` changes the form's and runs again. */
export function resultView(calculator, result, inputs, amend) {
  const told = (text) => sentences(withLabels(text, calculator.input_schema));
  const reading = corrections(calculator, result, inputs, amend);
  const fields = fieldsOf(calculator.output_schema)
    .filter(([name]) => name in result && !EXPLANATION.includes(name) && name !== reading?.replaces)
    .map(([name, schema]) => ({ name, schema, title: titleOf(name, schema), value: result[name] }));
  const isMeasured = !measuredNothing(fields);
  const { headline, details } = figuresView(isMeasured ? fields : [], result.missing, calculator.input_schema);
  return [
    h("p.conclusion", told(result.message)),
    headline,
    warnings(result.warnings, ({ message }) => [told(message), advice(calculator, message, amend)]),
    chartsFor(result, calculator),
    reading?.element,
    details,
    isMeasured && workings(result, calculator.output_schema),
    notes(result.notes.map(told)),
    assumptions(result.inputs, calculator.input_schema),
  ];
}

/** As with an export that ends before the months asked for. Its zeros would bury the warning that says what to do. */
function measuredNothing(fields) {
  const isBlank = (value) => (typeof value === "object" ? Object.values(value ?? {}).every(isBlank) : !value);
  return fields.some(({ schema }) => isRows(schema)) && fields.every(({ value }) => isBlank(value));
}

/** Single figures and groups that can be compared make the headline. Lists and other groups are the details. */
function figuresView(fields, missing, inputSchema) {
  const isGroup = ({ schema, value }) => schema.type === "object" && value;
  const lists = fields.filter(({ schema, value }) => isRows(schema) && value?.length);
  const sets = alike(fields.filter(isGroup));
  const singles = fields.filter((field) => !isRows(field.schema) && !isGroup(field));
  const brief = singles.filter(({ value }) => !isProse(value));
  const hasNumbers = brief.some(({ schema }) => isNumber(schema)); // words alone make no headline
  return {
    headline: [
      hasNumbers && tiles(brief, missing),
      sets.filter((set) => set.length > 1).map((set) => groupTable(set, missing)),
      singles.filter(({ value }) => isProse(value)).map(({ value }) => h("p.remark", value)),
    ],
    details: [
      lists.map(listCards),
      lists.map((list, index) => listTable(list, missing, inputSchema.properties, index === 0)),
      sets.filter((set) => set.length === 1).map((set) => groupTable(set, missing)),
      !hasNumbers && brief.map(({ title, schema, value }) => h("p.help", `${title}: ${figure(value, schema)}`)),
    ],
  };
}

/** Groups with the same fields, such as two views of one plan, belong side by side. */
function alike(groups) {
  const sets = new Map();
  for (const group of groups) {
    const key = Object.keys(group.value).join();
    sets.set(key, [...(sets.get(key) ?? []), group]);
  }
  return [...sets.values()];
}

function tiles(fields, missing) {
  const amounts = fields.filter(({ schema }) => isMoney(schema)).map(({ value }) => value);
  const moneyPlaces = placesOf(amounts, { "x-unit": "money" });
  const tile = ({ name, schema, title, value }) => {
    const amount = h("span.amount", figure(value, schema, isMoney(schema) ? moneyPlaces : undefined));
    const after = value === null ? h("p.help", sentences(missing[name] ?? "")) : h("span.unit", suffixOf(schema));
    return h("div", h("dt", { title: schema.description }, title), h("dd", amount, " ", after));
  };
  return h(fields.length > MOST_WIDE_TILES ? "dl.tiles.many" : "dl.tiles", fields.map(tile));
}
