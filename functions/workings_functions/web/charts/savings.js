// Charts of a household's months and categories.

import { figure, month, number } from "../common/format.js";
import {
  bars,
  byName,
  column,
  dots,
  line,
  money,
  overTime,
  percent,
  periodAxis,
  ticks,
  valueAxis,
  values,
} from "./parts.js";
import { chart } from "./plot.js";

const MOST_CATEGORIES = 12;
const TRENDS = [
  { field: "rolling_rate", label: "Over 12 months", series: "series-4", borderWidth: 3, pointRadius: 2 },
  { field: "rate_year_before", label: "A year before", series: "series-3", shape: "line dashed", borderDash: [6, 4] },
];
const PATHS = {
  lower: { series: "series-2" },
  given: { series: "series-1", borderWidth: 3 },
  higher: { series: "series-3" },
};

/** Spending is negative in a result, and drawn upward. */
const spent = (rows, field) => column(rows, field).map((amount) => amount && -amount);

/**
 * The rate has a panel of its own under the amounts, since two scales on one panel invite false comparison.
 * `choose` gets the month that is clicked.
 */
export function incomeAndSpending({ months }, choose) {
  const labels = column(months, "month").map(month);
  const [income, spending] = [column(months, "income"), spent(months, "spending")];
  const rate = (value) => (value === null ? "no income" : `${number(value, 1)}%`);
  const read = (told) => labels.map((label, at) => `${label}: ${told(at)}.`).join(" ");
  const afterFit = (axis) => Object.assign(axis, { width: 52 }); // so that the two panels line up
  const paired = { categoryPercentage: Math.min(0.7, 0.15 * months.length), maxBarThickness: 120 };
  const clickable = {
    onClick: (_, [mark]) => mark && setTimeout(choose, 0, months[mark.index].month), // once the chart is done with it
    onHover: ({ native }, [mark]) => (native.target.style.cursor = mark ? "pointer" : ""),
  };
  const trends = TRENDS.filter(({ field }) => months.some((one) => one[field] !== null));
  const trendLines = trends.map(({ field, label, series, ...style }) =>
    line(label, series, column(months, field), { order: 0, ...style }),
  );
  const rates = column(months, "rate");
  const ratesIn = (at) => [
    rate(rates[at]),
    ...trendLines.filter(({ data }) => data[at] !== null).map(({ label, data }) => `${label} ${rate(data[at])}`),
  ];
  const amountsPanel = {
    reading: read((at) => `income ${money(income[at])}, spending ${money(spending[at])}`),
    rem: 13,
    labels,
    datasets: [bars("Income", "series-1", income, paired), bars("Spending", "series-2", spending, paired)],
    options: { ...overTime(periodAxis({ display: false }), valueAxis({ afterFit }), values(money)), ...clickable },
  };
  const pointLabels = rates.map((value) => value !== null && rate(value));
  const rateTips = { label: ({ dataset, raw }) => (raw === null ? [] : `${dataset.label}: ${rate(raw)}`) };
  const ratePanel = {
    reading: `Savings rate. ${read((at) => ratesIn(at).join(", "))}`,
    rem: trends.length ? 13 : 8.5,
    labels,
    datasets: [line("Savings rate", "ink", rates, { pointLabels }), ...trendLines],
    options: {
      ...overTime(periodAxis(), valueAxis({ suffix: "%", maxTicksLimit: 5, afterFit }), rateTips),
      ...clickable,
    },
  };
  const help = "The gap between a month's bars is what it saved.";
  return chart("Income and spending by month", help, amountsPanel, ratePanel);
}

const nameOf = ({ category, group }, _, all) =>
  group && all.filter((other) => other.category === category).length > 1 ? `${group}: ${category}` : category;

/** Each category's total, with the part that rests on our guess in a paler colour. */
export function whereItWent({ categories, months }) {
  const spending = categories.filter(({ total }) => total < 0);
  const shown = spending.slice(0, MOST_CATEGORIES);
  const [labels, totals, guessed] = [shown.map(nameOf), spent(shown, "total"), spent(shown, "guessed")];
  const known = totals.map((total, at) => Number((total - guessed[at]).toFixed(3)));
  const hasGuesses = guessed.some(Boolean);
  const style = { maxBarThickness: 16 };
  const options = byName(valueAxis({ stacked: true }), values(money));
  options.scales.y.stacked = true;
  const span = [...new Set([months[0], months.at(-1)])].map((one) => month(one.month)).join(" to ");
  const which = spending.length > shown.length ? `: the ${shown.length} largest categories` : "";
  const correct = hasGuesses ? " Any guess can be corrected among the payees." : "";
  return chart("Where the money went", `${span}${which}.${correct}`, {
    reading: labels.map((label, at) => `${label}: ${money(totals[at])}.`).join(" "),
    rem: 2.5 + 1.5 * shown.length,
    labels,
    datasets: [
      bars(hasGuesses ? "Not guessed" : "Spent", "series-1", known, style),
      hasGuesses && bars("Category guessed", "series-3", guessed, style),
    ].filter(Boolean),
    options,
  });
}

export function lastMonthByCategory({ categories, months }) {
  const shown = categories.slice(0, MOST_CATEGORIES);
  const [labels, amounts, last] = [shown.map(nameOf), spent(shown, "last_month"), month(months.at(-1).month)];
  const which = categories.length > shown.length ? `: the ${shown.length} largest` : "";
  return chart("The last month against the usual", `Spending by category${which}.`, {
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

export function balancePaths({ balances, paths, target }) {
  const points = (field) => balances.map((row) => ({ x: row.year, y: row[field] }));
  const [datasets, readings] = [[], []];
  const last = balances.at(-1).year;
  for (const { name, real_return_percent, years_to_independence: years } of paths) {
    const { series, ...style } = PATHS[name];
    const label = `At ${percent(real_return_percent)}`;
    datasets.push(line(label, series, points(name), { pointRadius: 0, cubicInterpolationMode: "monotone", ...style }));
    const pointLabels = [name === "given" && `${figure(years)} years`];
    const reached = dots("", series, [{ x: years, y: target }], { radius: 5, pointLabels, labelAt: [0, 18] });
    if (years > 0 && years <= last) datasets.push(reached);
    readings.push(`${label}, the target is ${years === null ? "never reached" : `reached in ${figure(years)} years`}.`);
  }
  const level = { pointRadius: 0, borderWidth: 1.5, shape: "line dashed", borderDash: [6, 4] };
  const years = periodAxis({
    type: "linear",
    offset: false,
    max: last,
    title: { display: true, text: "Years from now" },
  });
  return chart(
    "Savings at lower, given and higher returns",
    "In today’s money. The target is what would cover the spending.",
    {
      reading: readings.join(" "),
      rem: 20,
      datasets: [...datasets, line("Target", "ink", points("target"), level)],
      options: overTime(years, valueAxis(), {
        title: ([{ raw }]) => `Year ${number(raw.x)}`,
        label: ({ dataset, raw }) => (dataset.label ? `${dataset.label}: ${money(raw.y)}` : "The target is reached"),
      }),
    },
  );
}
