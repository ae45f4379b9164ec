// Makes any part of a result fit a sheet, by leaving out rows and columns and saying so. Type is never shrunk.

import { h, setOpen } from "../common/dom.js";
import { counted } from "../common/format.js";

// Those that can be shortened. Where each row is another figure, the last is no less important than the first.
const LISTS = "table:not(.across) > tbody, ul:not(.legend), ol:not(.reasons)";
const CONTENT = "table, li, dd, canvas, .amount";
const MOST_ROWS = 40; // so that one table leaves room for others
const FEWEST_ROWS = 3;

/** Returns the block with its controls and closed folds taken out, or nothing if that leaves it empty. */
export function inked(block) {
  const holder = h("div", block);
  const all = (selector) => [...holder.querySelectorAll(selector)];
  for (const fold of all(".why-blank")) setOpen(fold, true);
  for (const choice of all("select")) choice.replaceWith(h("span.chosen", choice.selectedOptions[0]?.text));
  for (const link of all("button.link")) link.replaceWith(link.textContent);
  for (const offer of all(".onward")) if (offer.querySelector("button")) offer.remove();
  for (const control of all("button, input, details:not([open]), .fixes, .on-screen")) control.remove();
  for (const section of all("section")) if (!section.querySelector(CONTENT)) section.remove();
  for (const list of all(LISTS)) while (list.children.length > MOST_ROWS) dropRow(list);
  return [...holder.children].filter((element) => element.textContent.trim());
}

export const holdsAll = (sheet) => sheet.scrollHeight <= sheet.clientHeight;

/** Shortens the block's longest lists until the sheet holds it. Returns whether it does. */
export function fitted(block, sheet, { mayShorten = true } = {}) {
  for (const table of block.querySelectorAll("table")) narrow(table);
  const lists = [...block.querySelectorAll(LISTS)];
  const fits = () => {
    dropUnusedReasons(block);
    return holdsAll(sheet);
  };
  while (!fits()) {
    const long = lists.filter((list) => list.isConnected && list.children.length > FEWEST_ROWS);
    const [longest] = long.toSorted((one, other) => other.offsetHeight - one.offsetHeight);
    if (!longest || !mayShorten) return false;
    dropRow(longest);
  }
  return true;
}

/** A total stays. */
function dropRow(list) {
  const rows = [...list.children];
  (rows.findLast((row) => !row.querySelector(":scope > .total")) ?? rows.at(-1)).remove();
  noteCut(list.closest("table") ?? list, "row");
}

/** A table of periods keeps its latest columns, and any other its first. */
function narrow(table) {
  const keepsLatest = table.classList.contains("by-period");
  const isTooWide = () => table.offsetWidth > table.parentElement.clientWidth;
  if (isTooWide()) table.closest(".abreast")?.classList.replace("abreast", "stacked");
  while (isTooWide() && table.rows[0].cells.length > 2) {
    for (const row of table.rows) row.deleteCell(keepsLatest ? 1 : -1);
    noteCut(table, keepsLatest ? "earlier period" : "column");
  }
}

const cuts = new WeakMap();

function noteCut(element, noun) {
  if (!cuts.has(element)) cuts.set(element, { note: h("p.help.cut"), counts: {} });
  const { note, counts } = cuts.get(element);
  counts[noun] = (counts[noun] ?? 0) + 1;
  const parts = Object.entries(counts).map(([name, count]) => counted(count, name));
  note.textContent = `Not shown: ${parts.join(" and ")}.`;
  if (!note.parentNode) element.after(note);
}

function dropUnusedReasons(block) {
  for (const reason of block.querySelectorAll(".reasons li")) {
    if (!block.querySelector(`[aria-describedby="${reason.id}"]`)) reason.remove();
  }
}
