// A cash bridge: the profit beside the cash, and under the waterfall what lies within its bars.

import { h } from "../../common/dom.js";
import { number } from "../../common/format.js";
import { fieldsIn } from "../../result/figures.js";
import { table } from "../../result/table.js";
import { tiles } from "../../result/tiles.js";
import { ageingButton, onward } from "./onward.js";

const HEADLINE = ["net_income", "change_in_cash", "closing_cash"];
const SPLIT = ["receivables_from_growth", "receivables_from_days"];
const AMOUNT = { path: ["amount"], title: "Effect on cash", schema: { type: "number", "x-unit": "money" } };

const isBridge = (result) => result.causes && result.steps;
const isKnown = ({ value }) => value !== null;

export const bridgeFigures = {
  fits: isBridge,
  place: "top",
  replaces: (result) => Object.keys(result).filter((name) => name !== "steps"),
  view(state, context) {
    const { runway_months } = state.outcome.result;
    const remark = runway_months > 0 && `${number(runway_months, 1)} months of runway`;
    const [earned, change, left] = fieldsIn(state, HEADLINE);
    return tiles([earned, change, { ...left, remark }], context);
  },
};

export const bridgeCauses = {
  fits: isBridge,
  place: "causes",
  view(state) {
    const { causes, other_rows } = state.outcome.result;
    const split = causes.receivables ? fieldsIn(state, SPLIT).filter(isKnown) : [];
    const items = [
      ...split.map(({ title, value }) => ({ label: title, value: { amount: value } })),
      ...other_rows.map((row) => ({ label: `${row.name}, in ${row.cause}`, value: row })),
    ];
    const figures = [{ ...AMOUNT, values: items.map(({ value }) => value.amount) }];
    const title = "Within the bars";
    return [
      items.length > 0 && h("section", h("h2", title), table(title, items, figures, {})),
      onward(causes.receivables < 0 && ageingButton(state)),
    ];
  },
};
