// Charts of a household's months and categories.

import { month, number } from "../common/format.js";
import { bars, byName, column, line, money, overTime, periodAxis, ticks, valueAxis, values } from "./parts.js";
import { chart } from "./plot.js";

const MOST_CATEGORIES = 10;

/** Spending is negative in a result, and drawn upward. */
const spent = (rows, field) => column(rows, field).map((amount) => amount && -amount);

/** The rate has a panel of its own under the amounts, since two scales on one panel invite false comparison. */
export function incomeAndSpending({ months }) {
  const labels = column(months, "month").map(month);
  const [income, spending, rates] = [column(months, "income"), spent(months, "spending"), column(months, "rate")];
  const rate = (value) => (value === null ? "no income" : `${number(value, 1)}%`);
  const read = (told) => labels.map((label, at) => `${label}: ${told(at)}.`).join(" ");
  const afterFit = (axis) => Object.assign(axis, { width: 52 }); // so that the two panels line up
  const paired = { categoryPercentage: Math.min(0.7, 0.15 * months.length), maxBarThickness: 120 };
  const amountsPanel = {
    reading: read((at) => `income ${money(income[at])}, spending ${money(spending[at])}`),
    rem: 13,
    labels,
    datasets: [bars("Income", "series-1", income, paired), bars("Spending", "series-2", spending, paired)],
    options: overTime(periodAxis({ display: false }), valueAxis({ afterFit }), values(money)),
  };
  const pointLabels = rates.map((value) => value !== null && rate(value));
  const ratePanel = {
    reading: `Savings rate. ${read((at) => rate(rates[at]))}`,
    rem: 8.5,
    labels,
    datasets: [line("Savings rate", "ink", rates, { pointLabels })],
    options: overTime(periodAxis(), valueAxis({ suffix: "%", maxTicksLimit: 5, afterFit }), values(rate)),
  };
  const help = "The gap between a month's bars is what it saved.";
  return chart("Income and spending by month", help, amountsPanel, ratePanel);
}

export function lastMonthByCategory({ categories }) {
  const shown = categories.slice(0, MOST_CATEGORIES);
  const [labels, amounts] = [column(shown, "category"), spent(shown, "last_month")];
  const last = month(shown[0].months.at(-1).month);
  const which = categories.length > shown.length ? `in the ${shown.length} largest categories` : "by category";
  return chart("The last month against the usual", `Spending ${which}.`, {
    reading: `Spent in ${last}. ${labels.map((label, at) => `${label}: ${money(amounts[at])}.`).join(" ")}`,
    rem: 2.5 + 2 * shown.length,
    labels,
    datasets: [
      bars(last, "series-2", amounts, { maxBarThickness: 14 }),
      ticks("Average of the months before", "ink", spent(shown, "earlier_average")),
    ],
    options: byName(valueAxis(), values(money)),
  });
}
