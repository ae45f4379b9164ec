// One calculator on the page: its form beside its result, and what happens between the two.

import { calculate, Problem } from "../common/api.js";
import { remedy } from "../result/corrections.js";
import { toJson } from "../common/digits.js";
import { button, fill, h, sentences } from "../common/dom.js";
import { Form } from "../form/form.js";
import { counted } from "../common/format.js";
import { introduction } from "./introduction.js";
import { apiKey, askForKey } from "./key.js";
import { withLabels } from "../common/wording.js";
import { linkTo } from "../state/link.js";
import { resultView } from "../result/result.js";
import { sourcesOf } from "../common/schema.js";
import { shareBar } from "../result/share.js";

export class CalculatorView {
  address; // of the result on show
  #calculator;
  #exampleData;
  #running;
  #state = h("p.state");
  #progress = h("div.progress", { role: "status" });
  #problem = h("div.problem", { role: "alert" });
  #share = h("div.share");
  #result = h("div.result");
  #answer = h("section.answer", { "aria-label": "Result", tabindex: -1 });

  constructor(calculator, catalog) {
    this.#calculator = calculator;
    this.form = new Form(calculator, () => (this.form.read().files ? this.run() : this.#clear("No files are chosen")));
    const onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
    const oninput = () => this.#stop("The inputs have changed: calculate again");
    const buttons = h(
      "div.buttons",
      h("button.primary", "Calculate"),
      button("Reset to the example", () => this.showExample(), { class: "quiet" }),
    );
    const footer = h("div.submit", buttons, this.#progress);
    const form = h("form", { "aria-label": "Inputs", novalidate: true, onsubmit, oninput }, this.form.element, footer);
    fill(this.#answer, this.#state, this.#share, this.#problem, this.#result);
    this.element = h("article", introduction(calculator, catalog), h("div.desk", form, this.#answer));
    this.showExample();
  }

  /** The description carries the example's result, so this needs no request and no key. */
  showExample() {
    const { inputs, result } = this.#calculator.example;
    this.#stop();
    fill(this.#problem);
    this.form.fill(inputs);
    this.#exampleData = this.#dataOf(this.form.read());
    this.#show(result, this.form.read(), "Worked example");
    this.#setAddress({});
  }

  async run() {
    this.#stop("Calculating");
    const { signal } = (this.#running = new AbortController());
    const inputs = this.form.read();
    const onProgress = (label, done) =>
      signal.aborted || fill(this.#progress, h("progress", { value: done, "aria-label": label }), `${label}…`);
    this.form.clearFaults();
    fill(this.#problem);
    try {
      const result = await calculate(this.#calculator.path, inputs, { key: apiKey(), signal, onProgress });
      signal.throwIfAborted();
      fill(this.#progress);
      this.#show(result, inputs, this.#labelFor(inputs));
      this.#setAddress(inputs);
      this.#bringResultIntoView();
    } catch (error) {
      if (signal.aborted) return;
      this.#clear("Not calculated");
      this.#refuse(error);
      if (!(error instanceof Problem)) throw error;
    }
  }

  #dataOf(inputs) {
    return toJson(sourcesOf(this.#calculator.input_schema).map((source) => inputs[source]));
  }

  /** Invented data must never pass for the person's own. */
  #labelFor(inputs) {
    if (inputs.files)
      return inputs.files.some((file) => file.blob.isSample) ? "Result for an invented sample" : "Result";
    return this.form.readsFiles && this.#dataOf(inputs) === this.#exampleData
      ? "Result for the example's data"
      : "Result";
  }

  /** Changes the form's inputs, where the person can see it, and runs again. */
  #amend = (change) => {
    this.form.fill(change(this.form.read()));
    this.run();
  };

  /** Drops any request under way, and says why the result on show no longer fits the form. */
  #stop(reason = "") {
    this.#running?.abort();
    fill(this.#progress);
    this.#state.textContent = reason;
    this.#answer.classList.add("stale");
  }

  /** Takes the earlier result away, so that it cannot pass for that of a refused file. */
  #clear(reason) {
    this.#stop(reason);
    for (const part of [this.#share, this.#problem, this.#result]) fill(part);
  }

  #show(result, inputs, label) {
    fill(this.#share, shareBar(this.#calculator, inputs));
    this.#state.textContent = label;
    this.#answer.classList.remove("stale");
    fill(this.#result, resultView(this.#calculator, result, inputs, this.#amend));
  }

  #setAddress(inputs) {
    this.address = linkTo(this.#calculator, inputs);
    if (this.element.isConnected) history.replaceState(null, "", this.address);
  }

  /** Beside the form, the focus stays in it for the next change. Below it, on a phone, the focus moves on. */
  #bringResultIntoView() {
    const { top, left } = this.#answer.getBoundingClientRect();
    const isBelow = left < this.form.element.getBoundingClientRect().right;
    if (isBelow || document.activeElement === document.body) this.#answer.focus({ preventScroll: true });
    else fill(this.#progress, h("span.unseen", this.#result.querySelector(".conclusion").textContent));
    if (isBelow || top < 0) this.#answer.scrollIntoView();
  }

  /** Each fault goes beside its field. What has no field goes where the result would be. */
  #refuse({ status, message, errors = [] }) {
    if (status === 401) {
      fill(this.#problem, h("p", "It needs an API key, at the top of the page."));
      return askForKey(() => this.run());
    }
    const [placed, unplaced] = [[], []];
    for (const fault of errors) {
      const text = sentences(withLabels(fault.message, this.#calculator.input_schema));
      const content = [text, " ", remedy(this.#calculator, fault, this.#amend)];
      const place = this.form.showFault(fault.field, content);
      if (place) placed.push(place);
      else unplaced.push(h("p", content));
    }
    const lead = placed.length > 0 && h("p", `See ${counted(placed.length, "message")} beside the inputs.`);
    fill(this.#problem, errors.length ? [lead, unplaced] : h("p", message));
    placed[0]?.focus({ preventScroll: true });
    (placed[0] ?? this.#problem).scrollIntoView({ block: "center" });
  }
}
