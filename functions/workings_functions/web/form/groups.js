// The controls that hold other controls: records, ranges, and rows that can be added and removed.

import { button, faultShower, fill, h, newId, reveal } from "../common/dom.js";
import { choiceLabel, counted, titleOf, unitOf, withCommas } from "../common/format.js";
import { jsonControl, linesControl, singleControl } from "./inputs.js";
import { entryOf, fieldsOf, isNumber, isPair, isRows, itemOf } from "../common/schema.js";

const MOST_ROWS_SHOWN = 6;

/** `place` is `{ title, required, example }`: the example decides which optional fields are in plain view. */
function controlFor(schema, value, place) {
  if (isRows(schema)) return rowsControl(schema, value ?? [], place);
  if (isPair(schema)) return pairControl(schema, value ?? [], place);
  if (schema.type === "array") return linesControl(schema, itemOf(schema), value, place);
  if (schema.properties) {
    return framed(recordControl(schema, value ?? {}, place.example, `Set ${place.title.toLowerCase()}`), schema, place);
  }
  if (entryOf(schema)?.type) return mapControl(schema, value ?? {}, place);
  return schema.type === "object" || !(schema.type || schema.enum)
    ? jsonControl(schema, value, place)
    : singleControl(schema, value, place);
}

/** A default such as a discount rate of 10% shapes the answer even when it is left alone. */
const isAssumption = (field) => isNumber(field) && field.default && unitOf(field);

/** Fields fold away under `more`, unless they are required, filled in, in the example or an assumption. */
export function recordControl(schema, values, example = {}, more = "More") {
  const [shown, folded] = [[], []];
  const children = new Map();
  for (const [name, field] of fieldsOf(schema)) {
    const required = schema.required?.includes(name);
    const child = controlFor(field, values[name], { title: titleOf(name, field), required, example: example[name] });
    children.set(name, child);
    (required || name in example || name in values || isAssumption(field) ? shown : folded).push(child.element);
  }
  const fold = folded.length > 0 && h("details.fold.more", h("summary", more), h("div.fields", folded));
  const read = () => {
    const entries = [...children].map(([name, child]) => [name, child.read()]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  };
  return { element: h("div.fields", shown, fold), read, child: (name) => children.get(name) };
}

/** Puts a title, help and a place for faults around a group, which reads as blank when it holds nothing. */
function framed(group, schema, { title }) {
  const fault = h("p.fault", { id: newId() });
  const help = schema.description && h("p.help", schema.description);
  const element = h(
    "fieldset",
    { "aria-describedby": fault.id, tabindex: -1 },
    h("legend", title),
    help,
    fault,
    group.element,
  );
  const read = () => {
    const value = group.read();
    return Object.keys(value).length ? value : undefined;
  };
  return { ...group, element, read, showFault: faultShower(fault, element) };
}

function pairControl(schema, values, place) {
  const end = { ...itemOf(schema), "x-unit": undefined, description: undefined };
  const ends = ["Low", "High"].map((title, index) => singleControl(end, values[index], { title }));
  const read = () => (ends.some((one) => one.read() !== undefined) ? ends.map((one) => one.read() ?? "") : []);
  const element = h("div.pair", ends[0].element, ends[1].element);
  return framed({ element, read, child: (index) => ends[index] }, schema, place);
}

/** A map is edited as rows of a name and a value. */
function mapControl(schema, values, place) {
  const items = {
    type: "object",
    required: ["name", "value"],
    properties: { name: { type: "string" }, value: entryOf(schema) },
  };
  const entries = Object.entries(values).map(([name, value]) => ({ name, value }));
  const rows = rowsControl({ ...schema, items }, entries, { title: place.title });
  return {
    ...rows,
    read: () => rows.read() && Object.fromEntries(rows.read().map(({ name = "", value }) => [name, value])),
    child: (name) => rows.child(rows.read()?.findIndex((row) => row.name === name))?.child("value"),
  };
}

function rowsControl(schema, values, place) {
  const noun =
    place.title.split(" ").length > 2 ? "row" : place.title.toLowerCase().replace(/ies$/, "y").replace(/s$/, "");
  const example = Object.assign({}, ...(place.example ?? []));
  const list = h("ol.rows");
  const count = h("summary");
  const rows = [];
  const add = (value, open) => {
    const row = rowControl(itemOf(schema), value, { noun, example, open }, () => {
      rows.splice(rows.indexOf(row), 1);
      row.element.remove();
      adder.focus();
      changed();
    });
    rows.push(row);
    list.append(row.element);
    return row;
  };
  const recount = () => (count.textContent = counted(rows.length, noun));
  const changed = () => {
    recount();
    adder.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const adder = button(
    `Add ${noun}`,
    () => {
      const first = add({}, true).element.querySelector("input, select, textarea");
      reveal(first);
      first.focus();
      changed();
    },
    { class: "add" },
  );
  for (const value of values) add(value, values.length === 1 && place.required);
  recount();
  const element = h("div", values.length > MOST_ROWS_SHOWN ? h("details.fold", count, list) : list, adder);
  // A blank row is sent too, so that a fault's index is the row's place on the page.
  return framed({ element, read: () => rows.map((row) => row.read()), child: (index) => rows[index] }, schema, place);
}

function rowControl(schema, value, { noun, example, open }, remove) {
  const record = recordControl(schema, value, example);
  const summary = h("summary");
  const fault = h("p.fault");
  const describe = () => fill(summary, preview(schema, record.read(), `New ${noun}`));
  const remover = button(`Remove ${noun}`, remove, { class: "quiet" });
  const element = h("li", { oninput: describe }, h("details.fold", { open }, summary, fault, record.element, remover));
  describe();
  return { ...record, element, showFault: faultShower(fault, summary) };
}

/** What a folded row holds: its text, then a line for each number and each yes or no. */
function preview(schema, row, untitled) {
  const [texts, lines] = [[], []];
  for (const [name, field] of fieldsOf(schema).filter(([name]) => name in row)) {
    const line = (value) => lines.push(h("span.help", titleOf(name, field), h("span", value)));
    if (field.type === "string") texts.push(row[name]);
    if (field.type === "boolean") line(choiceLabel(row[name]));
    if (isNumber(field)) line(`${withCommas(String(row[name]))} ${unitOf(field)}`);
  }
  return [texts.join(" · ") || untitled, lines];
}
