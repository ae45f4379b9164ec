// The largest payees, each with a choice of how it counts and, in spending trends, of a category.

import { button, h, newId } from "../../common/dom.js";
import { counted, figure } from "../../common/format.js";
import { choiceList, treatmentChoice } from "./choices.js";
import { withPayee } from "./corrections.js";

const MOST_OPEN = 15;
const DIRECTIONS = { in: "money in", out: "money out", null: "in and out" };

export function payeesView(state) {
  const { payees, categories } = state.outcome.result;
  const keyOf = (index) => {
    const earlier = payees.slice(0, index).filter(({ payee }) => payee === payees[index]?.payee);
    return `payee ${payees[index]?.payee} ${earlier.length}`;
  };
  const row = (payee, index) => {
    const { payee: name, count, direction, average, contains } = payee;
    const rulesWith = (decision) => withPayee(state, payee, decision);
    // A choice may join this row to another, or take it off the list. The focus then goes to the next one's name,
    // and not to its choice, which one more arrow key would change.
    const next = index + 1 < payees.length ? index + 1 : index - 1;
    const keys = { "data-key": keyOf(index), "data-next": `name of ${keyOf(next)}` };
    const monthly = average !== undefined && `${figure(average, { "x-unit": "money" })} a month`;
    const controls = contains
      ? [
          treatmentChoice(state, payee, name, rulesWith, keys),
          categories && categoryEntry(state, name, rulesWith, keys),
        ]
      : h("span.help", "Correct these in their months");
    return {
      name,
      facts: [counted(count, "line"), DIRECTIONS[direction], monthly],
      controls,
      key: `name of ${keyOf(index)}`,
    };
  };
  const help = "The largest, among lines with no category. A choice here becomes a rule for all of that payee’s lines.";
  return [h("h2", "Payees"), h("p.help", help), choiceList("payees", payees, MOST_OPEN, row)];
}

/** A button, which gives way to a field for the category's name. */
function categoryEntry(state, name, rulesWith, keys) {
  const attributes = { "aria-label": `Category of ${name}`, "data-key": "category", "data-next": keys["data-next"] };
  const open = () => {
    const known = state.outcome.result.categories.map(({ category }) => h("option", { value: category }));
    const options = h("datalist", { id: newId() }, known);
    const input = h("input", { ...attributes, list: options.id, required: true, pattern: ".*\\S.*" });
    const onsubmit = (event) => {
      event.preventDefault();
      const category = input.value.trim();
      input.focus();
      state.set(`Put ${name} in ${category}`, { rules: rulesWith({ category }) });
    };
    opener.replaceWith(h("form.adder", { onsubmit }, h("div.entry", input), options, h("button", "Set")));
    input.focus();
  };
  const opener = button("Categorise", open, { class: "quiet", "aria-label": `Categorise ${name}` });
  return opener;
}
