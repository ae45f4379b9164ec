// Turns a choice beside a payee or a line into rules. The first rule that matches decides, so their order matters.

const CONDITIONS = ["contains", "in_category", "account", "direction", "amount", "date"];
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

const isAlike = (one) => (other) => CONDITIONS.every((name) => String(one[name]) === String(other[name]));
const present = (record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));
const isPartOf = (text, other) => Boolean(other?.toLowerCase().includes(text));

/** A payee's entry is of its lines with no category, so its rule leaves the others alone. */
const conditionsOf = ({ contains, direction }) => present({ contains, in_category: "Uncategorized", direction });

/** The rules with this line decided first. `decision` is `{ treat_as }` or `{ category }`. */
export function withLine(state, { contains, account, date, amount, rule_index }, decision) {
  const conditions = present({ contains, account, date, amount });
  const { category } = state.outcome.inputs.rules?.[rule_index] ?? {};
  const others = (state.inputs.rules ?? []).filter((rule) => !isAlike(conditions)(rule));
  return [{ ...conditions, ...(category && { category }), ...decision }, ...others];
}

/**
 * The rules with this payee decided. Its own rules are changed where they stand. A new one goes before the rule that
 * places it now, and after any for single lines.
 */
export function withPayee(state, payee, decision) {
  const given = state.outcome.inputs.rules ?? []; // which `rule_index` points into; there may be more by now
  const [placing, conditions] = [given[payee.rule_index], conditionsOf(payee)];
  const isOwn = (rule) =>
    (rule.contains === payee.contains || (rule === placing && isPartOf(payee.contains, rule.contains))) &&
    (!payee.direction || rule.direction === payee.direction || rule.date) &&
    rule.treat_as === treatmentOf(payee);
  const own = [conditions, ...given.filter(isOwn)];
  const rules = (state.inputs.rules ?? []).map((rule) => (own.some(isAlike(rule)) ? { ...rule, ...decision } : rule));
  const isCovered = own.includes(placing) && (payee.direction || !placing.direction);
  if (isCovered || rules.some(isAlike(conditions))) return rules;

  const found = placing && !own.includes(placing) ? rules.findIndex(isAlike(placing)) : -1;
  const kept = placing?.treat_as && { treat_as: placing.treat_as };
  const added = [...longerNames(state, payee), { ...conditions, ...kept, ...decision }];
  return rules.toSpliced(found < 0 ? rules.length : found, 0, ...added);
}

/** A rule for "uber" would take "uber eats" too, so that payee first gets one that leaves it as it is. */
function longerNames(state, payee) {
  const isTaken = (other) =>
    other.contains !== payee.contains &&
    isPartOf(payee.contains, other.contains) &&
    (!payee.direction || !other.direction || other.direction === payee.direction) &&
    other.rule_index === payee.rule_index;
  return state.outcome.result.payees
    .filter(isTaken)
    .toSorted((one, other) => other.contains.length - one.contains.length)
    .map((other) => ({ ...conditionsOf(other), treat_as: treatmentOf(other) ?? "excluded" }));
}
