// Printing. The result is laid out again on at most three sheets, of which the first can stand alone.

import { h } from "../common/dom.js";
import { assumptions, workings } from "../result/explanation.js";
import { leftoversView } from "../result/leftovers.js";
import { partsOf } from "../result/parts.js";
import { checksLine } from "../result/reading.js";
import { resultLabel } from "../result/status.js";
import { assumedView, caveatsView, doubtsView } from "../result/warnings.js";
import { fitted, inked } from "./fitting.js";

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
  const { summary, checked, rest } = blocksOf(state);
  const newSheet = () => paper.appendChild(h("div.sheet", h("div.result"), h("p.folio"))).firstChild;
  let sheet = newSheet();

  // The summary's lists are shortened together. What still does not fit goes over, but the checks stay.
  sheet.append(...summary, checked);
  while (!fitted(sheet, sheet) && summary.length > 2) {
    rest.unshift(summary.pop());
    rest[0].remove();
  }

  const leftOut = [];
  for (const block of rest) {
    if (fitted(sheet.appendChild(block), sheet, { mayShorten: paper.children.length === MOST_SHEETS })) continue;
    if (paper.children.length < MOST_SHEETS) {
      sheet = newSheet();
      if (fitted(sheet.appendChild(block), sheet)) continue;
    }
    block.remove();
    leftOut.push(block.querySelector("h2")?.textContent);
  }
  addFolios(paper, state.calculator.title, leftOut.filter(Boolean));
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
  const rest = [
    assumedView(state, whole),
    caveatsView(state, whole),
    assumptions(outcome, calculator.input_schema),
    notes,
    chapters.map(({ build }) => build()),
    isBare && h("section", h("h2", "Workings"), workings(result, calculator.output_schema)),
  ];
  const prepared = (blocks) => blocks.flat(Infinity).filter(Boolean).flatMap(inked);
  return { summary: prepared(summary), checked, rest: prepared(rest) };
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
