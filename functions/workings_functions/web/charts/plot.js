// Draws with Chart.js in the page's colours. The library is fetched when the first chart is shown.

import { fill, h } from "../common/dom.js";

const PAPER_PIXEL_RATIO = 3;
const NEW_COLOURS = [
  [matchMedia("(prefers-color-scheme: dark)"), "change"],
  [window, "afterprint"],
];

/** One of the stylesheet's colours. Chart.js calls it as it draws, so it follows light and dark. */
export const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/**
 * Each plot is `{ reading, rem, labels, datasets, options }`: what it shows in words, its height, then Chart.js's.
 * Plots that have a `title` too lie side by side. A series of zeros has no key, and alone makes no chart.
 */
export function chart(title, help, ...plots) {
  const drawn = plots.flatMap((plot) => plot.datasets).filter(({ data }) => data.flat().some(Boolean));
  if (!drawn.length) return null;
  const keys = [...new Map(drawn.filter(({ label }) => label).map((one) => [one.label, one])).values()];
  const titled = (plot) => h("div", h("h3", plot.title), plotElement(plot));
  const panels = plots[0].title ? h("div.abreast", plots.map(titled)) : plots.map(plotElement);
  const caption = h("figcaption", h("h2", title), h("p.help", help));
  return h("figure", caption, h("ul.legend", keys.map(legendKey)), panels);
}

function legendKey({ label, series, shape }) {
  const swatch = h("i");
  swatch.style.setProperty("--colour", `var(--${series})`);
  return h("li", { class: shape }, swatch, label);
}

function plotElement({ reading, rem, labels, datasets, options }) {
  const element = h("workings-plot", h("canvas", { role: "img", "aria-label": reading }));
  Object.assign(element, { data: { labels, datasets }, options });
  element.style.setProperty("--height", `${rem}rem`);
  return element;
}

/** Holds a drawn chart only while it is on the page. */
class Plot extends HTMLElement {
  #chart;

  connectedCallback() {
    for (const [target, event] of NEW_COLOURS) target.addEventListener(event, this.#draw);
    this.#draw();
  }

  disconnectedCallback() {
    for (const [target, event] of NEW_COLOURS) target.removeEventListener(event, this.#draw);
    this.#chart?.destroy();
  }

  #draw = async () => {
    try {
      // It sets globalThis.Chart. Once it has, nothing is awaited, so a chart is drawn in time to be printed.
      if (!globalThis.Chart) await import("../vendor/chart.js");
    } catch {
      return fill(this, h("p.help", "The chart could not be loaded. Its figures are in the tables below."));
    }
    if (!this.isConnected) return;
    const { Chart } = globalThis;
    Object.assign(Chart.defaults, { color: colour("muted")(), animation: false, maintainAspectRatio: false });
    const isOnPaper = this.closest(".paper");
    Object.assign(Chart.defaults.font, { family: getComputedStyle(this).fontFamily, size: isOnPaper ? 11 : 12 });
    Chart.defaults.plugins.legend.display = false;
    this.#chart?.destroy();
    // A copy, since Chart.js writes today's default colours into it.
    const options = { ...this.options, ...(isOnPaper && { devicePixelRatio: PAPER_PIXEL_RATIO }) };
    this.#chart = new Chart(this.querySelector("canvas"), { data: this.data, options, plugins: [POINT_LABELS] });
  };
}
customElements.define("workings-plot", Plot);

// Writes a dataset's `pointLabels` by its points: all of them if there is room, or else the latest.
const POINT_LABELS = {
  id: "pointLabels",
  afterDatasetsDraw(drawn) {
    const { ctx } = drawn;
    ctx.save();
    ctx.font = `600 12px ${globalThis.Chart.defaults.font.family}`;
    ctx.textBaseline = "middle";
    for (const index of drawn.data.datasets.keys()) {
      const labels = placedLabels(drawn, index);
      const isCrowded = labels.some(({ left, width }, at) => left + width > labels[at + 1]?.left);
      for (const { text, left, width, middle } of isCrowded ? labels.slice(-1) : labels) {
        ctx.fillStyle = colour("surface")();
        ctx.beginPath();
        ctx.roundRect(left, middle - 9, width, 17, 4);
        ctx.fill();
        ctx.fillStyle = colour("ink")();
        ctx.fillText(text, left + 4, middle);
      }
    }
    ctx.restore();
  },
};

/** A dataset's `labelAt` is the share of a label's width that lies left of its point, and its distance below. */
function placedLabels(drawn, index) {
  const { pointLabels = [], labelAt: [share, drop] = [0.5, -16] } = drawn.data.datasets[index];
  return pointLabels.flatMap((text, at) => {
    if (!text) return [];
    const { x, y } = drawn.getDatasetMeta(index).data[at];
    const width = drawn.ctx.measureText(text).width + 8;
    const left = Math.max(drawn.chartArea.left, Math.min(x - width * share, drawn.chartArea.right - width));
    return { text, left, width, middle: y + drop };
  });
}
