// The payees, each with a choice of how it counts and, in spending trends, of a category.

import { button, h, listOf, select } from "../../common/dom.js";
import { counted, figure } from "../../common/format.js";
import { itemOf, partOf } from "../../common/schema.js";
import { choiceList, treatmentChoice } from "./choices.js";
import { setCategory, withPayee } from "./corrections.js";
import { summaryOf } from "./rules.js";

const MOST_OPEN = 15;
const DIRECTIONS = { in: "money in", out: "money out", null: "in and out" };
const ANOTHER = ""; // no category has this name

export function payeesView(state) {
  const { payees, categories } = state.outcome.result;
  const keyOf = (index) => {
    const earlier = payees.slice(0, index).filter(({ payee }) => payee === payees[index]?.payee);
    return `payee ${payees[index]?.payee} ${earlier.length}`;
  };
  const row = (payee, index) => {
    const { payee: name, count, direction, average, contains } = payee;
    // A choice may join this row to another, or take it off the list. The focus then goes to the next one's name,
    // and not to its choice, which one more arrow key would change.
    const next = `name of ${keyOf(index + 1 < payees.length ? index + 1 : index - 1)}`;
    const keys = (kind) => ({ "data-key": `${kind} ${keyOf(index)}`, "data-next": next });
    const monthly = average !== undefined && `${figure(average, { "x-unit": "money" })} a month`;
    const controls = [
      categories && categoryChoice(state, payee, keys("category")),
      treatmentChoice(state, payee, name, (treatment) => withPayee(state, payee, treatment), keys("treatment")),
    ];
    return {
      name,
      facts: [counted(count, "line"), monthly || DIRECTIONS[direction]],
      controls: contains ? controls : h("span.help", "Correct these in their months"),
      key: `name of ${keyOf(index)}`,
    };
  };
  const help = h("p.help.on-screen", "Largest first. A choice becomes a rule. Save the rules to keep them for good.");
  const title = h("h2", { tabindex: -1, "data-key": "payees" }, "Payees");
  return [title, help, choiceList("payees", payees, MOST_OPEN, row), categories && ruledOut(state)];
}

/** Spending trends list only spending, so a payee that a rule took out of it needs a way back. */
function ruledOut(state) {
  const { inputs, result } = state.outcome;
  const listed = new Set(result.payees.map(({ payee }) => payee));
  const rules = (inputs.rules ?? []).filter(({ payee }) => payee && !listed.has(payee));
  const row = (rule) => {
    const remove = () =>
      state.set(`Removed the rule for ${rule.payee}`, { rules: state.inputs.rules.filter((one) => one !== rule) });
    const attributes = { class: "quiet", "aria-label": `Remove the rule for ${rule.payee}` };
    return [h("span.name", summaryOf(rule)), button("Remove the rule", remove, attributes)];
  };
  const title = h("h3", "Your rules for payees that are not in this spending");
  return rules.length > 0 && h("div.on-screen", title, listOf("ul.settings", rules, row));
}

/** A menu of the categories, whose last choice gives way to a field for a new name. */
function categoryChoice(state, row, keys) {
  const { calculator, outcome } = state;
  const current = row.category ?? "Uncategorized";
  const usual = partOf(itemOf(calculator.output_schema.properties.payees), "category")?.examples ?? [];
  const names = [...new Set([current, ...outcome.result.categories.map(({ category }) => category), ...usual])];
  const choices = [...names.toSorted().map((name) => [name, name]), [ANOTHER, "Another…"]];
  const attributes = { "aria-label": `Category of ${row.payee}`, ...keys };
  const askForName = () => {
    const input = h("input", { ...attributes, required: true, pattern: ".*\\S.*" });
    const onsubmit = (event) => {
      event.preventDefault();
      input.focus();
      setCategory(state, row, input.value.trim());
    };
    menu.replaceWith(h("form.adder", { onsubmit }, h("div.entry", input), h("button", "Set")));
    input.focus();
  };
  const onchange = () => (menu.value === ANOTHER ? askForName() : setCategory(state, row, menu.value));
  const menu = select(choices, current, { ...attributes, onchange, class: "category" });
  return menu;
}
