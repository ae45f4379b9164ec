// The place to drop or choose files, and the list of those chosen. A file is `{ name, blob, ...its own options }`.

import { button, faultShower, h, newId, save } from "../common/dom.js";
import { fileSize } from "../common/format.js";
import { recordControl } from "./groups.js";
import { fieldsOf, itemOf } from "../common/schema.js";

const CONTENT = ["name", "text", "base64"];

/** A file that an example carries as text or base64, as if it had been dropped. */
export function asChosen({ text, base64, ...file }) {
  const content = () => text ?? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return {
    ...file,
    blob: file.blob ?? Object.assign(new File([content()], file.name), { isSample: true, isExample: true }),
  };
}

export function filesControl(schema, files, { onAdd, onRemove, onSample }) {
  const options = {
    properties: Object.fromEntries(fieldsOf(itemOf(schema)).filter(([name]) => !CONTENT.includes(name))),
  };
  const rows = files.map((file, index) => fileRow(file, options, () => onRemove(index)));
  const fault = h("p.fault", { id: newId() });
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => onAdd([...picker.files]) });
  const chooser = button(files.length ? "Add files" : "Choose files", () => picker.click(), {
    "aria-describedby": fault.id,
  });
  const zone = h(
    "div.dropzone",
    h("p", h("strong", "Drop files anywhere on the page")),
    files.length === 0 && schema.description && h("p.help", schema.description),
    h("div.buttons", chooser, onSample && files.length === 0 && button("Try a sample", onSample)),
    picker,
  );
  const elements = rows.map((row) => row.element);
  return {
    element: h("div.files", zone, fault, rows.length > 0 && h("ul.rows", elements)),
    read: () => (rows.length ? rows.map((row) => row.read()) : undefined),
    child: (index) => rows[index],
    showFault: faultShower(fault, chooser),
  };
}

function fileRow({ name, blob, ...values }, options, remove) {
  const record = recordControl(options, values, {}, "Options for this file");
  const fault = h("p.fault");
  const remover = button("Remove", remove, { class: "quiet", "aria-label": `Remove ${name}` });
  const saver =
    blob.isSample && button("Save", () => save(blob, name), { class: "quiet", "aria-label": `Save ${name}` });
  const heading = h("div.file", h("span.name", name), saver || h("span.help", fileSize(blob.size)), remover);
  const element = h("li", { tabindex: -1 }, heading, fault, record.element);
  return {
    element,
    read: () => ({ name, blob, ...record.read() }),
    child: record.child,
    showFault: faultShower(fault, element),
  };
}
