// The ways on from a company's figures: to where its profit went, to who owes it, and to what better terms would free.

import { calculate } from "../../common/api.js";
import { button, h } from "../../common/dom.js";
import { apiKey } from "../../common/key.js";
import { filtered } from "../../common/paths.js";
import { emptyDraft, hasOwnData, withoutExample } from "../../state/draft.js";
import { openWith, openWithFiles, stateOf } from "../../state/workspace.js";

const [AGEING, BRIDGE, RELEASE] = ["invoice-ageing", "cash-bridge", "cash-release"];
const ALL_PLACES = 10;
const MONTH = { shown: 30.42, inFull: 30.4166666667 }; // days

export const onward = (...buttons) => buttons.some(Boolean) && h("div.buttons.onward", buttons);

export function bridgeButton(state, period) {
  const closing = "explain" in state.inputs ? period.label : undefined;
  return period.figures.cash && button("Where did the profit go?", () => openWithFiles(BRIDGE, state, { closing }));
}

/** An invoice list that came with the statements goes along. Otherwise the ageing asks for one. */
export function ageingButton(state) {
  const open = async () => {
    if (state.outcome.result.warnings.some(({ calculator }) => calculator === AGEING)) {
      return openWithFiles(AGEING, state);
    }
    const target = await stateOf(AGEING);
    if (hasOwnData(state.draft) && !hasOwnData(target.draft)) {
      target.change("Cleared the example", emptyDraft(target.calculator), { outcome: undefined });
    }
    location.hash = `#/${AGEING}`;
  };
  return button("Who owes it?", open);
}

export function releaseButton(state, period) {
  const isOffered = period.ratios.days_sales_outstanding !== null || period.ratios.cash_conversion_cycle !== null;
  const carry = () => toRelease(state, period.label).catch(({ message }) => state.say(message, { isCaution: true }));
  return isOffered && button("What would better terms free up?", carry);
}

/**
 * The report is asked again for its days in full, since a twentieth of a day of a large firm's sales is real money.
 * A cost of capital that was typed there stays. Targets do not, since they were set for other figures.
 */
async function toRelease(state, label) {
  const request = { ...state.outcome.inputs, explain: label, decimals: ALL_PLACES };
  const report = await state.waitFor("Calculating", calculate(state.calculator.path, request, { key: apiKey() }));
  const { isCountedBack, ...inputs } = releaseInputs(report);
  const target = await stateOf(RELEASE);
  const own = filtered(withoutExample(target.draft).inputs, (name) => name === "cost_of_capital_percent");
  const invented = hasOwnData(state.draft) ? [] : Object.keys(inputs).map((name) => [name]);
  const done = `Brought over ${label} from ${state.calculator.title}`;
  await openWith(RELEASE, { ...inputs, ...own }, done, invented);
  target.say(`${done}. ${isCountedBack ? "Sales are seasonal, so DSO is the countback one. " : ""}Now set a target.`);
}

/** Each number of days goes with the flow that it was measured against. */
function releaseInputs({ company, explained, periods, warnings, workings }) {
  const { figures, ratios, days, countback_dso } = periods.findLast(({ label }) => label === explained);
  const isCountedBack = countback_dso !== null && warnings.some(({ code }) => code === "seasonal_sales");
  const inputs = {
    revenue: (figures.credit_sales ?? figures.revenue)?.value,
    cogs: figures.cogs?.value,
    purchases: (workings.find(({ name }) => name === `${explained}.costs_bought`) ?? figures.purchases)?.value,
    dso: isCountedBack ? countback_dso : ratios.days_sales_outstanding,
    dio: ratios.days_inventory_outstanding || undefined,
    dpo: ratios.days_payables_outstanding,
    days_in_period: days === MONTH.shown ? MONTH.inFull : days,
    company,
    period: explained,
  };
  return { isCountedBack, ...filtered(inputs, (_, value) => value !== undefined && value !== null) };
}
