// The side of a calculator that answers: whose inputs it is for, and then its result or its refusal.

import { fill, h, redraw } from "../common/dom.js";
import { askForKey, keyWorked } from "../common/key.js";
import { appliedView } from "./fixes.js";
import { leftoversView } from "./leftovers.js";
import { refusalView } from "./refusal.js";
import { resultView } from "./result.js";
import { shareBar } from "./share.js";
import { statusOf } from "./status.js";

export class Answer {
  element = h("section.answer", { "aria-label": "Result", tabindex: -1 });
  #state;
  #panel;
  #drawn; // the outcome on show
  #label = h("p.state");
  #share;
  #asides = h("div.asides");
  #problem = h("div.problem", { role: "alert" });
  #result = h("div.result");
  #announced = h("p.unseen", { role: "status" });

  constructor(state, panel) {
    this.#state = state;
    this.#panel = panel;
    this.#share = shareBar(state);
    const bar = h("div.bar", this.#label, this.#share);
    fill(this.element, bar, this.#asides, this.#problem, this.#result, this.#announced);
    state.watch((event) => this.#update(event));
    this.#update("changed");
  }

  #update(event) {
    const state = this.#state;
    const { outcome, progress, isAnswered } = state;
    this.#label.textContent = statusOf(state);
    this.#share.hidden = !outcome?.result;
    this.element.classList.toggle("stale", Boolean(outcome && (progress || !isAnswered)));
    this.#label.classList.toggle("provisional", Boolean(outcome?.result?.provisional));
    this.element.classList.toggle("busy", Boolean(progress));
    if (event !== "status") redraw(this.#asides, appliedView(state), leftoversView(state));
    // A form that was drawn again has lost its faults, and a choice that was undone must not stay on show.
    const isDue = outcome !== this.#drawn || (event === "changed" && isAnswered);
    const atFault = isDue && this.#draw(outcome);
    if (event === "answered" && this.element.isConnected) this.#attend(outcome, atFault);
  }

  /** Draws an outcome. Returns the first control at fault, if the focus should go there. */
  #draw(outcome) {
    const { form } = this.#panel;
    this.#drawn = outcome;
    form.clearFaults();
    fill(this.#announced); // or a screen reader would still find the last conclusion
    const refusal = outcome?.problem && refusalView(this.#state, form);
    fill(this.#problem, refusal?.content);
    const top = this.#focusedTop();
    redraw(
      this.#result,
      outcome ? outcome.result && resultView(this.#state) : h("p.help.advice", emptyAdvice(this.#state)),
    );
    scrollBy(0, this.#focusedTop() - top || 0); // a control stays under the pointer, whatever has gone from above it
    return refusal?.atFault;
  }

  #focusedTop() {
    return this.#result.contains(document.activeElement) ? document.activeElement.getBoundingClientRect().top : NaN;
  }

  /** Takes the reader to a new answer, unless they are working in the form beside it or further down in it. */
  #attend({ result, problem }, atFault) {
    if (problem?.needsKey) return askForKey(() => this.#state.run());
    if (problem?.status === 422 || result) keyWorked();
    if (atFault) {
      atFault.focus({ preventScroll: true });
      return atFault.scrollIntoView({ block: "center" });
    }
    fill(this.#announced, this.#result.querySelector(".conclusion")?.textContent);
    if (this.#result.contains(document.activeElement))
      return document.activeElement.scrollIntoView({ block: "nearest" });
    const { top, left } = this.#label.getBoundingClientRect();
    const isBelow = left < this.#panel.element.getBoundingClientRect().right;
    if (isBelow || document.activeElement === document.body) this.element.focus({ preventScroll: true });
    if (isBelow || top < 0) this.element.scrollIntoView();
  }
}

const emptyAdvice = ({ draft }) =>
  draft.source === "files" && !draft.inputs.files ? "Add a file to begin." : "Fill in the inputs, then calculate.";
