// A result on the screen: the conclusion, its doubts, one chart and its causes. The evidence is folded under them.

import { disclosure, h } from "../common/dom.js";
import { assumptions, workings } from "./explanation.js";
import { partsOf } from "./parts.js";
import { checksLine, checksView, readingView } from "./reading.js";
import { assumedView, caveatsView, doubtsView } from "./warnings.js";

export function resultView(state) {
  const { conclusion, headline, chart, causes, chapters, notes, isBare } = partsOf(state);
  const { outcome, calculator } = state;
  const { result } = outcome;
  const fold = (title, build, options) => {
    const element = disclosure(title, build, options);
    element.classList.add("chapter");
    return element;
  };
  const files = () => [checksView(result.checks), readingView(state)];
  return [
    conclusion,
    headline,
    doubtsView(state),
    chart,
    causes,
    assumedView(state),
    caveatsView(state),
    h(
      "div.evidence",
      chapters.map(({ title, build }) => fold(title, build, { open: isBare })),
      outcome.inputs.files && fold(["Checks", h("span.help", checksLine(result.checks))], files, { key: "checks" }),
      result.workings.length > 0 &&
        fold("Workings", () => workings(result, calculator.output_schema), { open: isBare }),
      fold("Inputs and notes", () => [assumptions(outcome, calculator.input_schema), notes]),
    ),
  ];
}
