// How a result came about: its workings, and the assumptions used.

import { toJson } from "../common/digits.js";
import { disclosure, h, listOf } from "../common/dom.js";
import { arithmetic, counted, figure, shortened, spaced, suffixOf, titleOf, words } from "../common/format.js";
import { fieldsOf, itemOf, sourcesOf } from "../common/schema.js";
import { table } from "./table.js";

const MOST_FIELDS_ACROSS = 11; // with more, each record gets a column
const NOT_SHOWN = ["explain", "known_accounts"]; // they change no figure that the other inputs do not show

const isRecord = (value) => value?.constructor === Object;

/** A step is named by its place in the result, such as `actions.0.net_if_run`, and folds away with that part. */
export function workings(result, schema) {
  const steps = result.workings.map((step) => ({ ...step, path: pathOf(step.name, result) }));
  return stepsIn(steps, result, schema, 0);
}

/** A part that is not a field of the result is named by a label, which may have dots of its own. */
function pathOf(name, result) {
  const path = name.split(".");
  return path.length < 3 || path[0] in result ? path : [path.slice(0, -1).join("."), path.at(-1)];
}

function stepsIn(steps, value, schema, depth) {
  const fields = new Map(fieldsOf(schema));
  const parts = new Map(); // in the order in which they were worked out; the steps at this depth are the part ""
  for (const step of steps) {
    const name = step.path.length > depth + 1 ? step.path[depth] : "";
    if (!parts.has(name)) parts.set(name, []);
    parts.get(name).push(step);
  }
  // As with a period's `FY2025.dupont`, but not a company's `Amazon.com`.
  const said = (name) =>
    name.replace(/^(.+)\.([a-z_]+)$/, (all, of, part) => (parts.has(of) ? `${of}: ${spaced(part)}` : all));
  return [...parts].map(([name, inside]) => {
    if (!name) return listOf("ol.steps", inside, (step) => stepView(step, fields.get(step.path.at(-1))));
    const part = value?.[name];
    const isItem = Array.isArray(value) && part;
    const [label, labelSchema] = fieldsOf(itemOf(schema))[0] ?? [];
    const title = isItem
      ? figure(part[label], labelSchema)
      : fields.has(name)
        ? titleOf(name, fields.get(name))
        : said(name);
    const build = () => stepsIn(inside, part, isItem ? itemOf(schema) : fields.get(name), depth + 1);
    const options = { open: parts.size === 1, key: `steps ${inside[0].path.slice(0, depth + 1)}` };
    return disclosure([title, h("span.unit", ` ${counted(inside.length, "step")}`)], build, options);
  });
}

function stepView({ path, formula, expression, value }, schema) {
  const rule = h("p", h("strong", words(path.at(-1))), h("span.formula", ` = ${formula}`));
  const isNews = expression && expression !== formula && !/^-?0$/.test(expression);
  const sum = isNews && h("p.expression", arithmetic(expression));
  return [h("div", rule, sum), h("p.value", shortened(figure(value, schema)))];
}

/** The result only summarises rows that were typed, so those are taken from the request. */
export function assumptions({ inputs, result }, schema) {
  const typed = sourcesOf(schema).filter((name) => name !== "files" && name in inputs);
  const all = {
    ...result.inputs,
    ...Object.fromEntries(typed.map((name) => [name, JSON.parse(toJson(inputs[name]))])),
  };
  if (all.files) all.files = all.files.map(({ name }) => name); // how each was read is shown with the checks
  const help = h("p.help", "With defaults filled in.");
  return h("section.assumptions", h("h2", "The inputs used"), help, described(all, schema));
}

function described(value, schema = {}) {
  if (Array.isArray(value) && value.some(isRecord)) return records(value, schema);
  if (!isRecord(value)) {
    return [figure(value, schema), typeof value === "number" && h("span.unit", ` ${suffixOf(schema, value)}`)];
  }
  const fields = new Map(fieldsOf(schema));
  const row = ([name, part]) =>
    h("div", h("dt", titleOf(name, fields.get(name))), h("dd", described(part, fields.get(name))));
  const isShown = ([name, part]) => !isEmpty(part) && !NOT_SHOWN.includes(name);
  return h("dl.assumed", Object.entries(value).filter(isShown).map(row));
}

const isEmpty = (value) => value === null || (typeof value === "object" && Object.values(value).every(isEmpty));

/** Records make a table of the fields in which any differs from the default, unless they hold lists of their own. */
function records(rows, schema) {
  const item = itemOf(schema);
  const isNested = rows.some((row) => Object.values(row).some((part) => Array.isArray(part) && part.some(isRecord)));
  const headed = ({ name, ...rest }) => [name && h("h3", name), described(rest, item)];
  if (isNested || !item.properties) return listOf("ol.records", rows, headed);
  const [first, ...figures] = fieldsOf(item)
    .map(([name, own]) => ({
      path: [name],
      title: titleOf(name, own),
      schema: own,
      values: rows.map((row) => row[name]),
    }))
    .filter(({ schema, values }) => values.some((value) => (value ?? schema.default) !== schema.default));
  const items = rows.map((value, at) => ({ value, label: figure(first?.values[at], first?.schema), reasonFor() {} }));
  return table(schema.title, items, figures, { across: figures.length > MOST_FIELDS_ACROSS, corner: first?.title });
}
