// A plan's review: the way there from a case or an option, its form, and the lines that explain its result.

import { column } from "../../charts/parts.js";
import { button, h } from "../../common/dom.js";
import { filtered } from "../../common/paths.js";
import { cellsControl } from "../../form/cells.js";
import { framed, groupControl } from "../../form/groups.js";
import { choiceControl } from "../../form/inputs.js";
import { fieldsIn, figuresOf, listIn } from "../../result/figures.js";
import { groupTable, listTable } from "../../result/lists.js";
import { table } from "../../result/table.js";
import { draftOf, hasOwnFiles, withoutExample } from "../../state/draft.js";
import { stateOf } from "../../state/workspace.js";
import { LINES } from "./options.js";

const TARGET = "case-review";
const VIEWS = ["economic", "cash"];
const TERMS = ["rate", "horizon_months", "annual_discount_percent"];
const CASE_LINES = ["setup", "rollout", "software", "support", "review", "hours", "cash_savings"];
const ACTUALS = { start: {}, last: [] };
const MOST_CAUSES = 8;

export const toReview = {
  fits: (_, { name }) => ["business-case", "compare-options"].includes(name),
  place: "lead",
  view(state) {
    const { inputs } = state.outcome;
    const terms = filtered(inputs, (name) => TERMS.includes(name));
    const plans = inputs.options?.map(({ name, lines }) => [`Review ${name}`, { lines, ...terms }]);
    const offers = plans ?? [["Review it against what happened", { case: inputs }]];
    const offer = ([label, plan]) => button(label, () => carry(state, plan));
    return h("div.buttons.onward", offers.map(offer), h("span.help", "Once it has run for a month or more."));
  },
};

/** The plan is replaced. What was already entered of what happened stays. */
async function carry({ calculator }, plan) {
  const target = await stateOf(TARGET);
  const kept = ["start", "actuals", ...(hasOwnFiles(target.draft) ? ["files", "file_options"] : [])];
  const own = filtered(withoutExample(target.draft).inputs, (name) => kept.includes(name));
  const label = `Brought over from ${calculator.title}`;
  target.change(label, draftOf(target.calculator, { ...own, ...plan }), { outcome: undefined });
  if (own.start && (own.files || own.actuals)) target.run();
  else target.say(`${label}. Give its first month, and add files or type what happened.`);
  location.hash = `#/${TARGET}`;
}

const isOfReview = ({ state }) => state.calculator.name === TARGET;
const isInput = (name) => (field) => isOfReview(field) && field.path.join() === name;

function tableControl(list, options) {
  const { element, adder } = cellsControl(list, options);
  return framed(list, h("div", element, h("div.buttons.add", adder)));
}

/** A plan is a case or lines, so the form shows only the one that it has, and that one's terms. */
export const planControls = [
  { fits: isInput("case"), view: (field) => !field.state.inputs.lines && groupControl(field) },
  { fits: isInput("lines"), view: (list) => list.value && wide(tableControl(list, LINES)) },
  { fits: isInput("actuals"), isAlwaysShown: true, view: (list) => narrow(tableControl(list, ACTUALS)) },
  {
    fits: (field) => isOfReview(field) && field.schema.name === "line",
    view(field) {
      const planned = field.state.inputs.lines?.flatMap(({ name }) => name ?? []) ?? CASE_LINES;
      const names = [...new Set([...planned, field.value ?? []].flat())];
      return choiceControl(Object.assign(field, { schema: { ...field.schema, enum: names } }));
    },
  },
];

function wide(element) {
  element.classList.add("wide");
  return element;
}

function narrow(element) {
  element.querySelector("table").style.minWidth = 0; // its three columns fit beside the answer
  element.querySelector("th").style.width = "4.4rem";
  return element;
}

const isReview = (result) => "months_to_date" in result;

export const standing = {
  fits: isReview,
  place: "lead",
  replaces: VIEWS,
  view(state, { missing }) {
    const views = fieldsIn(state, VIEWS);
    const reasons = (view) => (path) => missing[[view, ...path].join(".")];
    const items = views.map(({ name, title, value }) => ({ value, label: title, reasonFor: reasons(name) }));
    const all = figuresOf(views[0].schema, column(views, "value"));
    const figures = all.filter(({ path }) => !path[0].startsWith("planned"));
    return h("section", table("Where it stands", items, figures, { across: true }));
  },
};

/** A line with no actual cannot differ, so it is only in the full table. */
export const variances = {
  fits: isReview,
  place: "causes",
  replaces: ["lines"],
  view(state, context) {
    const list = listIn(state, "lines", ["name", "counts_in", "is_measured"]);
    const description = "To date, in money, with the largest difference first. Costs are negative.";
    const value = list.value.filter(({ is_measured }) => is_measured).slice(0, MOST_CAUSES);
    const schema = { ...list.schema, description };
    return listTable({ ...list, title: "Where it differs from the plan", schema, value }, context, true);
  },
};

export const reviewInFull = {
  fits: isReview,
  place: "body",
  view: (state, context) => [
    groupTable(fieldsIn(state, VIEWS), context),
    listTable(listIn(state, "lines", ["name", "counts_in"]), context, true),
  ],
};
