// A list of records, each folded to a summary, that can be added and removed.

import { asTyped } from "../common/digits.js";
import { button, disclosure, fill, h, keyed, setOpen } from "../common/dom.js";
import { choiceLabel, counted, nounOf, titleOf, unitOf } from "../common/format.js";
import { fieldsOf, isNumber, itemOf } from "../common/schema.js";
import { withoutRow } from "../state/draft.js";
import { framed, recordControl } from "./groups.js";

const MOST_ROWS_SHOWN = 6;

// With the count in its key, a fold that was open is not taken for the row that has moved into its place.
const foldKey = (list, index) => `row ${index} of ${list.value.length} ${list.key}`;

/** `summaryOf(value)` may name a row in its own way, and `buttons` go beside the one that adds a row. */
export function rowsControl(field, { summaryOf, buttons, mostShown = MOST_ROWS_SHOWN } = {}) {
  const [rows, noun] = [field.value ?? [], nounOf(field.title)];
  const guide = Object.assign({}, ...(field.guide ?? []));
  const rowAt = (index) => field.child(index, itemOf(field.schema), { guide, title: noun });
  const list = h(
    "ol.rows",
    rows.map((_, index) => rowView(field, rowAt(index), summaryOf)),
  );
  const add = () => {
    rowAt(rows.length).change(`Added ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`, {});
    const added = keyed(document, foldKey(field, rows.length));
    for (const fold of [added, keyed(document, `rows ${field.key}`)]) if (fold) setOpen(fold, true);
    added.querySelector("input, select, textarea").focus();
  };
  const adder = button(`Add ${noun}`, add, { "data-key": `add ${field.key}` });
  const folded = () =>
    h("details.fold", { "data-key": `rows ${field.key}` }, h("summary", counted(rows.length, noun)), list);
  return framed(field, h("div", rows.length > mostShown ? folded() : list, h("div.buttons.add", adder, buttons)));
}

function rowView(list, row, summaryOf) {
  const { state, path, title: noun } = row;
  const named = () => summaryOf?.(row.value) ?? nameOf(row);
  const remove = () => {
    state.change(`Removed ${noun} ${named() || path.at(-1) + 1}`, withoutRow(state.draft, path));
    keyed(document, `add ${list.key}`)?.focus();
  };
  const [name, lines] = [h("span"), h("span.preview")];
  const describe = () => {
    name.textContent = named() || `New ${noun}`;
    fill(lines, !summaryOf && previewOf(row));
  };
  const content = () => [recordControl(row), button(`Remove ${noun}`, remove, { class: "quiet" })];
  const open = list.required && list.value.length === 1;
  const fold = disclosure(name, content, { key: foldKey(list, path.at(-1)), open });
  const { tag, fault } = row.parts(fold.firstChild, { fold });
  fold.firstChild.append(tag, lines);
  describe();
  return h("li", { oninput: describe }, fold, fault);
}

const filledIn = ({ schema, value }) => fieldsOf(schema).filter(([name]) => name in value);

const nameOf = (row) =>
  filledIn(row)
    .filter(([, schema]) => schema.type === "string")
    .map(([name, schema]) => (schema.enum ? choiceLabel(row.value[name]) : row.value[name]))
    .join(" · ");

/** A line for each number, each yes or no, and each list. */
const previewOf = (row) =>
  filledIn(row).map(([name, schema]) => {
    const line = (text) => h("span.help", titleOf(name, schema), h("span", text));
    if (schema.type === "boolean") return line(choiceLabel(row.value[name]));
    if (schema.type === "array") return line(row.value[name].length);
    return isNumber(schema) && line(`${asTyped(row.value[name])} ${unitOf(schema)}`);
  });
