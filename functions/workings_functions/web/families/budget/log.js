// What an agent's log measured: beside each verdict, and in the form.

import { button, h, setOpen } from "../../common/dom.js";
import { itemOf, partOf } from "../../common/schema.js";
import { numberControl } from "../../form/inputs.js";
import { figuresOf, listIn } from "../../result/figures.js";
import { table } from "../../result/table.js";
import { edited } from "../../state/draft.js";

const TOTALS = ["daily_net_total", "daily_net_cash", "daily_net_time_value"];
const filledFrom = new WeakSet(); // outcomes, so that an undo is not filled in again

const loggedIn = (result, list) =>
  (result?.[list] ?? []).flatMap((action, index) => (action.measured ? { ...action, path: [list, index] } : []));
const logged = (result) => [...loggedIn(result, "actions"), ...loggedIn(result, "unjudged")];

export const measured = {
  fits: (result) => "unjudged" in result,
  place: "lead",
  replaces: ({ actions }) => ["unjudged", ...(actions.length ? [] : TOTALS)],
  view(state, { missing }) {
    const { outcome } = state;
    const items = logged(outcome.result).map(({ name, verdict, measured, path }) => ({
      label: name,
      value: { verdict: verdict ?? null, ...measured },
      reasonFor: ([field]) => missing[[...path, "measured", field].join(".")] ?? "Not yet judged.",
    }));
    const action = itemOf(listIn(state, "actions").schema);
    const properties = { verdict: partOf(action, "verdict"), ...partOf(action, "measured").properties };
    const figures = figuresOf({ properties }, items.map(({ value }) => value));
    const isNew = state.isAnswered && outcome.result.unjudged.length > 0;
    if (isNew && !state.inputs.actions?.length && !filledFrom.has(outcome)) queueMicrotask(() => fill(state));
    const adder = isNew && state.inputs.actions?.length > 0 && button("Add the others to the form", () => fill(state));
    return h(
      "section",
      h("h2", "What the log shows"),
      table("What the log shows", items, figures, { corner: "Action" }),
      adder && h("div.buttons.onward", adder),
    );
  },
};

/** Only the names go in. The figures stay the log's own, so that they follow a newer log. */
function fill(state) {
  filledFrom.add(state.outcome);
  const present = state.inputs.actions ?? [];
  const others = state.outcome.result.unjudged.filter(({ name }) => !present.some((one) => one.name === name));
  const actions = [...present, ...others.map(({ name }) => ({ name }))];
  state.change("Added the log’s actions. Fill in what it cannot know", edited(state.draft, ["actions"], actions));
  const folds = [...document.querySelectorAll(`details[data-key^="row "][data-key$='["actions"]']`)];
  for (const fold of folds.slice(present.length)) setOpen(fold, true);
}

function fromLog({ state, path: [list, index, name] }) {
  const own = list === "actions" && state.inputs.files && state.inputs.actions?.[index]?.name;
  return logged(state.outcome?.result).find((action) => action.name === own)?.measured[name] ?? undefined;
}

/** A field that the log measured shows that figure until another is typed. */
export const measuredControl = {
  fits: (field) => fromLog(field) !== undefined,
  isAlwaysShown: true,
  view(field) {
    const schema = { ...field.schema, default: fromLog(field), description: "From the log, unless you type another." };
    return numberControl(Object.assign(field, { schema }));
  },
};
