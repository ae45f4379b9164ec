// The months of a savings rate. Choosing one shows its lines, each of which can be corrected.

import { incomeAndSpending } from "../../charts/savings.js";
import { button, h, keyed, setOpen } from "../../common/dom.js";
import { counted, month } from "../../common/format.js";
import { listIn } from "../../result/figures.js";
import { listTable } from "../../result/lists.js";
import { choiceList, treatmentChoice } from "./choices.js";
import { withLine } from "./corrections.js";

export const REVIEW = "Payees and months, to check and correct";
const MOST_OPEN = 100;
const DAYS = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

const shownMonth = ({ outcome: { result } }) => result.lines && result.inputs.explain;

/** Shows a month's lines, or with no month closes them, and takes the reader there. */
async function openMonth(state, chosen) {
  const shown = shownMonth(state);
  if (!(await state.explain(chosen))) return;
  if (chosen) showInReview("lines");
  else showInReview(`month ${shown}`, "center");
}

/** Opens the fold of payees and months, and takes the reader to the part of it with this key. */
export function showInReview(key, block = "start") {
  const chapter = keyed(document, REVIEW);
  if (chapter) setOpen(chapter, true); // the reader may have left for another calculator
  const place = keyed(document, key);
  place?.focus({ preventScroll: true });
  place?.scrollIntoView({ block });
}

export const monthsChart = {
  fits: (result) => "rate" in result && result.months?.length > 0,
  place: "chart",
  view: (state) => incomeAndSpending(state.outcome.result, (chosen) => openMonth(state, chosen)),
};

export function monthsView(state, context) {
  const shown = shownMonth(state);
  const open = (chosen) => openMonth(state, chosen);
  const opener = (row) =>
    button(month(row.month), () => open(row.month === shown ? undefined : row.month), {
      class: "link",
      "aria-expanded": String(row.month === shown),
      "data-key": `month ${row.month}`,
    });
  const months = listIn(state, "months");
  const table = listTable(
    { ...months, schema: { ...months.schema, description: "" }, headingOf: opener },
    context,
    true,
  );
  table.firstChild.after(h("p.help.on-screen", "Choose a month to see its lines, and to correct any of them."));
  return [table, shown && linesView(state, shown, open)];
}

function linesView(state, shown, open) {
  const { lines, months } = state.outcome.result;
  const row = (line, index) => {
    const [name, day] = [line.payee ?? line.memo ?? "No payee", DAYS.format(new Date(line.date))];
    const source = [line.file !== line.account && line.file, line.row && `row ${line.row}`].filter(Boolean).join(" ");
    const other = line.transfer_account && `${line.amount < 0 ? "to" : "from"} ${line.transfer_account}`;
    const rulesWith = (treatment) => withLine(state, line, treatment);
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
    "section.lines.on-screen",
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
