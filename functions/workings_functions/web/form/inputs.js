// The controls for single values. Every control is `{ element, read(), showFault(content), child?(name) }`,
// and `read` gives undefined for a blank, which leaves the field out of the request.

import { readDigits } from "../common/digits.js";
import { faultShower, h, newId, select } from "../common/dom.js";
import { choiceLabel, choicesOf, unitOf, withCommas } from "../common/format.js";
import { isNumber } from "../common/schema.js";

const NOT_A_NUMBER = "Write a number, such as 1,250.50.";

export function singleControl(schema, value, place) {
  if (schema.enum || schema.type === "boolean") return choiceControl(schema, value, place);
  if (isNumber(schema)) return numberControl(schema, value, place);
  const type = schema.format === "date" ? "date" : "text";
  const input = h("input", { type, value, placeholder: schema.default });
  // A half-typed date reads as blank, so it is sent as something that the API refuses.
  return labelled(input, schema, place, () => (input.validity.badInput ? "?" : input.value.trim() || undefined));
}

function numberControl(schema, value, place) {
  const input = h("input.number", {
    value: withCommas(String(value ?? "")),
    inputmode: (schema.minimum ?? schema.exclusiveMinimum) >= 0 ? "decimal" : "text", // the keypad has no minus
    placeholder: schema.default === undefined ? null : withCommas(String(schema.default)),
  });
  const typed = () => (schema["x-unit"] === "percent" ? input.value.replace(/%\s*$/, "") : input.value).trim();
  const read = () => (typed() ? (readDigits(typed()) ?? typed()) : undefined);
  input.addEventListener("change", () => {
    if (typeof read() === "object") input.value = withCommas(String(read())); // shows how it was understood
  });
  const control = labelled(input, schema, place, read);
  return { ...control, showFault: (content) => control.showFault(typeof read() === "string" ? NOT_A_NUMBER : content) };
}

function choiceControl(schema, value, place) {
  const values = schema.enum ?? [true, false];
  const fallback = schema.default === undefined ? "Automatic" : `${choiceLabel(schema.default)} (default)`;
  const blank = place.required ? "Choose…" : schema.enum || "default" in schema ? fallback : "Not given";
  const input = select([["", blank], ...choicesOf(values)], String(value ?? ""));
  return labelled(input, schema, place, () => values.find((one) => String(one) === input.value));
}

/** A list of names or numbers, one on each line, since a name may hold a comma. */
export function linesControl(schema, item, value, place) {
  const input = h("textarea", { rows: 2, placeholder: "One on each line" }, value?.join("\n"));
  return labelled(input, schema, place, () => {
    const lines = input.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    return lines.length ? lines.map((line) => (isNumber(item) && readDigits(line)) || line) : undefined;
  });
}

/** For a shape that has no control of its own. */
export function jsonControl(schema, value, place) {
  const input = h("textarea", { rows: 2, placeholder: "JSON" }, value === undefined ? "" : JSON.stringify(value));
  return labelled(input, schema, place, () => {
    try {
      return JSON.parse(input.value);
    } catch {
      return input.value.trim() || undefined; // the API says what it expected
    }
  });
}

function labelled(input, schema, { title, required }, read) {
  const unit = unitOf(schema) ? h("span.unit", { id: newId() }, unitOf(schema)) : null;
  const help = schema.description && h("p.help", { id: newId() }, schema.description);
  const fault = h("p.fault", { id: newId() });
  const describers = [unit, fault, help].filter(Boolean).map((part) => part.id);
  input.id = newId();
  input.autocomplete = "off";
  input.setAttribute("aria-required", Boolean(required));
  input.setAttribute("aria-describedby", describers.join(" "));
  input.addEventListener("input", () => {
    fault.replaceChildren();
    input.removeAttribute("aria-invalid");
  });
  const showFault = (content) => {
    input.setAttribute("aria-invalid", "true");
    return faultShower(fault, input)(content);
  };
  const element = h("div.field", h("label", { for: input.id }, title), h("div.entry", input, unit), fault, help);
  return { element, read, showFault };
}
