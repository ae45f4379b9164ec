// A list of records as a table, with a control in each cell. What a cell has no room to say goes under the table.

import { button, h, keyed } from "../common/dom.js";
import { nounOf, titleOf, unitOf } from "../common/format.js";
import { fieldsOf, isNumber, itemOf } from "../common/schema.js";
import { scrolling } from "../result/table.js";
import { withoutRow } from "../state/draft.js";

/** An empty list shows one blank row. A row that is added begins as `start`. The columns in `last` go at the end. */
export function cellsControl(list, { start, last }) {
  const [schema, noun] = [itemOf(list.schema), nounOf(list.title)];
  const columns = fieldsOf(schema).toSorted(([one], [other]) => last.indexOf(one) - last.indexOf(other));
  const rowAt = (index) => list.child(index, schema, { title: `${noun} ${index + 1}` });
  const add = () => {
    const rows = [...(list.value ?? [{}]), start];
    list.change(`Added a ${noun}`, rows);
    keyed(document, rowAt(rows.length - 1).child(...columns[0]).key).focus();
  };
  const adder = button(`Add ${noun}`, add, { "data-key": `add ${list.key}` });
  const { fault } = list.parts(adder);
  const heading = ([name, column]) =>
    h(
      "th",
      { scope: "col", class: isNumber(column) && "numeric", title: column.description, "data-name": name },
      titleOf(name, column),
      unitOf(column) && [" ", h("span.unit", `(${unitOf(column)})`)],
    );
  const head = h("thead", h("tr", columns.map(heading), h("th", { scope: "col" }, h("span.unseen", "Remove"))));
  const rows = (list.value ?? [{}]).map((_, index) => rowView(list, rowAt(index), columns));
  const table = scrolling(
    `Table of ${noun}s`,
    h(
      "table.cells",
      head,
      h(
        "tbody",
        rows.map(({ row }) => row),
      ),
    ),
  );
  return {
    adder,
    element: h(
      "div",
      table,
      h(
        "div.said-of-cells",
        fault,
        rows.map(({ remarks }) => remarks),
      ),
    ),
  };
}

function rowView(list, row, columns) {
  const { state, path, title } = row;
  const remove = () => {
    state.change(`Removed ${row.value?.name ?? title}`, withoutRow(state.draft, path));
    keyed(document, `add ${list.key}`).focus();
  };
  const remover = list.value && button("×", remove, { class: "quiet", "aria-label": `Remove ${title}` });
  const remarks = [];
  const cell = ([name, schema]) => {
    const field = row.child(name, schema, { title: `${titleOf(name, schema)} of ${title}`, isCell: true });
    const control = field.control();
    for (const remark of control.querySelectorAll(".reading, .fault")) {
      remark.dataset.of = field.title;
      remarks.push(remark);
    }
    return h("td", control);
  };
  const element = h("tr", { tabindex: -1 }, columns.map(cell), h("td", remover));
  return { row: element, remarks: [remarks, row.parts(element).fault] };
}
