// One input as a control sees it: its schema and label, its place in the inputs, and the ways to change it.

import { h, newId } from "../common/dom.js";
import { titleOf } from "../common/format.js";
import { at } from "../common/paths.js";
import { edited } from "../state/draft.js";

export class Field {
  /** `form` is `{ state, addPlace, controlFor, isAlwaysShown }`. `guide`, the example's value, says what to show. */
  constructor(form, { path, schema, title, required = false, guide, isCell = false }) {
    Object.assign(this, { form, state: form.state, path, schema, title, required, guide, isCell });
    this.key = JSON.stringify(path);
  }

  get value() {
    return at(this.state.inputs, this.path);
  }

  /** A field, row or entry within this one. */
  child(step, schema, more = {}) {
    const required = this.schema.required?.includes(step);
    const own = {
      path: [...this.path, step],
      schema,
      title: titleOf(step, schema),
      required,
      guide: this.guide?.[step],
    };
    return new Field(this.form, { ...own, ...more });
  }

  /** The element that edits it, by its schema. */
  control() {
    return this.form.controlFor(this);
  }

  /** For a keystroke or a choice, which leaves the form as it is. Undefined leaves the field out of the request. */
  type(value) {
    this.state.type(this.path, value, this.title);
  }

  /** For a change after which the form must be drawn again, such as a new row. */
  change(label, value) {
    this.state.change(label, edited(this.state.draft, this.path, value));
  }

  /**
   * Gives the parts that a control must show: `tag`, which marks a value of the example's, `fault` and `help`.
   * `focus` is where an error sends the reader. `ownFault()` may give better words than the API's for one.
   */
  parts(focus, { ownFault, fold } = {}) {
    const tag = h("span.tag", { id: newId() });
    const fault = h("p.fault", { id: newId() });
    const help = this.schema.description && h("p.help", { id: newId() }, this.schema.description);
    this.form.addPlace({ path: this.path, focus, tag, fault, ownFault, fold });
    return { tag, fault, help };
  }
}
