// Companies compared: a chart of the ratio that is chosen, and a table of them all with their medians and ranks.

import { peerChart } from "../../charts/efficiency.js";
import { disclosure, fill, h, listOf, select } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { fieldsOf, itemOf, partOf } from "../../common/schema.js";
import { figuresOf, listIn } from "../../result/figures.js";
import { blanks, listTables } from "../../result/lists.js";
import { isBroad, table } from "../../result/table.js";

const MOST_ACROSS = 10;
const MOST_ROWS_OPEN = 30;
const LEADING = ["cash_conversion_cycle", "days_sales_outstanding", "days_inventory_outstanding"];

const rankedBy = new WeakMap(); // by state, so that a choice outlives a calculation; it changes no figure

const isComparison = (result) => result.companies && result.median;
const ratiosIn = (state) => partOf(itemOf(listIn(state, "companies").schema), "ratios");
const byRank = (ratio) => (one, other) => (one.rank[ratio] ?? Infinity) - (other.rank[ratio] ?? Infinity) || 0;

export const peers = {
  fits: isComparison,
  place: "chart",
  replaces: ["companies", "median", "subject", "gaps"],
  view(state, context) {
    const { companies, median } = state.outcome.result;
    const read = companies.filter(({ reason }) => !reason);
    const ratios = new Map(fieldsOf(ratiosIn(state)).filter(([name]) => median[name] !== null));
    const [chart, tables] = [h("div.ranked"), h("div")];
    const show = (ratio) => {
      const ranked = read.toSorted(byRank(ratio));
      fill(chart, ratio && peerChart(ranked, median, ratios.get(ratio)));
      fill(tables, ratioTable(state, read.length > MOST_ACROSS ? ranked : read, context));
    };
    const onchange = ({ target }) => show(rankedBy.set(state, target.value).get(state));
    const first = [rankedBy.get(state), ...LEADING, ...ratios.keys()].find((name) => ratios.has(name));
    const choices = [...ratios].map(([name, { title }]) => [name, title]);
    show(first);
    const help = "The small number is a rank: 1 is the most efficient.";
    return [
      first &&
        h("section", h("div.buttons.onward", h("label", "Rank by", select(choices, first, { onchange }))), chart),
      h(
        isBroad(read.length + 1) ? "section.broad" : "section",
        h("h2", "Ratios"),
        h("p.help", help),
        tables,
        sources(state, read, context),
      ),
      unread(companies),
    ];
  },
};

/** One company is set against the median of the others, in days and in cash. */
export const gaps = {
  fits: (result) => isComparison(result) && result.companies.length > 1,
  place: "top",
  view(state) {
    const { companies, subject = "", gaps, missing } = state.outcome.result;
    const names = [["", "None"], ...companies.filter(({ reason }) => !reason).map(({ name }) => [name, name])];
    const onchange = ({ target }) => state.set("Chose the subject", { subject: target.value || undefined });
    const chooser = h("label", "Set against the others", select(names, subject, { onchange, "data-key": "subject" }));
    const offer = h(gaps ? "div.buttons.onward" : "div.buttons.onward.on-screen", chooser);
    if (!gaps) return offer;
    const parts = fieldsOf(partOf(state.calculator.output_schema, "gaps"));
    const items = parts.map(([name, { title }]) => ({
      label: title,
      value: gaps[name],
      reasonFor: ([field]) => missing[`gaps.${name}.${field}`],
    }));
    return [offer, table("Gaps", items, figuresOf(parts[0][1], Object.values(gaps)), { corner: subject })];
  },
};

/** A few companies each get a column, in the order given. Many get a row each, in order of rank. */
function ratioTable(state, companies, { missing }) {
  const item = ({ name, period, ratios, rank, missing }) => ({
    value: ratios,
    label: name,
    heading: [name, h("span.source", period)],
    reasonFor: ([ratio]) => missing[ratio],
    markFor: ([ratio]) => rank[ratio] && h("span.rank", h("span.unseen", " rank "), rank[ratio]),
  });
  const value = state.outcome.result.median;
  const median = { value, label: "Median", isTotal: true, reasonFor: ([ratio]) => missing[`median.${ratio}`] };
  const across = companies.length <= MOST_ACROSS;
  const items = companies.map(item);
  const tableOf = (some) => {
    const figures = figuresOf(
      ratiosIn(state),
      some.map(({ value }) => value),
    ).filter(({ path }) => value[path[0]] !== null);
    return table("Ratios", some, figures, { across, corner: across ? undefined : "Company" });
  };
  const lacking = figuresOf(ratiosIn(state), [value]).filter(({ values }) => values[0] === null);
  const rest = items.slice(MOST_ROWS_OPEN);
  return [
    tableOf(across ? [...items, median] : [median, ...items.slice(0, MOST_ROWS_OPEN)]),
    rest.length > 0 && disclosure(`Show the other ${counted(rest.length, "row")}`, () => tableOf(rest)),
    blanks(lacking, items),
  ];
}

function sources(state, companies, context) {
  const list = listIn(state, "companies", ["period", "end", "frequency", "ratios", "rank", "reason"]);
  return disclosure("Figures used", () => listTables({ ...list, value: companies, openGroup: "figures" }, context));
}

function unread(companies) {
  const left = companies.filter(({ reason }) => reason);
  const list = () => listOf("ul.notes", left, ({ name, reason }) => [h("strong", `${name}. `), reason]);
  return left.length > 0 && h("section", disclosure("The companies that could not be read", list, { key: "unread" }));
}
