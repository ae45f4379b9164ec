// A table of figures. A blank is a dash, with a numbered reason under the table.

import { h, newId } from "../common/dom.js";
import { figure, isMoney, placesOf, suffixOf } from "../common/format.js";
import { at } from "../common/paths.js";
import { isNumber, itemOf } from "../common/schema.js";

const MOST_REASONS_OPEN = 5;
const MOST_COLUMNS_BESIDE_FORM = 4;
const MOST_ROOMY_COLUMNS = 10;
const MOST_PADDED_PLACES = 4;
const LONGEST_UNBROKEN = 12;

/** Whether a table with so many columns beside its labels needs the page's whole width. */
export const isBroad = (columns) => columns > MOST_COLUMNS_BESIDE_FORM;

/**
 * Items are `{ value, label, heading, isTotal, reasonFor(path), markFor(path) }`.
 * `across` gives each a column; otherwise each is a row.
 */
export function table(title, items, figures, { across, corner, headed = true }) {
  const reasons = new Map();
  const cells = figures.map((one) => {
    const places = sharedPlaces(one, figures);
    return items.map((item) => cell(item, one, places, reasons));
  });
  const itemRow = (item, index) => [
    h("th", { scope: "row", class: item.label.length <= LONGEST_UNBROKEN && "short" }, item.heading ?? item.label),
    cells.map((column) => column[index]),
  ];
  const figureRow = (one, index) => [heading(one, "row"), cells[index]];
  const rows = (across ? figures.map(figureRow) : items.map(itemRow)).map((row) => h("tr", row));
  const columns = across
    ? items.map((item) =>
        h(
          "th.numeric",
          { scope: "col", class: item.label.length <= LONGEST_UNBROKEN && "short" },
          item.heading ?? item.label,
        ),
      )
    : figures.map((one) => heading(one, "col"));
  const head = h("tr", h("th", { scope: "col" }, corner ?? h("span.unseen", "Figure")), columns);
  const element = h("table", { class: across && "across" }, headed && h("thead", head), h("tbody", rows));
  element.classList.toggle("dense", columns.length > MOST_ROOMY_COLUMNS);
  element.style.setProperty("--columns", columns.length);
  const startsAtEnd = across && items.every((item) => "end" in item.value); // the latest period matters most
  element.classList.toggle("by-period", Boolean(startsAtEnd));
  return [scrolling(title, element, startsAtEnd), footnotes(reasons)];
}

/** A table wider than the page scrolls by itself, from the keyboard too. One that fits keeps its headings in view. */
export function scrolling(title, element, startsAtEnd) {
  const onscroll = () => scroller.classList.toggle("moved", scroller.scrollLeft > 0);
  const scroller = h("div.scrolling", { role: "group", "aria-label": title, tabindex: 0, onscroll }, element);
  const observer = new ResizeObserver(() => {
    if (!scroller.clientWidth) return;
    const fits = element.offsetWidth <= scroller.clientWidth;
    scroller.classList.toggle("fits", fits);
    scroller.tabIndex = fits ? -1 : 0;
    if (startsAtEnd && !fits && !scroller.dataset.isPlaced) scroller.scrollTo(scroller.scrollWidth, 0);
    scroller.dataset.isPlaced = true;
  });
  observer.observe(scroller);
  return scroller;
}

function footnotes(reasons) {
  const entries = [...reasons].map(([reason, { id, number }]) => h("li", { id, value: number }, reason));
  const list = h("ol.reasons", entries);
  if (reasons.size <= MOST_REASONS_OPEN) return reasons.size > 0 && list;
  return h("details.fold.why-blank", h("summary", "Why some figures are blank"), list);
}

/**
 * A figure has the same places in each cell, and all money shows cents if any does. Nothing else is padded, since one
 * figure may be rounded to fewer places than its neighbour, and a zero would claim a digit that is not known.
 */
function sharedPlaces(one, figures) {
  const own = placesOf(one.values, one.schema);
  if (own > MOST_PADDED_PLACES) return undefined; // it is rounded to significant digits, so each cell has its own
  const hasCents = ({ schema, values }) => isMoney(schema) && placesOf(values) > 0;
  return isMoney(one.schema) && figures.some(hasCents) ? Math.max(own, 2) : own;
}

const isNumeric = ({ schema }) => isNumber(schema.type === "array" ? itemOf(schema) : schema);

function heading(one, scope) {
  const { title, schema } = one;
  const unit = suffixOf(schema);
  const isNews = unit && !title.toLowerCase().includes(unit) && `${title.toLowerCase()}s` !== unit;
  const attributes = { scope, class: scope === "col" && isNumeric(one) && "numeric", title: schema.description };
  return h("th", attributes, title, isNews ? [" ", h("span.unit", `(${unit})`)] : null);
}

function cell(item, one, places, reasons) {
  const value = at(item.value, one.path);
  const reason = value === null && item.reasonFor(one.path);
  if (reason && !reasons.has(reason)) reasons.set(reason, { id: newId(), number: reasons.size + 1 });
  const note = reasons.get(reason);
  const numeric = Array.isArray(value) ? "numeric range" : "numeric";
  const kind = isNumeric(one) ? numeric : String(value).length <= LONGEST_UNBROKEN && "short";
  return h(
    "td",
    {
      class: item.isTotal ? `${kind} total` : kind,
      title: reason,
      "aria-describedby": note?.id,
    },
    figure(value, one.schema, places),
    item.markFor?.(one.path),
    note && h("sup", note.number),
    one.source && h("span.source", sourceName(at(item.value, one.source))),
  );
}

/** A figure that was typed has its path in the request as its source. */
const sourceName = (source) => (/^[a-z_]+\.\d+\.[a-z_]+$/.test(source) ? "As typed" : source);
