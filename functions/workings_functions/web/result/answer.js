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
  #atFault; // the control that a refusal sends the focus to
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
    this.update("changed");
  }

  /** The place on the screen of the control that has the focus, or NaN if that is not in the result. */
  get focusedTop() {
    return this.#result.contains(document.activeElement) ? document.activeElement.getBoundingClientRect().top : NaN;
  }

  update(event) {
    const state = this.#state;
    const { outcome, progress, isAnswered } = state;
    this.#label.textContent = statusOf(state);
    this.#share.hidden = !outcome?.result;
    this.element.classList.toggle("stale", Boolean(outcome && (progress || !isAnswered)));
    this.#label.classList.toggle("provisional", Boolean(outcome?.result?.provisional));
    this.element.classList.toggle("busy", Boolean(progress));
    if (event !== "status") redraw(this.#asides, appliedView(state), leftoversView(state));
    // A form that was drawn again has lost its faults, and a choice that was undone must not stay on show.
    if (outcome !== this.#drawn || (event === "changed" && isAnswered)) this.#draw(outcome);
  }

  #draw(outcome) {
    const { form } = this.#panel;
    this.#drawn = outcome;
    form.clearFaults();
    fill(this.#announced); // or a screen reader would still find the last conclusion
    const refusal = outcome?.problem && refusalView(this.#state, form);
    this.#atFault = refusal?.atFault;
    fill(this.#problem, refusal?.content);
    redraw(
      this.#result,
      outcome ? outcome.result && resultView(this.#state) : h("p.help.advice", emptyAdvice(this.#state)),
    );
  }

  /** Takes the reader to a new answer, unless they are working in the form beside it or further down in it. */
  attend() {
    if (!this.element.isConnected) return;
    const { result, problem } = this.#state.outcome;
    if (problem?.needsKey) return askForKey(() => this.#state.run());
    if (problem?.status === 422 || result) keyWorked();
    if (this.#atFault) {
      this.#atFault.focus({ preventScroll: true });
      return this.#atFault.scrollIntoView({ block: "center" });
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
