// The options to compare: each a name and a table of lines, and a way to start another from it.

import { button, disclosure, h, keyed, setOpen } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { startsWith } from "../../common/paths.js";
import { fieldsOf, itemOf, partOf } from "../../common/schema.js";
import { cellsControl } from "../../form/cells.js";
import { framed } from "../../form/groups.js";
import { edited, withoutRow } from "../../state/draft.js";

const MOST_LINES_OPEN = 40;
export const LINES = { start: { kind: "cost" }, last: ["quantity", "driver", "replaces_time"] };

// With the count in its key, a fold that was closed is not taken for the option that has moved into its place.
const foldKey = (list, index) => `option ${index} of ${list.value.length}`;

export const optionsControl = {
  fits: (field) => field.schema.name === "options" && Boolean(itemOf(field.schema).properties?.lines),
  view(list) {
    const options = list.value ?? [];
    const open = options.flatMap(({ lines = [] }) => lines).length <= MOST_LINES_OPEN;
    const add = () => {
      list.change("Added an option", [...(list.value ?? []), {}]);
      focusLast(list);
    };
    const views = options.map((_, index) => optionView(list, list.child(index, itemOf(list.schema)), open));
    const adder = button("Add option", add, { "data-key": "add option" });
    const element = framed(list, h("div", h("ol.rows", views), h("div.buttons.add", adder), legend(list)));
    element.classList.add("wide");
    return element;
  },
};

function optionView(list, option, open) {
  const { state, path } = option;
  const named = () => option.value.name ?? `Option ${path.at(-1) + 1}`;
  const remove = () => {
    state.change(`Removed ${named()}`, withoutRow(state.draft, path));
    keyed(document, "add option").focus();
  };
  const content = () => {
    const lines = cellsControl(option.child("lines", partOf(option.schema, "lines")), LINES);
    const name = option.child("name", partOf(option.schema, "name"), { title: "Name of the option" });
    const others = [
      button("Copy option", () => copy(list, option)),
      button("Remove option", remove, { class: "quiet" }),
    ];
    return [h("div.named", name.control()), lines.element, h("div.buttons.add", lines.adder, others)];
  };
  const title = h("strong", named());
  const count = h("span.unit", counted(option.value.lines?.length ?? 0, "line"));
  const fold = disclosure([title, " ", count], content, { key: foldKey(list, path.at(-1)), open });
  const { tag, fault } = option.parts(fold.firstChild, { fold });
  fold.firstChild.append(tag);
  const oninput = () => {
    title.textContent = named();
    count.textContent = counted(option.value.lines?.length ?? 0, "line");
  };
  return h("li", { oninput }, fold, fault);
}

/** What is still the example's in the option is so in its copy too. */
function copy(list, { state, path, value }) {
  const [last, base] = [[...list.path, list.value.length], value.name ?? "Option"];
  let name = `${base} (copy)`;
  for (let count = 2; list.value.some((other) => other.name === name); count++) name = `${base} (copy ${count})`;
  const draft = edited(state.draft, last, { ...value, name });
  const marks = draft.example.filter((leaf) => startsWith(leaf, [...path, "lines"]));
  const example = [...draft.example, ...marks.map((leaf) => [...last, ...leaf.slice(path.length)])];
  state.change(`Copied ${base}`, { ...draft, example });
  focusLast(list).select();
}

function focusLast(list) {
  const fold = keyed(document, foldKey(list, list.value.length - 1));
  setOpen(fold, true);
  const name = fold.querySelector("input");
  name.focus();
  return name;
}

/** The cells have no room for their help. */
function legend({ schema }) {
  const columns = fieldsOf(itemOf(partOf(itemOf(schema), "lines"))).filter(([, { description }]) => description);
  const entry = ([, { title, description }]) => h("p.help", h("strong", `${title}. `), description);
  return disclosure("What the columns mean", () => columns.map(entry));
}
