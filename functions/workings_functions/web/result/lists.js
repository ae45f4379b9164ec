// Lays out the lists and groups of a result: which figures share a table, which way it runs, and what folds away.

import { disclosure, h } from "../common/dom.js";
import { choiceLabel, counted, figure } from "../common/format.js";
import { at } from "../common/paths.js";
import { fieldsOf, itemOf } from "../common/schema.js";
import { figuresOf, isProse, isReasons } from "./figures.js";
import { isBroad, table } from "./table.js";

const MOST_COLUMNS = 10; // with more figures than this, each item gets a column, as in a financial statement
const MOST_ITEMS_ACROSS = 12; // but a statement's periods always run across
const MOST_ROWS_OPEN = 24;

/** A list by date or month is read downward, however many figures it has. */
const isWide = (first, figures) =>
  !["date", "month"].includes(first.schema.name) && figures.filter((one) => !one.isSpread).length > MOST_COLUMNS;
const hasProse = ({ values }) => values.some(isProse);
const isFilled = ({ values }) => values.some((one) => one !== null && one !== undefined);
const help = ({ description }) => description && h("p.help", description);

/** Groups with the same fields, each as a column. */
export function groupTable(groups, { missing }) {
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
export function listTable(list, context, leads) {
  const { name, title, schema, value } = list;
  if (!figuresOf(itemOf(schema), value).length) return null;
  const { tables, folds, columns, across } = laidOut(list, context);
  const isFolded = !leads && !across && value.length > MOST_ROWS_OPEN;
  return h(
    isBroad(columns) ? "section.broad" : "section",
    h("h2", title),
    help(schema),
    isFolded
      ? disclosure(`Show ${counted(value.length, "row")}`, () => [tables(), folds], { key: name })
      : [tables(), folds],
  );
}

/** A list's tables, with no heading. */
export function listTables(list, context) {
  const { tables, folds } = laidOut(list, context);
  return [tables(), folds];
}

/** `headingOf(item)` may give a control to stand for an item's label. `openGroup` names a group to show unfolded. */
function laidOut({ name, title, schema, value, headingOf, openGroup }, context) {
  const { missing, inputFields } = context;
  const [first, ...all] = figuresOf(itemOf(schema), value);
  const inputTitle = (label) => first.schema.name === "input" && inputFields[label]?.title;
  const reasonFields = fieldsOf(itemOf(schema)).flatMap(([field, own]) => (isReasons(own) ? field : []));
  const items = value.map((item, index) => ({
    value: item,
    label: inputTitle(first.values[index]) || figure(first.values[index], first.schema),
    heading: headingOf?.(item),
    reasonFor(path) {
      const own = Object.assign({}, ...reasonFields.map((field) => item[field]));
      return own[path.join(".")] ?? own[path.at(-1)] ?? missing[[name, index, ...path].join(".")];
    },
  }));
  const wide = isWide(first, all);
  const across = wide && (value.length <= MOST_ITEMS_ACROSS || name === "periods");
  const repeatsLabel = ({ values }) =>
    values.every((one, index) => typeof one === "string" && one === first.values[index]);
  const figures = all.filter((one) => !one.isNested && !(wide && hasProse(one)) && !repeatsLabel(one));
  const groups = [...new Set(figures.map((one) => one.group).filter(Boolean))];
  const further = groups.slice(wide ? 1 : 0);
  const tableOf = (label, own, corner) => {
    const unfilled = own.filter((one) => !isFilled(one));
    return [table(label, items, own.filter(isFilled), { across, corner }), blanks(unfilled, items)];
  };
  const inMain = figures.filter((one) => !further.includes(one.group));
  const groupFold = (group) => {
    const own = figures.filter((one) => one.group === group);
    const open = own[0].path[0] === openGroup && own.some(isFilled);
    return disclosure(group, () => tableOf(group, own, across ? group : first.title), {
      open,
      key: `${group} ${open}`,
    });
  };
  const nestedFold = (inner) =>
    disclosure(inner.title, () => items.map((item, index) => nestedTable(inner, item, [name, index], context)));
  return {
    across,
    columns: across ? items.length : inMain.filter(isFilled).length,
    tables: () => tableOf(title, inMain, across ? groups[0] : first.title),
    folds: [further.map(groupFold), all.filter((one) => one.isNested).map(nestedFold)],
  };
}

/** One item's own list, such as an option's schedule. */
function nestedTable({ path, title, schema }, item, itemPath, context) {
  const value = at(item.value, path);
  if (!value?.length) return null;
  const list = { name: [...itemPath, ...path].join("."), title: `${title}: ${item.label}`, schema, value };
  return [h("h3", item.label), listTables(list, context)];
}

/** Lists the figures that are blank for every item, with their reasons, in place of empty rows. */
export function blanks(figures, items) {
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
  if (!lead || !isWide(first, figures)) return null;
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
