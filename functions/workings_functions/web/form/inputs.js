// The controls for single values.

import { asTyped, Digits, readTyped } from "../common/digits.js";
import { button, fill, h, newId, select } from "../common/dom.js";
import { choiceLabel, choicesOf, figure, unitOf } from "../common/format.js";
import { isNumber, itemOf } from "../common/schema.js";

export function textControl(field) {
  const { schema, value } = field;
  const input = h("input", { type: schema.format === "date" ? "date" : "text", value, placeholder: schema.default });
  const takesNumber = schema.anyOf?.some(isNumber); // such as a column, by its heading or its number
  const read = () => {
    if (input.validity.badInput) return "?"; // a half-typed date reads as blank, which the API would accept
    const text = input.value.trim();
    return takesNumber && /^\d{1,4}$/.test(text) ? Number(text) : text || undefined;
  };
  // Part of a date fires no input event.
  input.addEventListener("keyup", () => input.validity.badInput && field.value !== "?" && field.type("?"));
  return labelled(field, input, read, { ownFault: () => field.value === "?" && "Finish the date, or clear it." });
}

export function numberControl(field) {
  const { schema } = field;
  const written = (value) => (schema["x-unit"] || schema.type !== "integer" ? asTyped(value) : String(value ?? ""));
  const input = h("input.number", {
    value: written(field.value),
    inputmode: (schema.minimum ?? schema.exclusiveMinimum) >= 0 ? "decimal" : "text", // the keypad has no minus
    placeholder: written(schema.default) || null,
  });
  const reading = h("p.reading", { id: newId(), "aria-live": "polite" });
  const typed = () => (schema["x-unit"] === "percent" ? input.value.replace(/%\s*$/, "") : input.value).trim();
  const use = (digits) => {
    input.value = unambiguous(digits);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
  };
  const read = () => {
    const { digits, rival } = readTyped(typed());
    fill(
      reading,
      rival && [`Read as ${spelt(digits)}. `, button(`I meant ${spelt(rival)}`, () => use(rival), { class: "quiet" })],
    );
    return digits ?? (typed() || undefined);
  };
  input.addEventListener("change", () => {
    const { digits } = readTyped(typed());
    if (digits) input.value = written(digits); // shows how it was understood
  });
  const ownFault = () => typeof field.value === "string" && `Write a number, such as ${asTyped(1250.75)}.`;
  return labelled(field, input, read, { ownFault, reading });
}

/** A whole number with no marks, or a fraction whose decimals cannot pass for a group of three. */
function unambiguous({ text }) {
  const short = text.includes(".") ? text.replace(/\.?0+$/, "") : text;
  return short.includes(".") ? asTyped(new Digits(short.replace(/\.\d{3}$/, "$&0"))) : short;
}

/** In words that mean the same in any locale. */
function spelt({ text }) {
  const [whole, fraction] = text.split(".");
  return Number(fraction) ? `${whole} point ${fraction.replace(/0+$/, "")}` : whole;
}

/** In a table's cell there is no room to say which choice is the default, so it is just shown. */
function cellChoice(field) {
  const { schema } = field;
  const value = field.value ?? schema.default;
  const input = schema.enum ? select(choicesOf(schema.enum), value) : h("input", { type: "checkbox", checked: value });
  return labelled(field, input, () => (schema.enum ? input.value : input.checked));
}

export function choiceControl(field) {
  const { schema, required } = field;
  if (field.isCell && "default" in schema) return cellChoice(field);
  const values = schema.enum ?? [true, false];
  const fallback = schema.default === undefined ? "Automatic" : `${choiceLabel(schema.default)} (default)`;
  const blank = required ? "Choose…" : schema.enum || "default" in schema ? fallback : "Not given";
  const input = select([["", blank], ...choicesOf(values)], String(field.value ?? ""));
  return labelled(field, input, () => values.find((one) => String(one) === input.value));
}

/** A list of names or numbers, one on each line, since a name may contain a comma. */
export function linesControl(field) {
  const { schema } = field;
  const ofNumbers = isNumber(itemOf(schema));
  const shown = [field.value ?? []].flat().map((item) => (ofNumbers ? asTyped(item) : item));
  const input = h("textarea", { rows: 2, placeholder: "One on each line" }, shown.join("\n"));
  return labelled(field, input, () => {
    const lines = input.value.split("\n").flatMap((line) => line.trim() || []);
    const items = lines.map((line) => (ofNumbers && readTyped(line).digits) || line);
    return items.length > 1 || (items.length && schema.type === "array") ? items : items[0];
  });
}

/** For a shape that has no control. A fix may still set it, so it is shown and can be cleared. */
export function keptControl(field) {
  if (field.value === undefined) return null;
  const clear = button("Clear", () => field.change(`Cleared ${field.title}`, undefined), { class: "quiet" });
  const { fault, help } = field.parts(clear);
  return h(
    "div.field",
    h("p", h("strong.label", field.title), " ", clear),
    h("p.help", figure(field.value)),
    fault,
    help,
  );
}

function labelled(field, input, read, { ownFault, reading } = {}) {
  const unit = unitOf(field.schema) ? h("span.unit", { id: newId() }, unitOf(field.schema)) : null;
  const { tag, fault, help } = field.parts(input, { ownFault });
  const describers = [unit, tag, reading, fault, help].filter(Boolean).map((part) => part.id);
  Object.assign(input, { id: newId(), autocomplete: "off" });
  input.dataset.key = field.key;
  input.setAttribute("aria-required", Boolean(field.required));
  input.setAttribute("aria-describedby", describers.join(" "));
  input.addEventListener("input", () => field.type(read()));
  const label = h(field.isCell ? "label.unseen" : "label.label", { for: input.id }, field.title);
  return h("div.field", label, h("div.entry", input, unit, tag), reading, fault, help);
}
