// The charts. Each is chosen by the shape of a result, and shows figures that are also in its tables.

import { againstPlan, errorIntervals, runningTotals, tornado } from "./budget.js";
import { byAge, cashCycle, openByMonth, waterfall } from "./efficiency.js";
import { npvRanges, optionTotals } from "./options.js";
import { balancePaths, lastMonthByCategory, whereItWent } from "./savings.js";

export function chartsFor(result, { input_schema }) {
  const has = (list, field) => result[list]?.[0]?.[field] !== undefined;
  return [
    has("schedule", "ramp_percent") && runningTotals(result),
    has("schedule", "status") && againstPlan(result),
    has("sensitivity", "npv_at_low") && tornado(result, "economic", input_schema.properties),
    has("cash_sensitivity", "npv_at_low") && tornado(result, "cash", input_schema.properties),
    has("options", "schedule") && [optionTotals(result), npvRanges(result)],
    has("actions", "error_interval_percent") && errorIntervals(result),
    has("periods", "ratios") && cashCycle(result),
    has("steps", "after") && waterfall(result),
    has("buckets", "total") && [byAge(result), result.months.length > 1 && openByMonth(result)],
    has("categories", "guessed") && result.categories[0].total < 0 && whereItWent(result),
    has("categories", "earlier_average") && result.months.length > 1 && lastMonthByCategory(result),
    has("balances", "higher") && balancePaths(result),
  ];
}
