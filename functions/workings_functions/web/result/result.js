// A result, laid out from its output schema: the conclusion, figures, warnings, charts, tables, workings and notes.

import { chartsFor } from "../charts/index.js";
import { h, listOf } from "../common/dom.js";
import { figure } from "../common/format.js";
import { isNumber, isRows } from "../common/schema.js";
import { wordingFor } from "../common/wording.js";
import { SECTIONS } from "../families/index.js";
import { assumptions, workings } from "./explanation.js";
import { fieldsIn, isProse } from "./figures.js";
import { groupTable, listCards, listTable } from "./lists.js";
import { checksView, readingView } from "./reading.js";
import { tiles } from "./tiles.js";
import { assumedView, caveatsView, doubtsView } from "./warnings.js";

const EXPLANATION = ["message", "provisional", "inputs", "workings", "notes", "warnings", "checks", "missing"];

export function resultView(state) {
  const { calculator } = state;
  const { result, inputs } = state.outcome;
  const say = wordingFor(calculator, inputs);
  const sections = SECTIONS.filter(({ fits }) => fits(result, calculator));
  const context = { missing: result.missing, inputFields: calculator.input_schema.properties, say };
  const placed = (place) => sections.filter((one) => one.place === place).map(({ view }) => view(state, context));
  const replaced = sections.flatMap(({ replaces = [] }) => (Array.isArray(replaces) ? replaces : replaces(result)));
  const all = fieldsIn(state).filter(({ name }) => !EXPLANATION.includes(name));
  const fields = all.filter(({ name }) => !replaced.includes(name));
  const isMeasured = !measuredNothing(all.filter(({ name }) => name !== "accounts"));
  const { headline, details } = figuresView(isMeasured ? fields : [], context);
  return [
    h("p.conclusion", { class: result.provisional && "provisional" }, say(result.message)),
    placed("top"),
    headline,
    placed("lead"),
    doubtsView(state),
    chartsFor(result, calculator),
    placed("chart"),
    assumedView(state),
    caveatsView(state),
    checksView(result.checks, say),
    readingView(state, say),
    placed("body"),
    details,
    isMeasured && workings(result, calculator.output_schema),
    result.notes.length > 0 && h("section", h("h2", "Notes"), listOf("ul.notes", result.notes, say)),
    assumptions(state.outcome, calculator.input_schema),
  ];
}

/** As with an export that ends before the months asked for. Its zeros would bury the warning that says what to do. */
function measuredNothing(fields) {
  const isBlank = (value) => (typeof value === "object" ? Object.values(value ?? {}).every(isBlank) : !value);
  return fields.some(({ schema }) => isRows(schema)) && fields.every(({ value }) => isBlank(value));
}

/** Single figures and groups that can be compared make the headline. Lists and other groups are the details. */
function figuresView(fields, context) {
  const isGroup = ({ schema, value }) => schema.type === "object" && value;
  const lists = fields.filter(({ schema, value }) => isRows(schema) && value?.length);
  const sets = alike(fields.filter(isGroup));
  const singles = fields.filter((field) => !isRows(field.schema) && !isGroup(field));
  const brief = singles.filter(({ value }) => !isProse(value));
  const hasNumbers = brief.some(({ schema }) => isNumber(schema)); // words alone make no headline
  return {
    headline: [
      hasNumbers && tiles(brief, context),
      sets.filter((set) => set.length > 1).map((set) => groupTable(set, context)),
      singles.filter(({ value }) => isProse(value)).map(({ value }) => h("p.remark", context.say(value))),
    ],
    details: [
      lists.map((list) => listCards(list, context)),
      lists.map((list, index) => listTable(list, context, index === 0)),
      sets.filter((set) => set.length === 1).map((set) => groupTable(set, context)),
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
