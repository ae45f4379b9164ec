// Says which inputs of someone's own calculation are still the example's, since each of them shapes the answer.

import { asTyped } from "../common/digits.js";
import { button, h } from "../common/dom.js";
import { titleOf, unitOf } from "../common/format.js";
import { leavesOf } from "../common/paths.js";
import { isNumber, partOf } from "../common/schema.js";
import { isExample, withoutExample } from "../state/draft.js";

export function leftoversView(state) {
  const { draft, outcome, calculator } = state;
  if (!draft.example.length || !outcome?.result || outcome.isExample) return null;
  const isOwn = (leaf) => leaf[0] !== "explain" && !isExample(draft, leaf);
  if (!leavesOf(draft.inputs).some(isOwn)) return h("p.aside.leftovers", "Every input is still the example’s.");

  const described = (name) => {
    const [schema, value] = [partOf(calculator.input_schema, name), draft.inputs[name]];
    const title = titleOf(name, schema);
    if (isNumber(schema)) return `${title} (${`${asTyped(value)} ${unitOf(schema)}`.replace(/ (%|$)/, "$1")})`;
    return leavesOf(value, [name]).some(isOwn) ? `${title} (in part)` : title;
  };
  const names = [...new Set(draft.example.map(([name]) => name))];
  const clear = () => {
    state.change("Cleared the example’s values", withoutExample(state.draft));
    state.run();
  };
  const keep = () => state.change("Kept the example’s values", { ...state.draft, example: [] });
  return h(
    "div.aside.leftovers",
    h("p", h("strong", "Still the example’s: "), `${names.map(described).join(", ")}.`),
    h("div.buttons", button("Clear them", clear), button("Keep them", keep)),
  );
}
