// Why a savings rate is what it is: the payees that took most, and the way to all the spending.

import { button, h } from "../../common/dom.js";
import { listIn } from "../../result/figures.js";
import { listTable } from "../../result/lists.js";
import { openWithFiles } from "../../state/workspace.js";
import { treatmentOf } from "./corrections.js";

const MOST_SHOWN = 5;

const spentAt = ({ payees }) => payees.filter((one) => treatmentOf(one) === "spending" && one.total < 0);

export const largestPayees = {
  fits: (result) => "rate" in result && spentAt(result).length > 0,
  place: "causes",
  view(state, context) {
    const { schema } = listIn(state, "payees");
    const value = spentAt(state.outcome.result)
      .slice(0, MOST_SHOWN)
      .map(({ payee, count, total }) => ({ payee, count, total }));
    const list = { name: "payees", title: "Where most of it went", schema: { ...schema, description: "" }, value };
    const section = listTable(list, context, true);
    const open = () => openWithFiles("spending-trends", state);
    section.append(h("div.buttons.onward", button("See it by category, and what recurs", open)));
    return section;
  },
};
