// CalculatorState owns a calculator's inputs, answer and undo history. Views draw it and call it, and hold no state.

import { calculate, Problem } from "../common/api.js";
import { toJson } from "../common/digits.js";
import { apiKey } from "../common/key.js";
import { edited, exampleDraft, withInputs, withoutBlankRows } from "./draft.js";

const MOST_STEPS = 200;

export class CalculatorState {
  progress; // { label, done } while it waits
  notice; // { text, isCaution }: what just happened to the inputs
  changedAt = 0;
  #step; // { draft, outcome, earlier, label, applied, typedIn }
  #past = [];
  #future = [];
  #running;
  #watchers = [];

  /** With no draft it starts as the worked example, whose result is in the description. */
  constructor(calculator, draft) {
    this.calculator = calculator;
    this.#step = draft ? { draft } : this.#workedExample();
  }

  get draft() {
    return this.#step.draft;
  }

  get inputs() {
    return this.draft.inputs;
  }

  /** The latest `{ inputs, result }` or `{ inputs, problem }`, if any. */
  get outcome() {
    return this.#step.outcome;
  }

  /** The outcome that was on show before the latest change, undo or redo. */
  get earlier() {
    return this.#step.earlier;
  }

  /** Whether the outcome is that of the present inputs. */
  get isAnswered() {
    return this.outcome?.inputs === this.inputs;
  }

  /** The label of the fix that the latest change applied, if it did. */
  get applied() {
    return this.#step.applied;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The watcher hears "typed", "changed", "answered" or "status". */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** A keystroke. The form is not drawn again, and a run of them in one field is undone together. */
  type(path, value, title) {
    const typedIn = toJson(path);
    const continues = typedIn === this.#step.typedIn && !this.isAnswered;
    this.#advance({ draft: edited(this.draft, path, value), label: `Changed ${title}`, typedIn }, continues);
    this.#tell("typed");
  }

  /** Any other change. `label` says what was done, beside the button that undoes it. */
  change(label, draft, more = {}) {
    this.#advance({ draft, label, ...more });
    this.notice = { text: `${label}.` };
    this.#tell("changed");
  }

  /** Replaces whole top-level inputs, and calculates. */
  set(label, values) {
    this.change(label, withInputs(this.draft, values));
    return this.run();
  }

  /** Chooses the month or period to explain, or none. It moves no figure, so it is no step to undo. */
  explain(which) {
    this.#step = { ...this.#step, draft: edited(this.draft, ["explain"], which) };
    return this.run();
  }

  showExample() {
    const { draft, outcome } = this.#workedExample();
    this.change("Reset to the example", draft, { outcome });
  }

  applyFix(fix) {
    // A fix has whole values, made from the inputs as they were, so it would overwrite a later edit.
    const isOutdated = Object.keys(fix.set).some((name) => this.inputs[name] !== this.outcome.inputs[name]);
    if (isOutdated) this.say("The inputs had changed, so that was not applied. Choose again.", { isCaution: true });
    else this.change(`Applied “${fix.label}”`, withInputs(this.draft, fix.set), { applied: fix.label });
    return this.run();
  }

  undo() {
    if (this.canUndo) this.#travel(this.#past, this.#future, `Undone: ${this.#step.label}.`);
  }

  redo() {
    if (this.canRedo) this.#travel(this.#future, this.#past, `${this.#future.at(-1).label}.`);
  }

  /** Calculates. Returns false if a change or another calculation overtook it. */
  async run() {
    this.cancel();
    this.#dropBlankRows();
    const { signal } = (this.#running = new AbortController());
    const onProgress = (label, done) => signal.aborted || this.#setProgress({ label, done });
    const { inputs, source } = this.draft;
    onProgress("Calculating");
    const outcome = await this.#answer(inputs, source, { key: apiKey(), signal, onProgress });
    if (signal.aborted) return false;
    const isGone = outcome.problem?.errors?.some(({ field }) => field === "explain"); // as when fewer months are measured
    if (isGone && "explain" in inputs) return this.explain(undefined);
    this.#step = { ...this.#step, outcome };
    this.progress = undefined;
    this.#tell("answered");
    return true;
  }

  cancel() {
    this.#running?.abort();
    this.#setProgress(undefined);
  }

  /** Shows `label` as its progress until other work ends, and gives that work's value. */
  async waitFor(label, work) {
    this.cancel();
    this.#setProgress({ label });
    return work.finally(() => this.#setProgress(undefined));
  }

  forgetOutcome() {
    this.#step = { ...this.#step, outcome: undefined };
    this.#tell("status");
  }

  say(text, { isCaution = false } = {}) {
    this.notice = { text, isCaution };
    this.#tell("status");
  }

  /** They are taken out of the form too, so that a refusal's row numbers match it. */
  #dropBlankRows() {
    const draft = withoutBlankRows(this.draft, this.calculator.input_schema);
    if (draft === this.draft) return;
    this.#step = { ...this.#step, draft };
    this.#tell("changed");
  }

  async #answer(inputs, source, options) {
    if (source && !(source in inputs)) {
      const message = source === "files" ? "Add a file first." : "Is required.";
      return { inputs, problem: new Problem({ status: 422, errors: [{ field: source, message }] }) };
    }
    return calculate(this.calculator.path, inputs, options).then(
      (result) => ({ inputs, result }),
      (problem) => ({ inputs, problem }),
    );
  }

  #workedExample() {
    const draft = exampleDraft(this.calculator);
    return { draft, outcome: { inputs: draft.inputs, result: this.calculator.example.result, isExample: true } };
  }

  #advance(step, continues) {
    if (!continues) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.#step];
    this.#future = [];
    this.#become({ outcome: this.outcome, earlier: continues ? this.earlier : this.outcome, ...step });
  }

  #travel(from, to, text) {
    to.push(this.#step);
    this.#become({ ...from.pop(), earlier: this.outcome, typedIn: undefined });
    this.notice = { text };
    this.#tell("changed");
  }

  #become(step) {
    this.#running?.abort();
    this.#step = step;
    Object.assign(this, { progress: undefined, notice: undefined, changedAt: Date.now() });
  }

  #setProgress(progress) {
    this.progress = progress;
    this.#tell("status");
  }

  #tell(event) {
    for (const watcher of this.#watchers) watcher(event);
  }
}
