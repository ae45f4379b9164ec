// Lays out the lists and groups of a result: which figures share a table, which way it runs, and what folds away.

import { disclosure, h } from "../common/dom.js";
import { at, figuresOf, isProse } from "./figures.js";
import { choiceLabel, counted, figure } from "../common/format.js";
import { itemOf } from "../common/schema.js";
import { table } from "./table.js";

const MOST_COLUMNS = 10; // with more figures than this, each item gets a column, as in a financial statement
const MOST_ROWS_OPEN = 24;

const isWide = (figures) => figures.filter((one) => !one.isSpread).length > MOST_COLUMNS;
const hasProse = ({ values }) => values.some(isProse);
const help = (schema) => schema.description && h("p.help", schema.description);

/** Groups with the same fields, each as a column. */
export function groupTable(groups, missing) {
  const items = groups.map(({ name, title, value }) => ({
    value,
    label: title,
    reasonFor: (path) => missing[[name, ...path].join(".")],
  }));
  const values = groups.map(({ value }) => value);
  const title = groups.map((group) => group.title).join(" and ");
  const isCompared = groups.length > 1;
  const figures = table(title, items, figuresOf(groups[0].schema, values), { across: true, headed: isCompared });
  if (!isCompared) return h("section", h("h2", title), help(groups[0].schema), figures);
  const meanings = groups.filter(({ schema }) => schema.description);
  const meaning = ({ title, schema }) => h("p.help", h("strong", `${title}. `), schema.description);
  return h("section.compared", figures, meanings.map(meaning));
}

/**
 * The items' own figures and their first group make one table. Each further group is a folded table.
 * A long list folds too, unless it leads the result.
 */
export function listTable({ name, title, schema, value }, missing, inputFields, leads) {
  const [first, ...all] = figuresOf(itemOf(schema), value);
  if (!first) return null;
  const namesInputs = first.values.every((label) => Object.hasOwn(inputFields, label));
  const items = value.map((item, index) => ({
    value: item,
    label: (namesInputs && inputFields[first.values[index]].title) || figure(first.values[index], first.schema),
    reasonFor: (path) => item.missing?.[path.at(-1)] ?? missing[[name, index, ...path].join(".")],
  }));
  const across = isWide(all);
  const repeatsLabel = ({ values }) => values.every((one, index) => one === first.values[index]);
  const figures = all.filter(
    (one) => !(across && hasProse(one)) && !(typeof one.values[0] === "string" && repeatsLabel(one)),
  );
  const further = [...new Set(figures.map((one) => one.group).filter(Boolean))].slice(across ? 1 : 0);
  const isFilled = ({ values }) => values.some((one) => one !== null && one !== undefined);
  const tableOf = (label, own) => {
    const unfilled = own.filter((one) => !isFilled(one));
    return [table(label, items, own.filter(isFilled), { across, corner: first.title }), blanks(unfilled, items)];
  };
  const inMain = figures.filter((one) => !further.includes(one.group));
  const inGroup = (group) => figures.filter((one) => one.group === group);
  const main = () => tableOf(title, inMain);
  const isFolded = !leads && !across && value.length > MOST_ROWS_OPEN;
  return h(
    "section",
    h("h2", title),
    help(schema),
    isFolded ? disclosure(`Show ${counted(value.length, "row")}`, main) : main(),
    further.map((group) => disclosure(group, () => tableOf(group, inGroup(group)))),
  );
}

/** A figure that no item has takes no row or column, only a line with its reasons. */
function blanks(figures, items) {
  const lines = figures.flatMap(({ title, path }) => {
    const reasons = [...new Set(items.map((item) => item.reasonFor(path)).filter(Boolean))];
    return reasons.length ? h("li", h("strong", `${title}. `), reasons.join(" ")) : [];
  });
  return (
    lines.length > 0 &&
    disclosure(`Why ${counted(lines.length, "figure")} could not be worked out`, () => h("ul.notes", lines))
  );
}

/** What a wide list says in sentences, such as each action's verdict and its reason. */
export function listCards({ schema, value }) {
  const [first, ...figures] = figuresOf(itemOf(schema), value);
  const [lead, ...rest] = figures.filter(hasProse);
  if (!lead || !isWide(figures)) return null;
  const verdict = figures.find((one) => one.schema.enum);
  const badge = (choice) => h("span.badge", { "data-value": choice }, choiceLabel(choice));
  const card = (item) =>
    h(
      "li",
      h("p", h("strong", figure(at(item, first.path))), verdict && badge(at(item, verdict.path))),
      h("p", at(item, lead.path)),
      rest.map(({ path, title }) => at(item, path) && h("p.help", h("strong", `${title}: `), at(item, path))),
    );
  return h("ul.cards", value.map(card));
}
