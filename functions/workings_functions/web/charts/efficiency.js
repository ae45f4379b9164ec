// The charts of an efficiency report, a comparison, a cash bridge and an ageing.

import { figure, month, number, placesOf, suffixOf } from "../common/format.js";
import { bars, byName, column, dots, line, money, overTime, periodAxis, valueAxis, values } from "./parts.js";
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

/** Each bar starts where the one above it ended. A cause of 0 has none. */
export function waterfall({ steps }) {
  const isCash = (step) => step === steps[0] || step === steps.at(-1);
  const shown = steps.filter((step) => step.amount || isCash(step));
  const kind = (label, series, isOfKind) => {
    const spans = shown.map((step) => (isOfKind(step) ? [step.before, step.after] : null));
    return bars(label, series, spans, { grouped: false, maxBarThickness: 22, minBarLength: 2 });
  };
  return chart("From profit to cash", "Net income and each cause, by its effect on cash.", {
    reading: shown.map(({ name, amount }) => `${name}: ${money(amount)}.`).join(" "),
    rem: 2.5 + 2.2 * shown.length,
    labels: shown.map(({ name, amount }) => [name, money(amount)]),
    datasets: [
      kind("Cash", "series-3", isCash),
      kind("Brought in", "series-1", (step) => !isCash(step) && step.amount > 0),
      kind("Took", "series-2", (step) => !isCash(step) && step.amount < 0),
    ],
    options: byName(valueAxis(), {
      title: ([{ dataIndex }]) => shown[dataIndex].name,
      label: ({ raw }) => (raw ? `From ${money(raw[0])} to ${money(raw[1])}` : []),
    }),
  });
}

function amountBars(title, help, labels, amounts) {
  const pointLabels = amounts.map((amount) => amount !== 0 && number(amount, 0));
  return chart(title, help, {
    reading: labels.map((label, at) => `${label}: ${money(amounts[at])}.`).join(" "),
    rem: 14,
    labels,
    datasets: [bars("", "series-1", amounts, { pointLabels })],
    options: overTime(periodAxis(), valueAxis(), { label: ({ raw }) => money(raw) }),
  });
}

export const byAge = ({ buckets }) =>
  amountBars(
    "Open, by age",
    "In days past due, or in the report's own bands.",
    column(buckets, "name"),
    column(buckets, "total"),
  );

export function expectedPayments({ weeks, expected_later }) {
  const help = `By week, from how late each party usually pays. ${money(expected_later)} is expected later, if at all.`;
  return amountBars("Expected payments", help, column(weeks, "start"), column(weeks, "total"));
}

export function openByMonth({ months }) {
  const labels = months.map(({ end }) => month(end.slice(0, 7)));
  return chart("Open and overdue", "At each month's end.", {
    reading: months
      .map(({ total, overdue }, at) => `${labels[at]}: ${money(total)}, ${money(overdue)} overdue.`)
      .join(" "),
    rem: 16,
    labels,
    datasets: [
      line("Open", "series-1", column(months, "total")),
      line("Overdue", "series-2", column(months, "overdue")),
    ],
    options: overTime(periodAxis(), valueAxis(), values(money)),
  });
}
