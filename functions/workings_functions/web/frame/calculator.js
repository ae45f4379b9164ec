// One calculator on the page: what it is for, its form and its answer.

import { disclosure, h } from "../common/dom.js";
import { Panel } from "../form/panel.js";
import { Answer } from "../result/answer.js";

export function calculatorView(state) {
  const panel = new Panel(state);
  const answer = new Answer(state, panel);
  state.watch((event) => {
    const top = answer.focusedTop;
    panel.update(event);
    answer.update(event);
    scrollBy(0, answer.focusedTop - top || 0); // a control stays under the pointer, whatever changed above it
    if (event === "answered") answer.attend();
  });
  return h("article", introduction(state.calculator), h("div.desk", panel.element, answer.element));
}

function introduction({ title, summary, formula, use_when, not_when, catalog }) {
  // The advice names other calculators for an agent, so each of those gets a link under it.
  const mentioned = new Set(`${use_when} ${not_when}`.split(/[^\w-]+/));
  const links = catalog
    .filter(({ name }) => mentioned.has(name))
    .map((one) => h("a", { href: `#/${one.name}` }, one.title));
  const guidance = () => [h("p", use_when), h("p", not_when), h("p.buttons", links), h("p.formula", formula)];
  return h(
    "div.introduction",
    h("h1", title),
    h("p.summary", summary),
    disclosure("When to use it, and its formula", guidance),
  );
}
