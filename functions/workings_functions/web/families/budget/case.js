// From a first estimate to the full case, and what moves that most.

import { button, h } from "../../common/dom.js";
import { listIn } from "../../result/figures.js";
import { listTable } from "../../result/lists.js";
import { withoutExample } from "../../state/draft.js";
import { openWith, stateOf } from "../../state/workspace.js";

const MOST_CAUSES = 4;

export const toBusinessCase = {
  fits: (_, calculator) => calculator.name === "automation-budget",
  place: "lead",
  view(state) {
    // What only a case has, such as its ramp-up and its cash savings, stays as it was typed there.
    const open = async () => {
      const own = withoutExample((await stateOf("business-case")).draft).inputs;
      const label = `Brought over from ${state.calculator.title}`;
      await openWith("business-case", { ...own, ...state.inputs }, label, state.draft.example);
    };
    return h("div.buttons.onward", button("Make a business case from these inputs", open));
  },
};

export const largestSwings = {
  fits: (result) => result.sensitivity?.[0].npv_swing > 0,
  place: "causes",
  view(state, context) {
    const list = listIn(state, "sensitivity", ["npv_swing", "payback_months_at_low", "payback_months_at_high"]);
    const schema = { ...list.schema, description: "The NPV with the value of time, as one assumption moves." };
    const value = list.value.filter(({ npv_swing }) => npv_swing > 0).slice(0, MOST_CAUSES);
    return listTable({ ...list, title: "What it rests on", schema, value }, context, true);
  },
};
