// What a comparison of options shows: the winners, the views side by side, the switch points and the years.

import { viewsOf } from "../../charts/options.js";
import { disclosure, h } from "../../common/dom.js";
import { at } from "../../common/paths.js";
import { itemOf, partOf, without } from "../../common/schema.js";
import { fieldsIn, figuresOf, listIn } from "../../result/figures.js";
import { listTable, listTables } from "../../result/lists.js";
import { table } from "../../result/table.js";
import { tiles } from "../../result/tiles.js";

const NO_OPTION = "Doing nothing";
const MOST_OPEN = 3;
const ONLY_IN = { economic: "time", cash: "replaces time" };
const IN_BRIEF = ["npv", "payback_months", "peak_outlay", "loss_chance_percent"];
const MONEY = { type: "number", "x-unit": "money" };

export const winners = {
  fits: (result) => result.best && result.options,
  place: "top",
  replaces: ["best"],
  view(state, context) {
    const [{ schema, value }] = fieldsIn(state, ["best"]);
    const tile = ({ name }) => {
      const own = partOf(schema, name);
      return { name, schema: own, title: `Best ${own.title.toLowerCase()}`, value: value[name] ?? NO_OPTION };
    };
    return tiles(viewsOf(state.outcome.result).map(tile), context);
  },
};

export const inBrief = {
  fits: winners.fits,
  place: "lead",
  view(state, context) {
    const list = listIn(state, "options");
    const brief = ({ name }) => viewTable(list, name, partOf(itemOf(list.schema), name), context, IN_BRIEF);
    return viewsOf(state.outcome.result).map(brief);
  },
};

export const comparison = {
  fits: winners.fits,
  place: "body",
  replaces: ["options", "switch_points"],
  view(state, context) {
    const { result } = state.outcome;
    const list = listIn(state, "options");
    const [schema, views] = [itemOf(list.schema), viewsOf(result)];
    const sides = views.map(({ name }) => viewTable(list, name, partOf(schema, name), context));
    const years = (option, index) => {
      const build = () => yearTable(option, views);
      return disclosure(option.name, build, { open: list.value.length <= MOST_OPEN, key: `years ${index}` });
    };
    const schedule = ({ name, schedule }, index) => {
      const own = { name: `options.${index}.schedule`, title: `Schedule: ${name}`, value: schedule };
      const build = () => listTables({ ...own, schema: partOf(schema, "schedule") }, context);
      return disclosure(name, build, { key: `schedule ${index}` });
    };
    const help = "Year 0 is now, and year 1 is months 1 to 12. Costs are negative.";
    return [
      h(list.value.length <= MOST_OPEN ? "div.abreast" : "div.stacked", sides),
      switchPoints(state, views, context),
      h("section.years", h("h2", "By year"), h("p.help", help), list.value.map(years)),
      h("section", h("h2", "By month"), list.value.map(schedule)),
    ];
  },
};

/** The rates at which the NPV is 0 are news only where there are several. `only` names a few figures. */
function viewTable({ value: options }, view, schema, { missing }, only) {
  const items = options.map((option, index) => ({
    value: option[view],
    label: option.name,
    reasonFor: (path) => missing[["options", index, view, ...path].join(".")],
  }));
  const values = items.map(({ value }) => value);
  const hasSeveralRates = values.some(({ irr_roots_percent }) => irr_roots_percent.length > 1);
  const all = figuresOf(without(schema, ["by_year", !hasSeveralRates && "irr_roots_percent"]), values);
  const figures = all.filter(({ path }) => only?.includes(path[0]) ?? true);
  if (only) return h("section", table(`${schema.title} in brief`, items, figures, { corner: schema.title }));
  const content = table(schema.title, items, figures, { across: true });
  return h("section", h("h2", schema.title), h("p.help", schema.description), content);
}

function switchPoints(state, views, context) {
  const list = listIn(state, "switch_points");
  const readable = (point) => ({
    ...point,
    amount: Number(point.amount >= 1 ? point.amount.toFixed(2) : point.amount.toPrecision(3)),
    winner_beyond: point.winner_beyond ?? NO_OPTION,
  });
  const value = list.value.filter(({ view }) => views.some(({ name }) => name === view)).map(readable);
  return value.length > 0 && listTable({ ...list, value }, context, true);
}

function yearTable(option, views) {
  const line = (value) => {
    const only = ONLY_IN[value.counts_in];
    return { value, label: value.line, heading: [value.line, only && [" ", h("span.unit", `(${only})`)]] };
  };
  const net = ({ name, title }) => {
    const { by_year, net_total, npv } = option[name];
    return {
      value: { by_year, total: net_total, present_value: npv },
      label: `Net ${title.toLowerCase()}`,
      isTotal: true,
    };
  };
  const items = [...option.years.map(line), ...views.map(net)];
  const figure = (path, title) => ({ path, title, schema: MONEY, values: items.map(({ value }) => at(value, path)) });
  const figures = [
    ...option.cash.by_year.map((_, year) => figure(["by_year", year], `Year ${year}`)),
    figure(["total"], "Total"),
    figure(["present_value"], "Present value"),
  ];
  return table(`Years of ${option.name}`, items, figures, { corner: "Line" });
}
