// The marks, axes and tooltips from which the charts are made. A mark's `series` and `shape` make its legend key.

import { forReader } from "../common/digits.js";
import { figure } from "../common/format.js";
import { distinctlyCut } from "./names.js";
import { colour } from "./plot.js";

const PIXELS_FOR_A_LETTER = 17; // of the whole chart, which leaves the names about two fifths of it
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

export const money = (value) => figure(value, { "x-unit": "money" });
export const percent = (value) => figure(value, { "x-unit": "percent" });
export const column = (rows, field) => rows.map((row) => row[field]);

function mark(label, series, data, options) {
  const own = colour(series);
  return { label, series, data, backgroundColor: own, hoverBackgroundColor: own, borderColor: own, ...options };
}

export const bars = (label, series, data, options) =>
  mark(label, series, data, { type: "bar", maxBarThickness: 72, ...options });

export const line = (label, series, data, options) =>
  mark(label, series, data, { type: "line", shape: "line", borderWidth: 2, order: -1, clip: false, ...options });

export const dots = (label, series, data, options) =>
  line(label, series, data, { shape: "dot", showLine: false, radius: 4, ...options });

export function ticks(label, series, data) {
  const size = { radius: 12, hoverRadius: 12, borderWidth: 3, hoverBorderWidth: 3 };
  return dots(label, series, data, { shape: "tick", pointStyle: "line", rotation: 90, ...size });
}

/** An axis of amounts, with its zero drawn more firmly than the other lines. */
export function valueAxis({ suffix = "", maxTicksLimit = 7, ...options } = {}) {
  const grid = { color: ({ tick }) => colour(tick?.value === 0 ? "edge" : "rule")(), drawTicks: false };
  const callback = (value) => forReader(COMPACT.format(value)).replace("-", "−") + suffix;
  const ticks = { callback, maxTicksLimit, maxRotation: 0, padding: 8 };
  return { type: "linear", beginAtZero: true, border: { display: false }, grid, ticks, ...options };
}

export const periodAxis = (options) => ({
  type: "category",
  offset: true,
  border: { display: false },
  grid: { display: false },
  ticks: { maxRotation: 0, autoSkipPadding: 4 },
  ...options,
});

/** Months from now, up to the last. */
export const monthAxis = (last) =>
  periodAxis({
    type: "linear",
    offset: false,
    max: last,
    ticks: { stepSize: last > 48 ? 12 : last > 12 ? 6 : 1, maxRotation: 0 },
    title: { display: true, text: "Month" },
  });

/** An axis of names, each cut to fit its share of the chart. A label may be a name and a second line. */
function nameAxis() {
  function callback(index) {
    const labels = this.getLabels().map((label) => [label].flat());
    const names = distinctlyCut(column(labels, 0), Math.floor(this.chart.width / PIXELS_FOR_A_LETTER));
    return labels[index].with(0, names[index]);
  }
  return periodAxis({ ticks: { autoSkip: false, color: colour("ink"), callback } });
}

function tooltip(callbacks) {
  const colours = { backgroundColor: colour("ink"), titleColor: colour("paper"), bodyColor: colour("paper") };
  return { ...colours, displayColors: false, padding: 8, callbacks };
}

/** The options of a plot with time along the bottom. `tips` are the tooltip's callbacks. */
export const overTime = (x, y, tips) => ({
  interaction: { mode: x.type === "linear" ? "nearest" : "index", axis: "x", intersect: false },
  layout: { padding: { top: 26 } }, // for a point's label
  scales: { x, y },
  plugins: { tooltip: tooltip(tips) },
});

/** The options of a plot with a row for each name. */
export const byName = (x, tips) => ({
  indexAxis: "y",
  interaction: { mode: "index", axis: "y", intersect: false },
  scales: { x, y: nameAxis() },
  plugins: { tooltip: tooltip(tips) },
});

/** A tooltip that gives each series' value as `written` writes it. */
export const values = (written) => ({ label: ({ dataset, raw }) => `${dataset.label}: ${written(raw)}` });
