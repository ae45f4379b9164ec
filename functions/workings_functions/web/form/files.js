// The place to drop or choose files, and the list of those chosen, each with its own options.

import { button, filePicker, h, keyed, save } from "../common/dom.js";
import { fileSize } from "../common/format.js";
import { fileOptionsOf } from "../common/schema.js";
import { hasOwnFiles } from "../state/draft.js";
import { addFiles, addPacked, isWithin, removeFile } from "../state/files.js";
import { recordControl } from "./groups.js";
import { samplesFor } from "./samples.js";

const CAN_DRAG = matchMedia("not (pointer: coarse)");

/** `inputs` is the Field of all the inputs. */
export function filesControl(inputs) {
  const { state } = inputs;
  const { input_schema } = state.calculator;
  const field = inputs.child("files", input_schema.properties.files);
  const files = field.value ?? [];
  const isOwn = hasOwnFiles(state.draft); // or else the first that is chosen replaces a sample
  const picker = filePicker({ multiple: true }, (chosen) => addFiles(state, chosen));
  const chooser = button(isOwn ? "Add files" : "Choose files", () => picker.click(), { "data-key": "choose" });
  const { fault, help } = field.parts(chooser);
  chooser.setAttribute("aria-describedby", fault.id);
  const sampler = ([label, make]) => button(label, () => addPacked(state, make()));
  const zone = h(
    "div.dropzone",
    h("p", h("strong", CAN_DRAG.matches ? "Drop files anywhere on the page" : "Use your own files")),
    !isOwn && help,
    h("div.buttons", chooser, !files.length && samplesFor(input_schema).map(sampler)),
    picker,
  );
  const rows = files.map((file, index) => fileRow(inputs, field.child(index, {})));
  return h("div.files", zone, fault, rows.length > 0 && h("ul.rows", rows));
}

function fileRow(inputs, field) {
  const { name, size, text, base64, isSample } = field.value;
  const remove = () => {
    removeFile(field.state, name);
    keyed(document, "choose").focus();
  };
  const content = () => new Blob([text ?? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  const saver = button("Save", () => save(content(), name), { class: "quiet", "aria-label": `Save ${name}` });
  const remover = button("Remove", remove, { class: "quiet", "aria-label": `Remove ${name}` });
  const heading = h("div.file", h("span.name", name), isSample ? saver : h("span.help", fileSize(size)), remover);
  const element = h("li", { tabindex: -1 });
  const { fault } = field.parts(element);
  const chosenFor = (inputs.value.file_options ?? []).map(({ file }) => file);
  const parts = chosenFor.filter((file) => file !== name && isWithin(file, name));
  const partOptions = (part) => [h("p.part", part.slice(name.length).replace(/^\W+/, "")), optionsFor(inputs, part)];
  element.append(heading, fault, h("div", optionsFor(inputs, name), parts.map(partOptions)));
  return element;
}

/** A file's entry in `file_options`, which exists only while it sets something. */
function optionsFor(inputs, file) {
  const properties = Object.fromEntries(fileOptionsOf(inputs.state.calculator.input_schema));
  return recordControl(inputs.child("file_options", {}).child({ file }, { properties }), "Options for this file");
}
