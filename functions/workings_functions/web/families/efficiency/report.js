// A report's periods: one of them in large figures, all of them in a table, and their returns taken apart.

import { h, select } from "../../common/dom.js";
import { choiceLabel, figure } from "../../common/format.js";
import { entryOf, itemOf, partOf } from "../../common/schema.js";
import { listIn } from "../../result/figures.js";
import { listTable } from "../../result/lists.js";
import { table } from "../../result/table.js";
import { tiles } from "../../result/tiles.js";
import { ageingButton, bridgeButton, onward, releaseButton } from "./onward.js";

const CYCLE = [
  "cash_conversion_cycle",
  "days_sales_outstanding",
  "days_inventory_outstanding",
  "days_payables_outstanding",
];
const AMOUNTS = {
  revenue: "Revenue",
  net_income: "Net income",
  cash: "Cash",
  receivables: "Receivables",
  inventory: "Inventory",
  payables: "Payables",
};
const PERIODS_OF_AMOUNTS = 3;
const PERCENT = { type: "number", "x-unit": "percent" };

const isReport = (result) => result.periods && "explained" in result;
const isYearly = ({ frequency }) => frequency === "annual";
const chosenAt = ({ periods, explained }) => periods.findLastIndex(({ label }) => label === explained);

/** The period is also the one whose workings are shown, and from which a cash release starts. */
export const chosenPeriod = {
  fits: isReport,
  place: "top",
  replaces: ["company", "frequency", "explained"],
  view(state, context) {
    const { result } = state.outcome;
    const period = result.periods[chosenAt(result)];
    const labels = result.periods.map(({ label }) => [label, label]).toReversed();
    const onchange = ({ target }) => state.explain(target.value);
    const chooser = h("label", "Period", select(labels, period.label, { onchange, "data-key": "period" }));
    const whose = h("span.help", [result.company, choiceLabel(result.frequency)].filter(Boolean).join(" · "));
    const figures = cycleOf(period, itemOf(listIn(state, "periods").schema), isYearly(result));
    return [h("div.buttons.onward", chooser, whose), figures.length > 0 && tiles(figures, context)];
  },
};

/** The amounts behind the chosen period's ratios and those just before it, and the ways on from them. */
export const amounts = {
  fits: isReport,
  place: "causes",
  view(state) {
    const { result } = state.outcome;
    const periods = result.periods.slice(0, chosenAt(result) + 1).slice(-PERIODS_OF_AMOUNTS);
    const period = periods.at(-1);
    const schema = partOf(entryOf(partOf(itemOf(listIn(state, "periods").schema), "figures")), "value");
    const figures = Object.entries(AMOUNTS)
      .filter(([name]) => periods.some(({ figures }) => figures[name]?.value))
      .map(([name, title]) => ({ path: [name, "value"], title, schema, values: periods.map(amountOf(name)) }));
    const items = periods.map(({ label, end, figures }) => ({ label, value: { end, ...figures } }));
    const title = "The money behind it";
    return [
      figures.length > 0 && h("section", h("h2", title), table(title, items, figures, { across: true })),
      onward(
        bridgeButton(state, period),
        period.figures.receivables && ageingButton(state),
        releaseButton(state, period),
      ),
    ];
  },
};

const amountOf = (name) => (period) => period.figures[name]?.value;

/** Shorter periods are set against the year before, since seasons repeat. */
function cycleOf(period, schema, isYearly) {
  const tile = (name) => {
    const own = partOf(partOf(schema, "ratios"), name);
    const [onYear, onPeriod] = [period.change_on_year[name], period.change[name]];
    const [change, since] =
      onYear === null && !isYearly ? [onPeriod, "the period before"] : [onYear ?? onPeriod, "a year before"];
    const moved = change ? `${change > 0 ? "Up" : "Down"} ${figure(Math.abs(change))} on` : "The same as";
    return {
      name,
      schema: own,
      title: own.title,
      value: period.ratios[name],
      remark: change !== null && `${moved} ${since}`,
    };
  };
  const countback = partOf(schema, "countback_dso");
  return [...CYCLE.map(tile), { schema: countback, title: countback.title, value: period.countback_dso }].filter(
    ({ name, value }) => value !== null && (value !== 0 || name !== "days_inventory_outstanding"),
  );
}

export const periodTables = {
  fits: isReport,
  place: "body",
  replaces: ["periods"],
  view(state, context) {
    const { result } = state.outcome;
    // For years, the change on the year is the change on the period before.
    const list = listIn(state, "periods", ["dupont", ...(isYearly(result) ? ["change_on_year", "countback_dso"] : [])]);
    return [listTable({ ...list, openGroup: "change_on_year" }, context, true), duPont(state)];
  },
};

function duPont(state) {
  const periods = state.outcome.result.periods.filter(({ dupont }) =>
    Object.values(dupont ?? {}).some(Number.isFinite),
  );
  if (!periods.length) return null;
  const schema = itemOf(listIn(state, "periods").schema);
  const percent = (fraction) => fraction && Number((100 * fraction).toPrecision(12));
  const items = periods.map(({ label, end, dupont, ratios, missing, also_missing }) => ({
    label,
    value: {
      end,
      net_margin: percent(dupont.net_margin),
      asset_turnover: ratios.asset_turnover,
      return_on_assets: percent(dupont.return_on_assets),
      equity_multiplier: dupont.equity_multiplier,
      return_on_equity: percent(dupont.return_on_equity),
    },
    reasonFor: ([name]) => also_missing?.[`dupont.${name}`] ?? also_missing?.[name] ?? missing[name],
  }));
  const row = (sign, name, group, shownAs) => {
    const own = partOf(partOf(schema, group), name);
    return {
      path: [name],
      title: sign + own.title,
      schema: shownAs ?? own,
      values: items.map(({ value }) => value[name]),
    };
  };
  const figures = [
    row("", "net_margin", "dupont", PERCENT),
    row("× ", "asset_turnover", "ratios"),
    row("= ", "return_on_assets", "dupont", PERCENT),
    row("× ", "equity_multiplier", "dupont"),
    row("= ", "return_on_equity", "dupont", PERCENT),
  ];
  const help =
    "Whether the return comes from margin, from the use of assets or from debt. Each is for its period, not annualised.";
  return h("section.broad", h("h2", "DuPont"), h("p.help", help), table("DuPont", items, figures, { across: true }));
}
