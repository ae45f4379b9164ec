// The fixes that come with a warning or an error, as buttons.

import { button, h } from "../common/dom.js";
import { moveNewFiles } from "../state/files.js";
import { openWithFiles } from "../state/workspace.js";

/** Leads to the calculator that reads a file which this one left out or refused. Refused files do not stay here. */
export function elsewhereButton(state, name, attributes) {
  const other = state.calculator.catalog.find((one) => one.name === name);
  const go = () => (state.outcome.problem ? moveNewFiles(state, other) : openWithFiles(name, state));
  return other && state.inputs.files && button(`Open in ${other.title}`, go, attributes);
}

/** Of more fixes than `mostShown`, the first is shown and the others are folded away. */
export function fixButtons(state, { fixes = [], calculator }, mostShown = Infinity) {
  const offer = (fix) =>
    button([fix.label, fix.suggested && [" ", h("span.badge", "Suggested")]], () => state.applyFix(fix), {
      class: fix.suggested && "suggested",
    });
  const buttons = [...fixes.map(offer), elsewhereButton(state, calculator)].filter(Boolean);
  const others = buttons.length > mostShown && h("details", h("summary", "Other choices"), buttons.splice(1));
  return buttons.length > 0 && h("div.buttons.fixes", buttons, others);
}

/** What the latest change applied, if it was a fix. */
export function appliedView(state) {
  if (!state.applied) return null;
  const undo = button("Undo", () => state.undo(), {
    class: "quiet",
    "aria-label": "Undo what was applied",
    "data-key": "undo",
  });
  return h("section.aside.applied", h("h2", "Applied"), h("p", state.applied), undo);
}
