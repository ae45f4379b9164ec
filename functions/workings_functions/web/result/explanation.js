// The parts that every result has: warnings, workings, notes and the assumptions used.

import { disclosure, h, listOf } from "../common/dom.js";
import { arithmetic, counted, figure, suffixOf, titleOf, words } from "../common/format.js";
import { fieldsOf, itemOf } from "../common/schema.js";

export const warnings = (list, view) =>
  list.length > 0 && h("section.warnings", h("h2", list.length > 1 ? "Warnings" : "Warning"), listOf("ul", list, view));

export const notes = (list) => list.length > 0 && h("section", h("h2", "Notes"), listOf("ul.notes", list));

/** A step is named by its place in the result, such as `actions.0.net_if_run`, and folds away with that part. */
export function workings(result, schema) {
  const steps = result.workings.map((step) => ({ ...step, path: step.name.split(".") }));
  return steps.length > 0 && h("section", h("h2", "Workings"), stepsIn(steps, result, schema, 0));
}

function stepsIn(steps, value, schema, depth) {
  const fields = new Map(fieldsOf(schema));
  const parts = new Map(); // in the order in which they were worked out; the steps at this depth are the part ""
  for (const step of steps) {
    const name = step.path.length > depth + 1 ? step.path[depth] : "";
    if (!parts.has(name)) parts.set(name, []);
    parts.get(name).push(step);
  }
  return [...parts].map(([name, inside]) => {
    if (!name) return listOf("ol.steps", inside, (step) => stepView(step, fields.get(step.path.at(-1))));
    const part = value?.[name];
    const isItem = Array.isArray(value) && part;
    const title = isItem ? figure(Object.values(part)[0]) : titleOf(name, fields.get(name));
    const build = () => stepsIn(inside, part, isItem ? itemOf(schema) : fields.get(name), depth + 1);
    return disclosure([title, h("span.unit", ` ${counted(inside.length, "step")}`)], build, parts.size === 1);
  });
}

function stepView({ path, formula, expression, value }, schema) {
  const rule = h("p", h("strong", words(path.at(-1))), h("span.formula", ` = ${formula}`));
  const sum = expression && expression !== formula && h("p.expression", arithmetic(expression));
  return [h("div", rule, sum), h("p.value", figure(value, schema))];
}

export function assumptions(inputs, schema) {
  const fold = disclosure("The inputs used, with defaults filled in", () => described(inputs, schema));
  return h("section", h("h2", "Assumptions"), fold);
}

function described(value, schema = {}) {
  if (Array.isArray(value) && value.some((item) => item?.constructor === Object)) {
    return value.map((item) => described(item, itemOf(schema)));
  }
  if (value?.constructor !== Object) {
    return [figure(value, schema), typeof value === "number" && h("span.unit", ` ${suffixOf(schema)}`)];
  }
  const fields = new Map(fieldsOf(schema));
  const row = ([name, part]) =>
    h("div", h("dt", titleOf(name, fields.get(name))), h("dd", described(part, fields.get(name))));
  return h("dl.assumed", Object.entries(value).map(row));
}
