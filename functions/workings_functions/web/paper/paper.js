// Printing. The result is laid out again on at most three sheets, of which the first can stand alone.

import { h } from "../common/dom.js";
import { assumptions, workings } from "../result/explanation.js";
import { leftoversView } from "../result/leftovers.js";
import { partsOf } from "../result/parts.js";
import { checksLine } from "../result/reading.js";
import { resultLabel } from "../result/status.js";
import { assumedView, caveatsView, doubtsView } from "../result/warnings.js";
import { fitted, holdsAll, inked } from "./fitting.js";

const MOST_SHEETS = 3;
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
  const { summary, checked, evidence, closing } = blocksOf(state);
  const newSheet = () => paper.appendChild(h("div.sheet", h("div.result"), h("p.folio"))).firstChild;
  const sheets = Array.from({ length: MOST_SHEETS }, newSheet);
  const [first, last] = [sheets[0], sheets.at(-1)];

  // The summary's lists are shortened together. What still does not fit goes over, but the checks stay.
  first.append(...summary, checked);
  while (!fitted(first, first) && summary.length > 2) {
    evidence.unshift(summary.pop());
    evidence[0].remove();
  }

  // The inputs and notes come last, but get their room first: no figure goes out without its assumptions.
  last.append(...closing);
  fitted(last, last);
  const leftOut = spread(evidence, sheets, closing[0]);
  if (last.firstChild === closing[0]) {
    const before = sheets.findLast((sheet) => sheet !== last && sheet.hasChildNodes());
    before.append(...closing);
    if (!holdsAll(before)) last.append(...closing);
  }
  const titles = leftOut.flatMap((block) => block.querySelector("h2")?.textContent ?? []);
  addFolios(paper, state.calculator.title, titles);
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

function blocksOf(state) {
  const { outcome, calculator } = state;
  const { result } = outcome;
  const { conclusion, headline, chart, causes, chapters, notes, isBare } = partsOf(state);
  const dated = h("p.help", `${resultLabel(state)} · ${TODAY.format(new Date())}`);
  const whole = { mostOpen: Infinity };
  const summary = [
    h("div.letterhead", h("h1", calculator.title), dated),
    conclusion,
    state.isAnswered && leftoversView(state),
    headline,
    doubtsView(state, whole),
    chart,
    causes,
  ];
  const checked = outcome.inputs.files ? h("p.checked", `Checks: ${checksLine(result.checks)}.`) : "";
  const evidence = [
    assumedView(state, whole),
    caveatsView(state, whole),
    chapters.map(({ build }) => build()),
    isBare && h("section", h("h2", "Workings"), workings(result, calculator.output_schema)),
  ];
  const closing = [assumptions(outcome, calculator.input_schema), notes];
  const prepared = (blocks) => blocks.flat(Infinity).filter(Boolean).flatMap(inked);
  return { summary: prepared(summary), checked, evidence: prepared(evidence), closing: prepared(closing) };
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
