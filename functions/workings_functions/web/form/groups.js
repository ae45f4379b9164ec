// The controls that contain other controls: records, ranges and maps.

import { button, h, keyed, select } from "../common/dom.js";
import { unitOf, words } from "../common/format.js";
import { entryOf, fieldsOf, isNumber, itemOf } from "../common/schema.js";

/** Whether a field's default shapes the answer even when left alone, as a discount rate of 10% does. */
const isAssumption = (schema) => isNumber(schema) && schema.default && unitOf(schema);

/** Fields fold away under `more`, unless they are required, filled in, in the example or an assumption. */
export function recordControl(field, more = "More") {
  const [shown, folded] = [[], []];
  for (const [name, schema] of fieldsOf(field.schema)) {
    const child = field.child(name, schema);
    const isShown = child.required || child.guide !== undefined || child.value !== undefined || isAssumption(schema);
    (isShown || field.form.isAlwaysShown(child) ? shown : folded).push(child.control());
  }
  const fold = h("details.fold.more", { "data-key": `more ${field.key}` }, h("summary", more), h("div.fields", folded));
  return h("div.fields", shown, folded.some(Boolean) && fold);
}

export const groupControl = (field) => framed(field, recordControl(field, moreOf(field)));
const moreOf = ({ schema, title }) => (schema.required?.length ? "More" : `Set ${title.toLowerCase()}`);

/** Puts a title, help and a place for faults around a group. */
export function framed(field, content, options) {
  const element = h("fieldset", { tabindex: -1 });
  const { fault, help } = field.parts(element, options);
  element.setAttribute("aria-describedby", fault.id);
  element.append(h("legend", field.title), help || "", fault, content);
  return element;
}

export function pairControl(field) {
  const schema = { ...itemOf(field.schema), "x-unit": undefined, description: undefined };
  const ends = ["Low", "High"].map((title, index) => {
    const end = field.child(index, schema, { title });
    // A blank end keeps its place, so that a high is never taken for the low.
    end.type = (value) => {
      const pair = [0, 1].map((at) => (at === index ? value : field.value?.[at]) ?? "");
      field.type(pair.some((one) => one !== "") ? pair : undefined);
    };
    return end.control();
  });
  const ownFault = () => Number(field.value?.[0]) > Number(field.value?.[1]) && "The low must not be above the high.";
  return framed(field, h("div.pair", ends), { ownFault });
}

/** The entries that a map has, and a way to add one. `names` are the `[name, title]` pairs that it takes, if known. */
export function mapControl(field, names = field.schema.propertyNames?.enum?.map((name) => [name, words(name)])) {
  const titles = new Map(names);
  const present = Object.keys(field.value ?? {});
  const entry = (name) => field.child(name, entryOf(field.schema), { title: titles.get(name) ?? name });
  const label = { "aria-label": `What to add to ${field.title}` };
  const chooser = names
    ? select(
        names.filter(([name]) => !present.includes(name)),
        "",
        label,
      )
    : h("input", label);
  const add = () => {
    const name = chooser.value.trim();
    if (!name) return chooser.focus();
    const added = entry(name);
    if (added.value === undefined) added.change(`Added ${added.title}`, "");
    keyed(document, added.key)?.focus();
  };
  const adder = h("div.adder", names ? chooser : h("div.entry", chooser), button("Add", add));
  return framed(
    field,
    h(
      "div.fields",
      present.map((name) => entry(name).control()),
      adder,
    ),
  );
}
