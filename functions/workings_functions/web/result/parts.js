// The parts of a result, made from its output schema and the families' sections. The screen and paper both use them.

import { chartsFor } from "../charts/index.js";
import { h, listOf } from "../common/dom.js";
import { figure } from "../common/format.js";
import { isNumber, isRows } from "../common/schema.js";
import { SECTIONS } from "../families/index.js";
import { fieldsIn, isProse } from "./figures.js";
import { groupTable, listCards, listTable } from "./lists.js";
import { tiles } from "./tiles.js";

const EXPLANATION = ["message", "provisional", "inputs", "workings", "notes", "warnings", "checks", "missing"];

const present = (...parts) => parts.flat(Infinity).filter(Boolean);

/**
 * Returns `{ conclusion, headline, chart, causes, notes }` as elements, and `chapters`, each `{ title, build }`.
 * A chapter is built only when it is wanted, since a long report has thousands of cells.
 */
export function partsOf(state) {
  const { calculator } = state;
  const { result } = state.outcome;
  const context = { missing: result.missing, inputFields: calculator.input_schema.properties };
  const sections = SECTIONS.filter(({ fits }) => fits(result, calculator));
  const views = (some) => present(some.map(({ view }) => view(state, context)));
  const placed = (place) => sections.filter((one) => one.place === place);
  const replaced = sections.flatMap(({ replaces = [] }) => (Array.isArray(replaces) ? replaces : replaces(result)));
  const fields = fieldsIn(state).filter(({ name }) => !EXPLANATION.includes(name) && !replaced.includes(name));
  const { headline, cards, tables } = figuresView(fields, context);

  const [ownChart, charts] = [views(placed("chart")), present(chartsFor(result, calculator))];
  const chart = ownChart.length ? ownChart : charts.splice(0, 1);
  const causes = present(views(placed("causes")), cards);
  const [titled, untitled] = [true, false].map((has) => placed("body").filter(({ title }) => Boolean(title) === has));
  const inFull = () => present(views(untitled), tables.map((build) => build()));
  return {
    conclusion: h("p.conclusion", { class: result.provisional && "provisional" }, result.message),
    headline: present(views(placed("top")), headline, views(placed("lead"))),
    chart,
    causes,
    isBare: !chart.length && !causes.length, // its tables and workings are then all that explains it
    chapters: present(
      titled.map((section) => ({ title: section.title, build: () => views([section]) })),
      untitled.length + tables.length > 0 && { title: "The figures in full", build: inFull },
      charts.length > 0 && { title: "More charts", build: () => charts },
    ),
    notes: result.notes.length > 0 && h("section", h("h2", "Notes"), listOf("ul.notes", result.notes)),
  };
}

/** Single figures, and groups that can be compared, make the headline. Lists and other groups become tables. */
function figuresView(fields, context) {
  const isGroup = ({ schema, value }) => schema.type === "object" && value;
  const lists = fields.filter(({ schema, value }) => isRows(schema) && value?.length);
  const sets = alike(fields.filter(isGroup));
  const singles = fields.filter((field) => !isRows(field.schema) && field.schema.type !== "object");
  const brief = singles.filter(({ value }) => !isProse(value));
  const hasNumbers = brief.some(({ schema }) => isNumber(schema)); // words alone make no headline
  const fact = ({ title, schema, value }) => h("p.help", `${title}: ${figure(value, schema)}`);
  return {
    headline: [
      hasNumbers && tiles(brief, context),
      sets.filter((set) => set.length > 1).map((set) => groupTable(set, context)),
      singles.filter(({ value }) => isProse(value)).map(({ value }) => h("p.remark", value)),
    ],
    cards: lists.map(listCards),
    tables: [
      ...lists.map((list, index) => () => listTable(list, context, index === 0)),
      ...sets.filter((set) => set.length === 1).map((set) => () => groupTable(set, context)),
      ...(hasNumbers ? [] : brief.map((field) => () => fact(field))),
    ],
  };
}

/** Groups with the same fields, such as two views of one plan, belong side by side. */
function alike(groups) {
  return [...Map.groupBy(groups, ({ value }) => Object.keys(value).join()).values()];
}
