// The calculators by family. On a narrow screen the list folds behind a button.

import { button, fill, h } from "../common/dom.js";
import { words } from "../common/format.js";

const nav = document.querySelector("nav");

export function showMenu(calculators, chosen) {
  const link = ({ name, title }) =>
    h("li", h("a", { href: `#/${name}`, "aria-current": name === chosen?.name && "page" }, title));
  const families = [...new Set(calculators.map((one) => one.family))].map((family) =>
    h(
      "div",
      h("p.family", words(family)),
      h("ul", { "aria-label": words(family) }, calculators.filter((one) => one.family === family).map(link)),
    ),
  );
  const setOpen = (open) => opener.setAttribute("aria-expanded", open);
  const opener = button("All calculators", () => setOpen(opener.getAttribute("aria-expanded") === "false"), {
    "aria-expanded": "false",
  });
  fill(nav, opener, h("div.menu", { onclick: () => setOpen(false) }, families));
}
