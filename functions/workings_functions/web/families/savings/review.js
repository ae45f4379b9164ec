// Going through a household's payees and months, with the figure that the choices move kept in view.

import { button, disclosure, h } from "../../common/dom.js";
import { counted, figure } from "../../common/format.js";
import { fieldsIn, listIn } from "../../result/figures.js";
import { listTables } from "../../result/lists.js";
import { tiles } from "../../result/tiles.js";
import { saveRules } from "../../state/rules.js";
import { monthsView, REVIEW, showInReview } from "./months.js";
import { payeesView } from "./payees.js";

const FOR_RULES = ["rule", "rule_index", "contains", "direction"];
// These come after the months, to keep the headline short.
const LESSER = [
  "average_spending",
  "average_saved",
  "best_month",
  "worst_month",
  "moved_to_tracking",
  "moved_from_tracking",
  "net_movement",
];
const hasMonths = (result) => result.payees && result.months.length > 0;

export const review = {
  fits: hasMonths,
  place: "body",
  title: REVIEW,
  replaces: (result) => ("rate" in result ? ["payees", "months", "lines", ...LESSER] : ["payees"]),
  view(state, context) {
    const { result } = state.outcome;
    const byMonth = () => listTables(listIn(state, "payees", FOR_RULES), context);
    const trends = result.categories && result.payees.length > 0 && disclosure("Payees by month", byMonth);
    const parts = [
      result.payees.length > 0 && h("section", payeesView(state), trends),
      "rate" in result && monthsView(state, context),
    ];
    const isNews = ({ name, value }) => value !== 0 || !name.startsWith("moved_");
    return [
      parts.some(Boolean) && h("div.broad.review", parts, meter(state)),
      "rate" in result && tiles(fieldsIn(state, LESSER).filter(isNews), context),
    ];
  },
};

export const toCategories = {
  fits: (result) => result.categories && result.payees?.length > 0,
  place: "causes",
  view: () =>
    h(
      "div.buttons.onward",
      button("Correct a payee’s category", () => showInReview("payees")),
    ),
};

/** The take-home rate leads, with the rate that counts pay deductions beside it. */
export const rates = {
  fits: (result) => hasMonths(result) && "rate" in result,
  place: "top",
  replaces: ["rate", "rate_with_payroll"],
  view: (state, context) =>
    h("div.rates", tiles(fieldsIn(state, rates.replaces), context), h("p.help.on-screen", was(state, "rate"))),
};

/** What the figure was before the latest change, if that moved it and the data is the same. */
function was({ earlier, outcome, draft, calculator }, name) {
  const isComparable = earlier?.result?.months.length && earlier.inputs[draft.source] === outcome.inputs[draft.source];
  const before = isComparable ? earlier.result[name] : null;
  const schema = calculator.output_schema.properties[name];
  return before !== null && before !== outcome.result[name] && `It was ${figure(before, schema)}.`;
}

function meter(state) {
  const { result, inputs } = state.outcome;
  const name = "rate" in result ? "rate" : "spending";
  const schema = state.calculator.output_schema.properties[name];
  const action = (label, act, more) => button(label, act, { class: "quiet", "data-key": `meter ${label}`, ...more });
  return h(
    "div.meter.on-screen",
    h("p", schema.title, " ", h("strong.amount", figure(result[name], schema)), " ", h("span.help", was(state, name))),
    state.canUndo && action("Undo", () => state.undo(), { "aria-label": "Undo the latest change" }),
    inputs.rules?.length > 0 && action(`Save ${counted(inputs.rules.length, "rule")}`, () => saveRules(state)),
  );
}
