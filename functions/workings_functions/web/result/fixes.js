// The fixes that come with a warning or an error, as buttons.

import { button, h } from "../common/dom.js";
import { openWithFiles } from "../state/workspace.js";

/** Takes the files to the calculator that a refusal or a warning names as the one that reads them. */
export function elsewhereButton(state, name, attributes) {
  const other = state.calculator.catalog.find((one) => one.name === name);
  return other && button(`Open in ${other.title}`, () => openWithFiles(name, state), attributes);
}

export function fixButtons(state, { fixes = [], calculator }) {
  const offer = (fix) =>
    button([fix.label, fix.suggested && [" ", h("span.badge", "Suggested")]], () => state.applyFix(fix), {
      class: fix.suggested && "suggested",
    });
  const buttons = [...fixes.map(offer), elsewhereButton(state, calculator)].filter(Boolean);
  return buttons.length > 0 && h("div.buttons.fixes", buttons);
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
