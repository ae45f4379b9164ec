// The menu of what can be downloaded: the workbook, then each table of the result on show.

import { calculate } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { apiKey } from "../common/key.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** `download` gets `{ path, type, file }`. Which tables a result has is asked when the menu is first opened on it. */
export function downloadMenu(state, download) {
  const { name, path, workbook_path } = state.calculator;
  const [summary, list] = [h("summary", "Download"), h("ul")];
  const close = () => {
    menu.open = false;
    summary.focus();
  };
  const choice = (title, offer) => {
    const choose = () => {
      close();
      download(offer);
    };
    return h("li", button(title, choose));
  };
  const workbook = choice("Workbook with formulas (XLSX)", { path: workbook_path, type: XLSX, file: `${name}.xlsx` });
  const csv = (table) =>
    choice(`${table.title} (CSV)`, {
      path: `${path}?table=${encodeURIComponent(table.name)}`,
      type: "text/csv",
      file: `${name}-${table.name}.csv`,
    });

  let listed; // the outcome whose tables are listed
  async function listTables() {
    const { outcome } = state;
    if (!menu.open || outcome === listed) return;
    const waiting = h("li.help", { role: "status" }, "Listing the tables…");
    fill(list, workbook, waiting);
    listed = outcome;
    try {
      const { tables } = await calculate(`${path}?list=tables`, outcome.inputs, { key: apiKey() });
      waiting.replaceWith(...tables.map(csv));
    } catch (problem) {
      fill(waiting, problem.message);
      listed = undefined;
    }
  }

  const onkeydown = (event) => event.key === "Escape" && close();
  const menu = h("details.downloads", { onkeydown, ontoggle: listTables }, summary, fill(list, workbook));
  addEventListener("click", (event) => menu.contains(event.target) || menu.removeAttribute("open"));
  state.watch((event) => event !== "status" && state.outcome !== listed && menu.removeAttribute("open"));
  return menu;
}
