// The form with its buttons: a fresh start, Calculate, undo, and a line for what just happened.

import { button, fill, h } from "../common/dom.js";
import { emptyDraft } from "../state/draft.js";
import { Form } from "./form.js";

export class Panel {
  #state;
  #notice = h("p.notice", { role: "status" });
  #progress = h("div.progress");
  #undo;
  #redo;
  #cancel;

  constructor(state) {
    this.#state = state;
    this.form = new Form(state);
    const startEmpty = () => state.change("Emptied the form", emptyDraft(state.calculator), { outcome: undefined });
    const starts = [
      button("Start empty", startEmpty, { class: "quiet" }),
      button("Reset to the example", () => state.showExample(), { class: "quiet" }),
    ];
    // Unlike other buttons, these act on every click of a quick run.
    this.#undo = h("button.quiet", { type: "button", onclick: () => state.undo() }, "Undo");
    this.#redo = h("button.quiet", { type: "button", onclick: () => state.redo() }, "Redo");
    const calculate = h("button.primary", "Calculate");
    const cancel = () => {
      state.cancel();
      calculate.focus();
    };
    this.#cancel = button("Cancel", cancel, { class: "quiet" });
    const buttons = h("div.buttons", calculate, this.#cancel, this.#undo, this.#redo);
    const onsubmit = (event) => {
      event.preventDefault();
      state.run();
    };
    this.element = h(
      "form.panel",
      { "aria-label": "Inputs", novalidate: true, onsubmit },
      h("div.buttons.starts", starts),
      this.form.element,
      h("div.submit", this.#notice, this.#progress, buttons),
    );
    this.update("changed");
  }

  update(event) {
    const { notice, progress, canUndo, canRedo } = this.#state;
    if (event === "changed") this.form.draw();
    if (event === "typed") this.form.markExample();
    if (this.#notice.textContent !== (notice?.text ?? "")) fill(this.#notice, notice?.text); // or it is read out again
    this.#notice.classList.toggle("caution", Boolean(notice?.isCaution));
    fill(this.#progress, progress && h("progress", { value: progress.done, "aria-label": progress.label }));
    this.#cancel.hidden = !progress;
    // Not `disabled`, which would drop the focus at the last step.
    this.#undo.setAttribute("aria-disabled", !canUndo);
    this.#redo.setAttribute("aria-disabled", !canRedo);
  }
}
