// From a first estimate to the full case.

import { button, h } from "../../common/dom.js";
import { openWith } from "../../state/workspace.js";

export const toBusinessCase = {
  fits: (_, calculator) => calculator.name === "automation-budget",
  place: "body",
  view(state) {
    const open = () =>
      openWith("business-case", state.inputs, `Brought over from ${state.calculator.title}`, state.draft.example);
    return h("section", button("Make a business case from these inputs", open));
  },
};
