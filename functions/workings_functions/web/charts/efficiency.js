// The charts of an efficiency report and of a comparison.

import { figure, month, number, placesOf, suffixOf } from "../common/format.js";
import { bars, byName, column, dots, line, overTime, periodAxis, valueAxis } from "./parts.js";
import { chart } from "./plot.js";

const MOST_COMPANIES = 25;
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

/** `companies` are in order of rank. The cash cycle is drawn with its parts. */
export function peerChart(companies, median, ratio) {
  const having = companies.filter(({ ratios }) => ratios[ratio.name] !== null);
  const rows = [...having.slice(0, MOST_COMPANIES), { name: "Median", ratios: { [ratio.name]: median[ratio.name] } }];
  const valuesOf = (name) => rows.map(({ ratios }) => ratios[name] ?? null);
  const told = (value) => `${figure(value)} ${suffixOf(ratio)}`.trim();
  const parts = PARTS.map(({ label, series, ratio, sign }) => {
    const lengths = valuesOf(ratio).map((days) => days && sign * days);
    return bars(label, series, lengths, { stack: "parts", ratio, maxBarThickness: 18 });
  });
  const own = valuesOf(ratio.name);
  const isMedian = (at) => at === rows.length - 1;
  const plain = { ratio: ratio.name, maxBarThickness: 18 };
  const datasets =
    ratio.name === "cash_conversion_cycle"
      ? [...parts, dots(ratio.title, "ink", own, { ratio: ratio.name, radius: 5 })]
      : [
          bars(
            ratio.title,
            "series-1",
            own.map((value, at) => (isMedian(at) ? null : value)),
            plain,
          ),
          bars(
            "Median",
            "series-3",
            own.map((value, at) => (isMedian(at) ? value : null)),
            plain,
          ),
        ];
  const which =
    having.length > MOST_COMPANIES
      ? `The first ${MOST_COMPANIES} of ${number(having.length)}, by rank.`
      : "In order of rank.";
  const options = byName(valueAxis({ stacked: true }), {
    label: ({ dataset, dataIndex, raw }) =>
      raw === null ? [] : `${dataset.label}: ${told(rows[dataIndex].ratios[dataset.ratio])}`,
  });
  options.scales.y.stacked = true;
  return chart(`${ratio.title} by company`, suffixOf(ratio) === "days" ? `In days. ${which}` : which, {
    reading: rows.map(({ name }, at) => `${name}: ${told(own[at])}.`).join(" "),
    rem: 2.5 + 1.9 * rows.length,
    labels: column(rows, "name"),
    datasets,
    options,
  });
}
