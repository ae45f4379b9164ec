// Charts of options compared. Each has a panel for each view, since cash and the value of time stay apart.

import { figure, number } from "../common/format.js";
import { bars, byName, column, dots, line, money, monthAxis, overTime, ticks, valueAxis, values } from "./parts.js";
import { chart } from "./plot.js";

const VIEWS = [
  { name: "economic", title: "With the value of time" },
  { name: "cash", title: "In cash" },
];
const COLOURS = 5; // after which the lines are dashed

/** Where every line is cash, the two views are one. */
export const viewsOf = ({ options }) =>
  options.every(({ years }) => years.every(({ counts_in }) => counts_in === "both")) ? VIEWS.slice(1) : VIEWS;

export function optionTotals(result) {
  const panel = ({ name: view, title }) => {
    const totals = ({ name, schedule }, index) => {
      const points = schedule.map((row) => ({ x: row.month, y: row[`${view}_total`] }));
      const dashes = index >= COLOURS && { shape: "line dashed", borderDash: [6, 4] };
      return line(name, `series-${1 + (index % COLOURS)}`, points, { pointRadius: 0, ...dashes });
    };
    const told = ({ name, [view]: { net_total, payback_months: months } }) =>
      `${name} ends at ${money(net_total)}, and ${months === null ? "does not pay back" : `pays back in ${figure(months)} months`}.`;
    return {
      title,
      reading: `${title}. ${result.options.map(told).join(" ")}`,
      rem: 18,
      datasets: result.options.map(totals),
      options: overTime(monthAxis(result.options[0].schedule.at(-1).month), valueAxis(), {
        title: ([{ raw }]) => `Month ${number(raw.x)}`,
        label: ({ dataset, raw }) => `${dataset.label}: ${money(raw.y)}`,
      }),
    };
  };
  const help = "Not discounted. An option pays back where its line last rises through zero.";
  return chart("Running totals", help, ...viewsOf(result).map(panel));
}

export function npvRanges(result) {
  const names = column(result.options, "name");
  const panel = ({ name: view, title }) => {
    const own = column(result.options, view);
    const ranges = own.map(({ npv_p10, npv_p90 }) => [npv_p10, npv_p90]);
    const written = (value) => figure(value, { "x-unit": "money", maxItems: 2 });
    const told = (name, at) =>
      `${name}: ${money(own[at].npv)}, likely ${written(ranges[at])}, at worst ${money(own[at].worst_case_npv)}.`;
    const pill = { maxBarThickness: 14, borderRadius: 7, borderSkipped: false, minBarLength: 2 };
    return {
      title,
      reading: `${title}. ${names.map(told).join(" ")}`,
      rem: 2.5 + 2.4 * names.length,
      labels: names,
      datasets: [
        dots("At the amounts given", "ink", column(own, "npv")),
        bars("10th to 90th percentile", "series-3", ranges, pill),
        ticks("Worst case", "series-2", column(own, "worst_case_npv")),
      ],
      options: byName(valueAxis({ grace: "5%", maxTicksLimit: 6 }), values(written)),
    };
  };
  const help = "Eight draws in ten fall within the bar. Left of zero, doing nothing is better.";
  return chart("Each option’s range of NPV", help, ...viewsOf(result).map(panel));
}
