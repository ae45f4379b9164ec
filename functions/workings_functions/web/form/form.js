// A calculator's fields, made from its input schema and drawn from its state.

import { button, fill, h, redraw, reveal, setOpen } from "../common/dom.js";
import { titleOf } from "../common/format.js";
import { dotted } from "../common/paths.js";
import { fieldsOf, fileOptionsOf, sourcesOf } from "../common/schema.js";
import { draftOf, isExample, withSource } from "../state/draft.js";
import { controlFor, isAlwaysShown } from "./controls.js";
import { Field } from "./field.js";
import { filesControl } from "./files.js";
import { recordControl } from "./groups.js";

// What to explain is chosen in the result, and `brief` shortens a result for an agent.
const NOT_FIELDS = ["files", "file_options", "explain", "brief"];

export class Form {
  element = h("div", { oninput: (event) => this.#clearFaults(({ focus }) => focus.contains(event.target)) });
  controlFor = controlFor;
  isAlwaysShown = isAlwaysShown;
  #places = []; // where each control shows its faults and its mark

  constructor(state) {
    this.state = state;
  }

  draw() {
    const { calculator, draft } = this.state;
    const example = calculator.example.inputs;
    const guide = draftOf(calculator, example).source === draft.source ? example : {}; // it guides only its own source
    const inputs = new Field(this, { path: [], schema: this.#shownSchema(), guide });
    this.#places = [];
    redraw(
      this.element,
      calculator.input_schema.properties.files && filesControl(inputs),
      !draft.inputs.files && this.#sourceButtons(),
      recordControl(inputs, "More options"),
    );
  }

  addPlace(place) {
    this.#places.push(place);
    this.#mark(place);
  }

  markExample() {
    for (const place of this.#places) if (place.tag.textContent) this.#mark(place);
  }

  /** Shows a fault at the deepest control that its dotted path reaches. Gives `{ focus, own }` if there is one. */
  showFault(field, content) {
    const place = this.#deepest(field);
    if (place?.fold && !place.fold.open) {
      setOpen(place.fold, true); // which builds the row's fields
      return this.showFault(field, content);
    }
    if (!place) return undefined;
    const own = place.ownFault?.();
    reveal(fill(place.fault, own || [...place.fault.childNodes, " ", content]));
    if (place.focus.matches("input, select, textarea")) place.focus.setAttribute("aria-invalid", "true");
    return { focus: place.focus, own };
  }

  clearFaults() {
    this.#clearFaults(() => true);
  }

  #clearFaults(isCleared) {
    for (const { fault, focus } of this.#places.filter(isCleared)) {
      fill(fault);
      focus.removeAttribute("aria-invalid");
    }
  }

  #deepest(field) {
    return this.#places
      .filter(({ path }) => `${field}.`.startsWith(`${dotted(this.state.inputs, path)}.`))
      .toSorted((one, other) => other.path.length - one.path.length)[0];
  }

  #mark({ tag, path }) {
    tag.textContent = isExample(this.state.draft, path) ? "Example" : "";
  }

  /** Only the chosen source is shown. How to read a file is set beside it, so that it cannot stick to the next. */
  #shownSchema() {
    const { input_schema } = this.state.calculator;
    const { source, inputs } = this.state.draft;
    const perFile = new Map(fileOptionsOf(input_schema));
    const isReading = (name, field) => perFile.has(name) && (field.enum || field.type === "object");
    const isShown = ([name, field]) =>
      !NOT_FIELDS.includes(name) &&
      (name in inputs || name === source || !(sourcesOf(input_schema).includes(name) || isReading(name, field)));
    const properties = Object.fromEntries(fieldsOf(input_schema).filter(isShown));
    return { required: [...(input_schema.required ?? []), source], properties };
  }

  /** The sources other than files, unless the only one is on show already. */
  #sourceButtons() {
    const { state } = this;
    const { input_schema } = state.calculator;
    const others = sourcesOf(input_schema).filter((name) => name !== "files");
    if (others.every((name) => name === state.draft.source)) return null;
    const choice = (name) => {
      const [title, isChosen] = [titleOf(name, input_schema.properties[name]), name === state.draft.source];
      const choose = () => isChosen || state.change(`Switched to ${title}`, withSource(state.draft, name));
      return button(title, choose, { "aria-pressed": String(isChosen), "data-key": `source ${name}` });
    };
    const label = h("span.help", "Or use");
    return h("div.sources", { role: "group", "aria-label": "Other sources" }, label, others.map(choice));
  }
}
