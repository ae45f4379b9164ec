// The months of a savings rate. Choosing one shows its lines, each of which can be corrected.

import { incomeAndSpending } from "../../charts/savings.js";
import { button, h, keyed } from "../../common/dom.js";
import { counted, month } from "../../common/format.js";
import { listIn } from "../../result/figures.js";
import { listTable } from "../../result/lists.js";
import { choiceList, treatmentChoice } from "./choices.js";
import { withLine } from "./corrections.js";

const MOST_OPEN = 100;
const DAYS = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

export function monthsView(state, context) {
  const { result } = state.outcome;
  const shown = result.lines && result.inputs.explain;
  const open = async (chosen) => {
    if (!(await state.explain(chosen))) return;
    const place = keyed(document, chosen ? "lines" : `month ${shown}`);
    place?.focus({ preventScroll: true });
    place?.scrollIntoView({ block: chosen ? "start" : "center" });
  };
  const opener = (row) =>
    button(month(row.month), () => open(row.month === shown ? undefined : row.month), {
      class: "link",
      "aria-expanded": String(row.month === shown),
      "data-key": `month ${row.month}`,
    });
  const months = listIn(state, "months");
  const schema = { ...months.schema, description: "Choose a month to see its lines, and to correct any of them." };
  return [
    incomeAndSpending(result, open),
    listTable({ ...months, schema, headingOf: opener }, context, true),
    shown && linesView(state, shown, open),
  ];
}

function linesView(state, shown, open) {
  const { lines, months } = state.outcome.result;
  const row = (line, index) => {
    const [name, day] = [line.payee ?? line.memo ?? "No payee", DAYS.format(new Date(line.date))];
    const source = [line.file !== line.account && line.file, line.row && `row ${line.row}`].filter(Boolean).join(" ");
    const other = line.transfer_account && `${line.amount < 0 ? "to" : "from"} ${line.transfer_account}`;
    const rulesWith = (decision) => withLine(state, line, decision);
    return {
      name,
      facts: [day, line.category, other, line.payee && line.memo, line.account, source],
      controls: treatmentChoice(state, line, `${name} on ${day}`, rulesWith, { "data-key": `line ${index}` }),
    };
  };
  const at = months.findIndex((one) => one.month === shown);
  const step = (label, to) => to && button(label, () => open(to.month), { class: "quiet" });
  const steps = [step("Month before", months[at - 1]), step("Month after", months[at + 1])];
  return h(
    "section.lines",
    h("h2", { tabindex: -1, "data-key": "lines" }, `${counted(lines.length, "line")} in ${month(shown)}`),
    h("p.help", "A choice here is for that line, and any just like it on the same day."),
    h(
      "div.buttons",
      steps,
      button("Close", () => open(undefined), { class: "quiet" }),
    ),
    choiceList(`lines ${shown}`, lines, MOST_OPEN, row),
  );
}
