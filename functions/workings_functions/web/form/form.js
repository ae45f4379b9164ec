// A calculator's form, made from its input schema.

import { button, fill, h } from "../common/dom.js";
import { asChosen, filesControl } from "./files.js";
import { titleOf } from "../common/format.js";
import { recordControl } from "./groups.js";
import { sampleFor } from "./samples.js";
import { fieldsOf, sourcesOf } from "../common/schema.js";

export class Form {
  element = h("div");
  #schema;
  #example;
  #sources;
  #source;
  #setAside = new Map(); // by source, what the form held when another was chosen
  #record;
  #files;
  #onFiles;

  /** `onFiles` is called when the chosen files change. */
  constructor({ input_schema, example }, onFiles) {
    this.#schema = input_schema;
    this.#example = example.inputs;
    this.#sources = sourcesOf(input_schema);
    this.#onFiles = onFiles;
  }

  get readsFiles() {
    return this.#sources.length > 0;
  }

  fill(values, source = this.#sources.find((name) => name in values) ?? this.#sources[0]) {
    this.#source = source;
    const apart = (name) => this.#sources.includes(name) && (name !== source || name === "files");
    const fields = fieldsOf(this.#schema).filter(([name]) => !apart(name));
    const schema = { required: [...(this.#schema.required ?? []), source], properties: Object.fromEntries(fields) };
    const example = !this.readsFiles || source in this.#example ? this.#example : {}; // it guides only its own source
    this.#record = recordControl(schema, values, example, "More options");
    this.#files = this.readsFiles ? this.#filesControl((values.files ?? []).map(asChosen)) : undefined;
    fill(
      this.element,
      this.#files?.element,
      this.readsFiles && !values.files && this.#sourceButtons(),
      this.#record.element,
    );
  }

  read() {
    const files = this.#files?.read();
    return { ...(files && { files }), ...this.#record.read() };
  }

  /** A file replaces one of the same name, and the example's or a sample's files. */
  addFiles(blobs) {
    if (!blobs.length) return;
    const held = this.#source === "files" ? this.read() : this.#leaveSource();
    const isOwn = held.files?.every((file) => !file.blob.isSample) ?? true;
    const kept = (isOwn && held.files?.filter((file) => blobs.every((blob) => blob.name !== file.name))) || [];
    this.fill({ ...(isOwn && held), files: [...kept, ...blobs.map((blob) => ({ name: blob.name, blob }))] });
    this.#onFiles();
  }

  clearFaults() {
    for (const fault of this.element.querySelectorAll(".fault")) fault.replaceChildren();
    for (const input of this.element.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  }

  /** Shows a fault at the deepest control that its dotted path reaches, and gives the element to focus, if any. */
  showFault(field, content) {
    const [first, ...rest] = field.split(".");
    let control = first === "files" ? this.#files : this.#record.child(first);
    while (rest.length && control?.child?.(rest[0])) control = control.child(rest.shift());
    return control?.showFault(content);
  }

  #leaveSource() {
    this.#setAside.set(this.#source, this.read());
    return {};
  }

  #choose(source) {
    this.#leaveSource();
    this.fill(this.#setAside.get(source) ?? {}, source);
    this.element.querySelector("[aria-pressed=true], .add")?.focus();
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** The sources other than files, unless the only one is on show already. */
  #sourceButtons() {
    const others = this.#sources.filter((name) => name !== "files");
    if (others.every((name) => name === this.#source)) return null;
    const choice = (name) =>
      button(titleOf(name, this.#schema.properties[name]), () => this.#choose(name), {
        "aria-pressed": String(name === this.#source),
      });
    const label = h("span.help", "Or use");
    return h("div.sources", { role: "group", "aria-label": "Other sources" }, label, others.map(choice));
  }

  #filesControl(files) {
    const sample = sampleFor(this.#schema);
    const onRemove = (index) => {
      const { files: chosen, ...options } = this.read();
      const left = chosen.filter((_, at) => at !== index);
      this.fill(left.length ? { ...options, files: left } : {}, "files");
      this.element.querySelector("button").focus();
      this.#onFiles();
    };
    const onSample = sample && (() => this.addFiles([Object.assign(sample(), { isSample: true })]));
    return filesControl(this.#schema.properties.files, files, {
      onAdd: (blobs) => this.addFiles(blobs),
      onRemove,
      onSample,
    });
  }
}
