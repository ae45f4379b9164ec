// Putting right what was guessed from a file, and answering a refusal that asks for an option.

import { button, h, listOf, select, sentences } from "../common/dom.js";
import { choiceLabel, choicesOf, figure, titleOf, words } from "../common/format.js";
import { fieldsOf, itemOf } from "../common/schema.js";

const sameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

/** How the files and accounts were read, as a form. `replaces` names the part of the result that it shows. */
export function corrections({ input_schema }, result, inputs, amend) {
  const role = itemOf(input_schema.properties.accounts ?? {}).properties?.role;
  const files = ((inputs.files && result.inputs.files) || []).filter((file) => Object.keys(file).length > 1);
  const accounts = ((role && result.accounts) || []).toSorted((one, other) => other.guessed - one.guessed);
  const rows = [
    ...files.map((file) => fileRow(file, input_schema, inputs)),
    ...accounts.map((account) => accountRow(account, role)),
  ];
  if (!rows.length) return null;
  const onsubmit = (event) => {
    event.preventDefault();
    amend((values) => rows.reduce((changed, row) => row.apply(changed), values));
  };
  const form = h(
    "form",
    { onsubmit },
    listOf("ul.reading", rows, (row) => row.content),
    accounts.length > 0 && h("p.help", role.description),
    rows.some((row) => row.canChange) && h("button", "Run again with these"),
  );
  const isGuessed = accounts.some((account) => account.guessed);
  const title = inputs.files ? "How your files were read" : "How the accounts were counted";
  const element = h("section", h("details.fold", { open: isGuessed || "files" in inputs }, h("summary", title), form));
  return { replaces: role && "accounts", element };
}

function accountRow({ name, role, guessed }, field) {
  const choice = select(choicesOf(field.enum), role, { "aria-label": `Role of ${name}` });
  const apply = (values) => {
    if (!guessed && choice.value === role) return values; // a guess left as it is has now been confirmed
    const others = (values.accounts ?? []).filter((account) => !sameName(account.name ?? "", name));
    return { ...values, accounts: [...others, { name, role: choice.value }] };
  };
  return { content: [h("span.name", name, guessed && h("span.badge", "Guessed")), choice], apply, canChange: true };
}

/** What was found in a file. Whatever is also an option, such as its date order, can be changed. */
function fileRow({ name, ...found }, schema, inputs) {
  const index = inputs.files.findIndex((file) => name === file.name || name.startsWith(`${file.name}/`)); // or its zip
  const facts = Object.entries(found).filter(([, value]) => value !== null);
  const choices = facts.flatMap(([option, value]) => {
    const field = schema.properties[option];
    if (!field?.enum?.includes(value)) return [];
    const input = select(choicesOf(field.enum), value);
    const label = h("span.help", titleOf(option, field), h("span.unseen", ` of ${name}`));
    return { option, value, input, element: h("label", label, input) };
  });
  const apply = (values) =>
    choices
      .filter(({ input, value }) => input.value !== value)
      .reduce((changed, { option, input }) => withOption(changed, schema, index, option, input.value), values);
  const told = facts
    .filter(([fact]) => choices.every(({ option }) => option !== fact))
    .map(([fact, value]) => `${words(fact)}: ${figure(value)}`);
  const content = [
    h("span.name.wide", name, h("span.help", sentences(told.join(" · ")))),
    choices.map((one) => one.element),
  ];
  return { content, apply, canChange: choices.length > 0 };
}

/** Sets an option for one file where there are several and it can be, and otherwise for all. */
function withOption(values, schema, index, option, value) {
  const file = values.files?.[index];
  const isOwn =
    file && option in itemOf(schema.properties.files).properties && (values.files.length > 1 || option in file);
  return isOwn
    ? { ...values, files: values.files.with(index, { ...file, [option]: value }) }
    : { ...values, [option]: value };
}

/** For a fault in a file that names an option with a few choices, buttons that set it and run again. */
export function remedy({ input_schema }, { field, message }, amend) {
  const [first, index] = field.split(".");
  const [option, schema] = fieldsOf(input_schema).find(([name, one]) => one.enum && message.includes(name)) ?? [];
  if (!option || !(first === "files" || first === option)) return null;
  const named = schema.enum.filter((value) => message.split(/\W+/).includes(value));
  const choose = (value) =>
    button(choiceLabel(value), () => amend((values) => withOption(values, input_schema, Number(index), option, value)));
  const buttons = (named.length > 1 ? named : schema.enum).map(choose);
  return h("span.buttons", { role: "group", "aria-label": titleOf(option, schema) }, buttons);
}

/** For a warning that says to set an option to one value, such as the date that fits old data, a button that does. */
export function advice({ input_schema }, message, amend) {
  const [, option, value] = /\bset (\w+) to ([\w-]+)/i.exec(message) ?? [];
  const field = new Map(fieldsOf(input_schema)).get(option);
  if (!(field?.enum?.includes(value) || (field?.format === "date" && /^\d{4}-\d\d-\d\d$/.test(value)))) return null;
  const change = (values) => {
    const index = values.files?.findIndex((file) => message.startsWith(file.name));
    return withOption(values, input_schema, index, option, value);
  };
  const offer = button(`Set “${titleOf(option, field)}” to ${value}`, () => amend(change));
  return h("div.buttons", offer);
}
