// What the lists of payees and of lines share: a row with its amount, and a choice of how it counts.

import { disclosure, h, listOf, select } from "../../common/dom.js";
import { figure, number, placesOf } from "../../common/format.js";
import { treatmentOf } from "./corrections.js";

const MONEY = { "x-unit": "money" };
const MOST_IN_A_FOLD = 200;
const LABELS = { income: "Income", spending: "Spending", saving: "Saving", transfer: "Transfer", excluded: "Left out" };

/** Money in that counts as spending is a refund. */
export const treatmentLabel = (treatment, isMoneyIn) =>
  treatment === "spending" && isMoneyIn ? "Refund" : (LABELS[treatment] ?? treatment);

/** `entry` is a payee or a line of the result. `rulesWith(treatment)` gives the rules that a choice makes. */
export function treatmentChoice(state, entry, name, rulesWith, attributes) {
  const isMoneyIn = (entry.amount ?? entry.total) > 0;
  const choices = Object.keys(LABELS).map((treatment) => [treatment, treatmentLabel(treatment, isMoneyIn)]);
  const onchange = ({ target: { value } }) => {
    const label = `Counted ${name} as “${treatmentLabel(value, isMoneyIn)}”`;
    state.set(label, { rules: rulesWith(value) });
  };
  const chosen = treatmentOf(entry);
  const choice = select(choices, chosen, { onchange, "aria-label": `Count ${name} as`, ...attributes });
  if (!chosen) choice.prepend(h("option", { selected: true, disabled: true }, "Not counted"));
  return choice;
}

/** `view(entry, index)` gives `{ name, facts, controls, key }`. Entries after the first `open` are folded away. */
export function choiceList(key, entries, open, view) {
  const places = placesOf(
    entries.map((entry) => entry.amount ?? entry.total),
    MONEY,
  );
  const row = ([index, entry]) => {
    const { name, facts, controls, key } = view(entry, index);
    const badge = entry.is_guess
      ? h("span.badge", { "data-value": "guess" }, "Guessed")
      : entry.rule_index !== null && h("span.badge", { "data-value": "rule" }, "Your rule");
    return [
      h(
        "span.name",
        { tabindex: key && -1, "data-key": key },
        name,
        badge,
        h("span.help", facts.filter(Boolean).join(" · ")),
      ),
      h("span.sum", figure(entry.amount ?? entry.total, MONEY, places)),
      h("span.controls", controls),
    ];
  };
  const list = (from, to) => listOf("ul.settings.counted", [...entries.entries()].slice(from, to), row);
  const folds = [];
  for (let from = open; from < entries.length; from += MOST_IN_A_FOLD) {
    const to = Math.min(from + MOST_IN_A_FOLD, entries.length);
    const title = `Show ${number(from + 1)} to ${number(to)}`;
    folds.push(disclosure(title, () => list(from, to), { key: `${key} from ${from}` }));
  }
  return [list(0, open), folds];
}
