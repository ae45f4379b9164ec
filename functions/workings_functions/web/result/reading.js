// What was checked in the files, and how each was read. A choice made here applies to that file alone.

import { disclosure, h, listOf, select } from "../common/dom.js";
import { choiceLabel, choicesOf, counted, figure, number, spaced, titleOf, words } from "../common/format.js";
import { fileOptionsOf } from "../common/schema.js";
import { edited } from "../state/draft.js";

const MOST_OPEN = 6;

/** Returns the checks in a few words, such as "all 3 passed". */
export function checksLine(checks) {
  const named = (some) => [...new Set(some.map(({ name }) => spaced(name)))].join(", ");
  const failed = checks.filter((one) => !one.passed);
  if (failed.length) return `${number(failed.length)} of ${number(checks.length)} failed (${named(failed)})`;
  if (!checks.length) return "the files have no balance or total to test";
  return `${checks.length > 1 ? `all ${number(checks.length)}` : "1"} passed (${named(checks)})`;
}

export function checksView(checks) {
  const view = ({ name, file, passed, message }) => [
    h("span.badge", { "data-value": passed ? "passed" : "failed" }, passed ? "Passed" : "Failed"),
    h("p", h("strong", words(name)), " ", h("span.help", file), h("br"), message),
  ];
  const [failed, passed] = [checks.filter((one) => !one.passed), checks.filter((one) => one.passed)];
  const list = (some) => some.length > 0 && listOf("ul.checks", some, view);
  const rest =
    passed.length > MOST_OPEN
      ? disclosure(`${counted(passed.length, "check")} passed`, () => list(passed))
      : list(passed);
  const help = h("p.help", "Each file’s own arithmetic, tested against how it was read.");
  return checks.length > 0 && h("section", help, list(failed), rest);
}

export function readingView(state) {
  const files = (state.outcome.result.inputs.files ?? []).filter((file) => Object.keys(file).length > 1);
  const rows = () => listOf("ul.settings", files, (file) => fileRow(state, file));
  const content = files.length > MOST_OPEN ? disclosure(counted(files.length, "file"), rows, { key: "files" }) : rows();
  return files.length > 0 && h("section", h("h2", "How the files were read"), content);
}

/** Lists what was detected in a file, with a menu for each fact that an option can override. */
function fileRow(state, { name, ...detected }) {
  const options = new Map(fileOptionsOf(state.calculator.input_schema));
  const facts = Object.entries(detected).filter(([, value]) => value !== null);
  const isChoice = ([fact, value]) => options.get(fact)?.enum?.includes(value);
  const choice = ([option, value]) => {
    const title = titleOf(option, options.get(option));
    const onchange = ({ target }) => {
      const draft = edited(state.draft, ["file_options", { file: name }, option], target.value);
      state.change(`Set “${title}” of ${name} to “${choiceLabel(target.value)}”`, draft);
      state.run();
    };
    const attributes = { onchange, "aria-label": `${title} of ${name}`, "data-key": `${option} ${name}` };
    return h("label", h("span.help", title), select(choicesOf(options.get(option).enum), value, attributes));
  };
  const said = facts
    .filter((fact) => !isChoice(fact))
    .map(([fact, value]) => h("span", `${words(fact)}: ${told(value)}`));
  return [h("span.name", name, h("span.help.facts", said)), facts.filter(isChoice).map(choice)];
}

/** A record, such as which column is which, reads as `date 1, amount 3`. */
function told(value) {
  if (value?.constructor !== Object) return figure(value);
  const parts = Object.entries(value).map(([name, part]) => `${spaced(name)} ${figure(part)}`);
  return parts.join(", ");
}
