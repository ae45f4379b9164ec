// From what a household spends and saves to how long its money would last.

import { button, h } from "../../common/dom.js";
import { figure } from "../../common/format.js";
import { hasOwnData, withoutExample } from "../../state/draft.js";
import { openWith, stateOf } from "../../state/workspace.js";

const TARGET = "financial-independence";
const money = (amount) => figure(amount, { "x-unit": "money" });

export const toIndependence = {
  fits: (result) => result.average_spending < 0,
  place: "lead",
  view(state) {
    const { average_spending, average_saved, inputs } = state.outcome.result;
    const monthly = { monthly_spending: -average_spending, monthly_saved: average_saved };
    const withPayroll = Number((average_saved + inputs.payroll_savings).toFixed(3));
    const offers = [
      button("How long would my money last?", () => carry(state, monthly)),
      inputs.payroll_savings > 0 &&
        button("The same, with what is saved from pay", () => carry(state, { ...monthly, monthly_saved: withPayroll })),
    ];
    const help = `It starts from an average month: ${money(-average_spending)} spent and ${money(average_saved)} saved.`;
    return h("div.buttons.onward", offers, h("span.help", help));
  },
};

/** What was typed there stays. No ledger says how much is invested, so that is 0, and said to be, until it is typed. */
async function carry(state, monthly) {
  const target = await stateOf(TARGET);
  const own = withoutExample(target.draft).inputs;
  const label = `Brought over from ${state.calculator.title}`;
  const invented = hasOwnData(state.draft) ? [] : Object.keys(monthly).map((name) => [name]);
  await openWith(TARGET, { savings: 0, ...own, ...monthly }, label, invented);
  if (!("savings" in own)) target.say(`${label}. Savings are 0 until you enter what you have.`, { isCaution: true });
}
