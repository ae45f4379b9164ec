// Turns a choice beside a payee or a line into rules. The first rule that matches decides, so their order matters.

import { hasSameConditions, isForOneLine } from "../../state/rules.js";

// The `treat_as` under which a line would count as it does. Any other is not counted.
const TREATMENTS = {
  income: "income",
  money_out: "spending",
  refund: "spending",
  saving_category: "saving",
  transfer_to_asset: "saving",
  transfer: "transfer",
  excluded_category: "excluded",
};

export const treatmentOf = ({ rule }) => TREATMENTS[rule];

const present = (record) => Object.fromEntries(Object.entries(record).filter(([, value]) => (value ?? null) !== null));

/** Returns the rule that now decides a payee or a line, if one does. */
const ruleOf = (state, { rule_index }) => state.outcome.inputs.rules?.[rule_index];

/** Returns the rules with this line counted as `treat_as`. It names no file, so it holds for the next download too. */
export function withLine(state, line, treat_as) {
  const { payee_name: payee, date, amount } = line;
  const rule = present({ payee, date, amount, category: ruleOf(state, line)?.category, treat_as });
  return [rule, ...(state.inputs.rules ?? []).filter((other) => !hasSameConditions(rule, other))];
}

/** Returns the rules with the lines of this row of the payees counted as `treat_as`. */
export function withPayee(state, row, treat_as) {
  const deciding = ruleOf(state, row);
  const isOfRow = (rule) =>
    rule.payee === row.payee &&
    (isForOneLine(rule) ? rule.treat_as === treatmentOf(row) : !row.direction || rule.direction === row.direction);
  const rules = (state.inputs.rules ?? []).map((rule) => (isOfRow(rule) ? { ...rule, treat_as } : rule));
  if (deciding && isOfRow(deciding) && isForOneLine(deciding)) return rules; // the payee's other lines have their own row
  const added = present({ payee: row.payee, direction: row.direction, category: deciding?.category, treat_as });
  return inserted(rules, deciding, [added]);
}

/** Puts all of a payee's lines in a category, refunds too, and calculates. How each counts stays as it is. */
export function setCategory(state, row, category) {
  const { payee } = row;
  const deciding = ruleOf(state, row);
  const rules = (state.inputs.rules ?? []).map((rule) => (rule.payee === payee ? { ...rule, category } : rule));
  const isOthers = deciding?.treat_as && deciding.payee !== payee;
  const kept = isOthers ? [{ ...deciding, payee, category }] : [];
  const before = deciding?.payee === payee ? undefined : deciding;
  return state.set(`Put ${payee} in ${category}`, { rules: inserted(rules, before, [...kept, { payee, category }]) });
}

/** New rules go just before the one that they must overrule, or else last. Any that is there already is left out. */
function inserted(rules, overruled, added) {
  const place = overruled ? rules.findIndex((rule) => hasSameConditions(rule, overruled)) : -1;
  const earlier = place < 0 ? rules : rules.slice(0, place + 1);
  const fresh = added.filter((one) => !earlier.some((rule) => hasSameConditions(one, rule)));
  const later = rules.slice(earlier.length).filter((rule) => !fresh.some((one) => hasSameConditions(one, rule)));
  return [...earlier.toSpliced(place < 0 ? earlier.length : place, 0, ...fresh), ...later];
}
