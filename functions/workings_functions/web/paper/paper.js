// Printing. The result is laid out again on at most three sheets, of which the first can stand alone.

import { fill, h } from "../common/dom.js";
import { assumptions, workings } from "../result/explanation.js";
import { leftoversView } from "../result/leftovers.js";
import { partsOf } from "../result/parts.js";
import { checksLine } from "../result/reading.js";
import { resultLabel } from "../result/status.js";
import { assumedView, caveatsView, doubtsView } from "../result/warnings.js";
import { fitted, holdsAll, inked } from "./fitting.js";

const MOST_SHEETS = 3;
const FEWEST_BLOCKS = 2; // the letterhead and the conclusion
const UNFOLDED = { mostOpen: Infinity };
const TODAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });

/** `shownState()` gives the calculator on show. A page with no result is printed as it is. */
export function watchPrinting(shownState) {
  const clear = () => {
    document.querySelector(".paper")?.remove();
    document.documentElement.classList.remove("printing");
  };
  addEventListener("afterprint", clear);
  addEventListener("beforeprint", () => {
    clear();
    if (!shownState()?.outcome?.result) return;
    document.documentElement.classList.add("printing"); // so that charts are drawn in the light colours
    layOut(shownState(), document.body.appendChild(h("div.paper", { "aria-hidden": "true" })));
  });
}

function layOut(state, paper) {
  const newSheet = () => paper.appendChild(h("div.sheet", h("div.result"), h("p.folio"))).firstChild;
  const sheets = Array.from({ length: MOST_SHEETS }, newSheet);
  const last = sheets.at(-1);
  const overflow = fillFirst(state, sheets[0]);
  const { evidence, closing } = detailsOf(state);

  // The inputs and notes come last, but get their room first: no figure goes out without its assumptions.
  last.append(...closing);
  fitted(last, last);
  const leftOut = spread([...overflow, ...evidence], sheets, closing[0]);
  if (last.firstChild === closing[0]) {
    const before = sheets.findLast((sheet) => sheet !== last && sheet.hasChildNodes());
    before.append(...closing);
    if (!holdsAll(before)) last.append(...closing);
  }
  const titles = leftOut.flatMap((block) => block.querySelector("h2")?.textContent ?? []);
  addFolios(paper, state.calculator.title, titles);
}

/**
 * Puts the summary and the checks on the sheet, and returns the blocks that must go over. To keep them, it first makes
 * the chart lower, and then shortens the lists. Each try starts afresh, since shortening cannot be undone.
 */
function fillFirst(state, sheet) {
  const { inputs, result } = state.outcome;
  const checked = inputs.files && h("p.checked", `Checks: ${checksLine(result.checks)}.`);
  if (fitted(fill(sheet, summaryOf(state), checked), sheet, { mayShorten: false })) return [];
  sheet.classList.add("tight");
  for (let over = 0; ; over++) {
    const summary = summaryOf(state);
    const overflow = summary.splice(summary.length - over);
    if (!fitted(fill(sheet, summary, checked), sheet) && summary.length > FEWEST_BLOCKS) continue;
    const allDoubts = sheet.querySelector(".doubts .cut") && doubtsView(state, UNFOLDED);
    return [...prepared(allDoubts), ...overflow];
  }
}

/**
 * Puts the blocks on the sheets, before `end`, and returns those that found no room. Each goes whole on the next sheet
 * that holds it, or else in an earlier gap, or else shortened in the largest gap.
 */
function spread(blocks, sheets, end) {
  let reached = 0;
  return blocks.filter((block) => {
    const put = (sheet) => sheet.insertBefore(block, sheet.contains(end) ? end : null);
    const [roomiest] = sheets.toSorted((one, other) => roomOn(other) - roomOn(one));
    const inTurn = [...sheets.slice(reached), ...sheets.slice(0, reached)];
    const whole = inTurn.find((sheet) => fitted(put(sheet), sheet, { mayShorten: false }));
    reached = Math.max(reached, sheets.indexOf(whole));
    if (whole || fitted(put(roomiest), roomiest)) return false;
    block.remove();
    return true;
  });
}

function roomOn(sheet) {
  const { top, bottom } = sheet.getBoundingClientRect();
  return bottom - (sheet.lastElementChild?.getBoundingClientRect().bottom ?? top);
}

const prepared = (...blocks) => blocks.flat(Infinity).filter(Boolean).flatMap(inked);

function summaryOf(state) {
  const { conclusion, headline, chart, causes } = partsOf(state);
  const dated = h("p.help", `${resultLabel(state)} · ${TODAY.format(new Date())}`);
  const letterhead = h("div.letterhead", h("h1", state.calculator.title), dated);
  const leftovers = state.isAnswered && leftoversView(state);
  return prepared(letterhead, conclusion, leftovers, headline, doubtsView(state, UNFOLDED), chart, causes);
}

function detailsOf(state) {
  const { outcome, calculator } = state;
  const { chapters, notes, isBare } = partsOf(state);
  const tables = chapters.map(({ build }) => build());
  const steps = isBare && h("section", h("h2", "Workings"), workings(outcome.result, calculator.output_schema));
  return {
    evidence: prepared(assumedView(state, UNFOLDED), caveatsView(state, UNFOLDED), tables, steps),
    closing: prepared(assumptions(outcome, calculator.input_schema), notes),
  };
}

function addFolios(paper, title, leftOut) {
  for (const sheet of [...paper.children]) if (!sheet.firstChild.hasChildNodes()) sheet.remove();
  const folios = [...paper.querySelectorAll(".folio")];
  const omitted = leftOut.length ? `Left out for room: ${leftOut.join(", ")}. ` : "";
  for (const [index, folio] of folios.entries()) {
    const isLast = index === folios.length - 1;
    const remark = isLast ? `${omitted}The workbook has every table and step.` : "";
    folio.append(h("span", remark), h("span", `Workings · ${title} · ${index + 1} of ${folios.length}`));
  }
}
