// From a period of a report to what better terms would free.

import { button, h } from "../../common/dom.js";
import { filtered } from "../../common/paths.js";
import { hasOwnData, withoutExample } from "../../state/draft.js";
import { openWith, stateOf } from "../../state/workspace.js";

const TARGET = "cash-release";

export function releaseButton(state, period) {
  const inputs = inputsFrom(period);
  const isOffered = inputs.revenue > 0 && ["dso", "dio", "dpo"].some((name) => name in inputs);
  const offer = button("What would better terms free up?", () => carry(state, period, inputs));
  return isOffered && h("div.buttons.onward", offer, h("span.help", `It starts from the figures for ${period.label}.`));
}

/** Each number of days goes with the flow that it was measured against, and a release has only one flow of costs. */
function inputsFrom({ figures, ratios, days }) {
  const [cogs, purchases] = [figures.cogs?.value, figures.purchases?.value];
  const inputs = {
    revenue: (figures.credit_sales ?? figures.revenue)?.value,
    cogs,
    dso: ratios.days_sales_outstanding,
    dio: ratios.days_inventory_outstanding,
    dpo: (purchases ?? cogs) === cogs ? ratios.days_payables_outstanding : null,
    days_in_period: days,
  };
  return filtered(inputs, (_, value) => Number.isFinite(value));
}

/** A cost of capital that was typed there stays. Targets do not, since they were set for other figures. */
async function carry(state, { label, ratios }, inputs) {
  const target = await stateOf(TARGET);
  const own = filtered(withoutExample(target.draft).inputs, (name) => name === "cost_of_capital_percent");
  const invented = hasOwnData(state.draft) ? [] : Object.keys(inputs).map((name) => [name]);
  const done = `Brought over ${label} from ${state.calculator.title}`;
  await openWith(TARGET, { ...inputs, ...own }, done, invented);
  const lostDpo = ratios.days_payables_outstanding !== null && !("dpo" in inputs);
  target.say(
    `${done}. Now set a target.${lostDpo ? " DPO is left out, since it was measured against purchases." : ""}`,
  );
}
