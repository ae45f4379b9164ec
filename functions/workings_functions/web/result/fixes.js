// The fixes that come with a warning or an error, as buttons.

import { button, h } from "../common/dom.js";

export function fixButtons(state, { fixes = [] }) {
  const offer = (fix) =>
    button([fix.label, fix.suggested && [" ", h("span.badge", "Suggested")]], () => state.applyFix(fix), {
      class: fix.suggested && "suggested",
    });
  return fixes.length > 0 && h("div.buttons.fixes", fixes.map(offer));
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
