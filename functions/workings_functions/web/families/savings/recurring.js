// The charges that recur, short enough for a phone. The rest of the list, and of each row, is folded away.

import { disclosure, h } from "../../common/dom.js";
import { counted, figure } from "../../common/format.js";
import { listIn } from "../../result/figures.js";
import { listTables } from "../../result/lists.js";
import { scrolling } from "../../result/table.js";

const MOST_OPEN = 12;
const TITLE = "What recurs";
const money = (amount) => figure(amount, { "x-unit": "money" }, 2);

function row({ payee, every, amount, yearly_cost, previous_amount }) {
  const way = amount > previous_amount ? "up" : "down";
  const moved = previous_amount !== null && `${way} from ${money(previous_amount)}`;
  return h(
    "tr",
    h("th", { scope: "row" }, payee),
    h("td.numeric", `${money(amount)} a ${every}`, moved && h("div.help", moved)),
    h("td.numeric", money(yearly_cost)),
  );
}

export const recurring = {
  fits: (result) => result.recurring?.length > 0,
  place: "causes",
  replaces: ["recurring"],
  view(state, context) {
    const all = state.outcome.result.recurring;
    const going = all.filter(({ stopped }) => !stopped);
    // A change of price is news, so it is shown however small the charge is.
    const shown = going.filter(({ previous_amount }, at) => at < MOST_OPEN || previous_amount !== null);
    const headings = ["Charge", "A year"].map((title) => h("th.numeric", { scope: "col" }, title));
    const head = h("thead", h("tr", h("th", { scope: "col" }, "Payee"), headings));
    const stopped = all.length > going.length ? `, of which ${all.length - going.length} stopped` : "";
    const details = `Details of ${counted(all.length, "charge")}${stopped}`;
    const whole = () => listTables(listIn(state, "recurring"), context);
    return h(
      "section",
      h("h2", TITLE),
      shown.length > 0 && scrolling(TITLE, h("table", head, h("tbody", shown.map(row)))),
      h("div.on-screen", disclosure(details, whole, { key: "recurring" })),
    );
  },
};
