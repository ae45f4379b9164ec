// An ageing: what is open, who has most of it, and whom to chase or pay this week.

import { expectedPayments } from "../../charts/efficiency.js";
import { disclosure, h, listOf } from "../../common/dom.js";
import { counted, figure } from "../../common/format.js";
import { fieldsIn, listIn } from "../../result/figures.js";
import { listTable } from "../../result/lists.js";
import { tiles } from "../../result/tiles.js";

const HEADLINE = ["total", "overdue", "days_outstanding"];
const OTHERS = [
  "current",
  "best_possible_days",
  "days_delinquent",
  "collection_effectiveness_percent",
  "average_days_to_pay",
  "expected_later",
];
const MOST_SHOWN = 5;

const isAgeing = (result) => result.buckets && result.parties;
const money = (amount) => figure(amount, { "x-unit": "money" });

export const ageingFigures = {
  fits: isAgeing,
  place: "top",
  replaces: ["side", "as_of", "chase", ...HEADLINE, ...OTHERS],
  view(state, context) {
    const known = fieldsIn(state, HEADLINE).filter(({ value }) => value !== null);
    return tiles(known, context);
  },
};

export const ageingCauses = {
  fits: isAgeing,
  place: "causes",
  view(state, context) {
    const { parties, chase, side } = state.outcome.result;
    const [who, act] = side === "payables" ? ["suppliers", "pay"] : ["customers", "chase"];
    const unknown = ["days", "average_days_late"].filter((name) => parties.every((party) => party[name] === null));
    const { schema } = listIn(state, "parties", unknown);
    const largest = { name: "parties", title: `Largest ${who}`, value: parties.slice(0, MOST_SHOWN) };
    const cards = (some) =>
      listOf("ul.cards", some, ({ party, overdue, reason }) => [
        h("p", h("strong", party), ` · ${money(overdue)} overdue`),
        h("p.help", reason),
      ]);
    const rest = chase.slice(MOST_SHOWN);
    const more = rest.length > 0 && disclosure(`Show ${counted(rest.length, "other")}`, () => cards(rest));
    return [
      chase.length > 0 && h("section", h("h2", `Whom to ${act} first`), cards(chase.slice(0, MOST_SHOWN)), more),
      listTable({ ...largest, schema: { ...schema, description: "" } }, context, true),
    ];
  },
};

export const weeksAhead = {
  fits: (result) => isAgeing(result) && result.weeks.length > 0,
  place: "body",
  title: "The next 13 weeks",
  view: (state) => expectedPayments(state.outcome.result),
};

export const otherMeasures = {
  fits: isAgeing,
  place: "body",
  view: (state, context) => h("section", h("h2", "Other measures"), tiles(fieldsIn(state, OTHERS), context)),
};
