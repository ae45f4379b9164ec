// The chart of an efficiency report.

import { figure, month, number, placesOf } from "../common/format.js";
import { bars, column, line, overTime, periodAxis, valueAxis } from "./parts.js";
import { chart } from "./plot.js";

const PARTS = [
  { label: "Receivables (DSO)", series: "series-1", ratio: "days_sales_outstanding", sign: 1 },
  { label: "Inventory (DIO)", series: "series-3", ratio: "days_inventory_outstanding", sign: 1 },
  { label: "Payables (DPO)", series: "series-2", ratio: "days_payables_outstanding", sign: -1 },
];

export function cashCycle({ periods }) {
  const first = periods.findIndex(({ ratios }) => PARTS.some(({ ratio }) => ratios[ratio] !== null));
  if (first < 0) return null;
  const shown = periods.slice(first);
  const daysOf = (ratio) => column(column(shown, "ratios"), ratio);
  const parts = PARTS.map(({ label, series, ratio, sign }) => {
    const heights = daysOf(ratio).map((days) => days && sign * days);
    return bars(label, series, heights, { stack: "parts", ratio });
  });
  const cycles = daysOf("cash_conversion_cycle");
  const pointLabels = cycles.map((days) => days !== null && number(days, placesOf(cycles)));
  const told = (days) => (days === null ? "not known" : `${figure(days)} days`);
  const help = "In days. Receivables and inventory tie cash up; payables, below the line, give it back.";
  return chart("The cash cycle by period", help, {
    reading: `Cash conversion cycle. ${shown.map(({ label }, at) => `${label}: ${told(cycles[at])}.`).join(" ")}`,
    rem: 19,
    labels: shown.map(({ label, end }) => (label === end ? month(end.slice(0, 7)) : label)),
    datasets: [...parts, line("Cash conversion cycle", "ink", cycles, { ratio: "cash_conversion_cycle", pointLabels })],
    options: overTime(periodAxis({ stacked: true }), valueAxis({ stacked: true }), {
      label: ({ dataset, dataIndex }) => `${dataset.label}: ${told(shown[dataIndex].ratios[dataset.ratio])}`,
    }),
  });
}
