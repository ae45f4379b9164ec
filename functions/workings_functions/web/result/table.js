// A table of figures. A blank is a dash, with a numbered reason under the table.

import { h, newId, sentences } from "../common/dom.js";
import { at } from "./figures.js";
import { figure, placesOf, suffixOf } from "../common/format.js";
import { isNumber, itemOf } from "../common/schema.js";

const MOST_REASONS_OPEN = 5;
const LONGEST_UNBROKEN = 12;

/** Items are `{ value, label, reasonFor(path) }`. `across` gives each a column; otherwise each is a row. */
export function table(title, items, figures, { across, corner, headed = true }) {
  const reasons = new Map();
  const cells = figures.map((one) => {
    const places = sharedPlaces(one, figures);
    return items.map((item) => cell(item, one, places, reasons));
  });
  const itemRow = (item, index) => [
    h("th", { scope: "row" }, sentences(item.label)),
    cells.map((column) => column[index]),
  ];
  const figureRow = (one, index) => [heading(one, "row"), cells[index]];
  const rows = (across ? figures.map(figureRow) : items.map(itemRow)).map((row) => h("tr", row));
  const columns = across
    ? items.map((item) => h("th.numeric", { scope: "col" }, item.label))
    : figures.map((one) => heading(one, "col"));
  const head = h("tr", h("th", { scope: "col" }, across ? h("span.unseen", "Figure") : corner), columns);
  const element = h("table", { class: across && "across" }, headed && h("thead", head), h("tbody", rows));
  const startsAtEnd = across && items.every((item) => /\d{4}/.test(item.label)); // the latest period matters most
  return [scrolling(title, element, startsAtEnd), footnotes(reasons)];
}

/** A table wider than the page scrolls by itself, from the keyboard too. */
function scrolling(title, element, startsAtEnd) {
  const onscroll = () => scroller.classList.toggle("moved", scroller.scrollLeft > 0);
  const scroller = h("div.scrolling", { role: "group", "aria-label": title, tabindex: 0, onscroll }, element);
  if (startsAtEnd) requestAnimationFrame(() => scroller.scrollTo(scroller.scrollWidth, 0));
  return scroller;
}

function footnotes(reasons) {
  const entries = [...reasons].map(([reason, { id }]) => h("li", { id }, reason));
  const list = h("ol.reasons", entries);
  if (reasons.size <= MOST_REASONS_OPEN) return reasons.size > 0 && list;
  return h("details.fold", h("summary", "Why some figures are blank"), list);
}

/** Figures of one unit have the same decimal places throughout a table. */
function sharedPlaces(one, figures) {
  const unit = ({ schema }) => schema.type === "number" && schema["x-unit"]?.split("/")[0];
  const peers = figures.filter((other) => other === one || (unit(one) && unit(other) === unit(one)));
  const values = peers.flatMap((peer) => peer.values);
  return placesOf(values, one.schema);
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
    { class: kind, title: reason, "aria-describedby": note?.id },
    figure(value, one.schema, places),
    note && h("sup", note.number),
    one.source && h("span.source", at(item.value, one.source)),
  );
}
