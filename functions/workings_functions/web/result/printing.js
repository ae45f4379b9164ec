// Paper has no folds, no scrolling and no dark mode. The page is made ready for it, and put back afterwards.

import { setOpen } from "../common/dom.js";

export function watchPrinting() {
  const opened = [];
  addEventListener("beforeprint", () => {
    document.documentElement.classList.add("printing"); // the charts hear this event next, and draw in light colours
    // The list is live, so it gains the folds that are built inside one as it opens.
    for (const fold of document.querySelector(".answer")?.getElementsByTagName("details") ?? []) {
      if (!fold.open) opened.push(fold);
      setOpen(fold, true);
    }
    for (const table of document.querySelectorAll("table")) noteLeastWidth(table);
  });
  addEventListener("afterprint", () => {
    document.documentElement.classList.remove("printing");
    for (const fold of opened.splice(0)) setOpen(fold, false);
  });
}

/** The stylesheet shrinks a table that needs more than the paper has. */
function noteLeastWidth(table) {
  table.style.width = "0";
  table.style.setProperty("--least-width", table.offsetWidth);
  table.style.width = "";
}
