// Charts of a business case, of its review, and of an agent's write actions.

import { figure, number, titleOf } from "../common/format.js";
import {
  bars,
  byName,
  column,
  dots,
  line,
  money,
  monthAxis,
  overTime,
  percent,
  ticks,
  valueAxis,
  values,
} from "./parts.js";
import { chart } from "./plot.js";

const VIEWS = [
  { name: "economic", label: "Economic value, with time", series: "series-1", labelAt: [1, -16] },
  { name: "cash", label: "Cash alone", series: "series-2", labelAt: [0, 18], shape: "line dashed", borderDash: [6, 4] },
];
const TORNADOES = {
  economic: { title: "What matters most", called: "Economic", rows: "sensitivity" },
  cash: { title: "What matters most in cash", called: "Cash", rows: "cash_sensitivity" },
};

export function runningTotals(result) {
  const [datasets, readings] = [[], []];
  for (const { name, label, series, labelAt, ...style } of VIEWS) {
    const totals = result.schedule.map((row) => ({ x: row.month, y: row[`${name}_total`] }));
    datasets.push(line(label, series, totals, { pointRadius: 0, ...style }));
    const payback = result[name].payback_months;
    const pointLabels = [`${figure(payback)} months`];
    if (payback !== null) datasets.push(dots("", series, [{ x: payback, y: 0 }], { radius: 5, pointLabels, labelAt }));
    readings.push(`${label} ${payback === null ? "does not pay back" : `pays back in ${pointLabels[0]}`}.`);
  }
  return chart("Running total and payback", "Not discounted. It pays back where a line rises through zero.", {
    reading: readings.join(" "),
    rem: 19,
    datasets,
    options: overTime(monthAxis(result.schedule.at(-1).month), valueAxis(), {
      title: ([{ raw }]) => `Month ${number(raw.x)}`,
      label: ({ dataset, raw }) => (dataset.label ? `${dataset.label}: ${money(raw.y)}` : "Payback"),
    }),
  });
}

export function againstPlan(result) {
  const { schedule, months_to_date: last, lines } = result;
  const panel = ({ name, label: title }) => {
    const points = (rows, field) => rows.map((row) => ({ x: row.month, y: row[`${name}_${field}`] }));
    const [plain, dashed] = [{ pointRadius: 0 }, { pointRadius: 0, shape: "line dashed", borderDash: [6, 4] }];
    const { actual_to_date, planned_to_date } = result[name];
    const end = money(schedule.at(-1)[`${name}_total`]);
    return {
      title,
      reading: `${title}: ${money(actual_to_date)} to date, ${money(planned_to_date)} planned, ending at ${end}.`,
      rem: 16,
      datasets: [
        line("Planned", "series-3", points(schedule, "planned_total"), plain),
        line("Actual", "series-1", points(schedule.slice(0, last + 1), "total"), { borderWidth: 3, pointRadius: 2 }),
        line("Forecast", "series-1", points(schedule.slice(last), "total"), dashed),
      ],
      options: overTime(monthAxis(schedule.at(-1).month), valueAxis(), {
        title: ([{ raw }]) => `Month ${number(raw.x)}, ${schedule[raw.x].calendar_month}`,
        label: ({ dataset, raw }) => `${dataset.label}: ${money(raw.y)}`,
      }),
    };
  };
  const views = lines.every(({ counts_in }) => counts_in === "both") ? VIEWS.slice(1) : VIEWS;
  const help = "Not discounted. It pays back where a line rises through zero.";
  return chart("Running totals against the plan", help, ...views.map(panel));
}

export function tornado(result, view, fields) {
  const { title, called, rows } = TORNADOES[view];
  const [sensitivity, { npv }] = [result[rows], result[view]];
  const titles = sensitivity.map(({ input }) => titleOf(input, fields[input]));
  const swings = (end, series) => {
    const spans = sensitivity.map((row) => [npv, row[`npv_at_${end}`]]);
    return bars(`At its ${end} end`, series, spans, { end, grouped: false, maxBarThickness: 20 });
  };
  const help = `${called} NPV as one assumption moves and the rest stay put. The bars start at ${money(npv)}.`;
  return chart(title, help, {
    reading: `By their effect on NPV, largest first: ${titles.join(", ")}.`,
    rem: 2.5 + 2.5 * sensitivity.length,
    labels: sensitivity.map(({ low, high }, at) => [titles[at], figure([low, high], { maxItems: 2 })]),
    datasets: [swings("low", "series-3"), swings("high", "series-1")],
    options: byName(valueAxis({ beginAtZero: false }), {
      title: ([{ dataIndex }]) => titles[dataIndex],
      label: ({ dataset, dataIndex, raw }) => `At ${number(sensitivity[dataIndex][dataset.end])}: NPV ${money(raw[1])}`,
    }),
  });
}

export function errorIntervals({ actions, inputs }) {
  const told = ({ name, error_interval_percent: interval, break_even_error_percent: breakEven }) =>
    `${name}: ${percent(interval)}, break-even ${percent(breakEven ?? "not known")}.`;
  const pill = { maxBarThickness: 12, borderRadius: 6, borderSkipped: false, minBarLength: 2 };
  const help = "An action runs unattended only if it is not severe and its whole interval lies left of its break-even.";
  return chart("Error rate against break-even", help, {
    reading: actions.map(told).join(" "),
    rem: 2.5 + 2.6 * actions.length,
    labels: column(actions, "name"),
    datasets: [
      dots("Sampled rate", "ink", column(actions, "error_percent")),
      bars(
        `${percent(inputs.confidence_percent)} interval`,
        "series-3",
        column(actions, "error_interval_percent"),
        pill,
      ),
      ticks("Break-even", "series-2", column(actions, "break_even_error_percent")),
    ],
    options: byName(valueAxis({ suffix: "%" }), values(percent)),
  });
}
