// What a calculator is for, above its form.

import { disclosure, h } from "../common/dom.js";
import { words } from "../common/format.js";

export function introduction({ family, title, summary, formula, use_when, not_when }, catalog) {
  const linked = (text) =>
    text.split(/([\w-]+)/).map((word) => {
      const other = catalog.find(({ name }) => name === word);
      return other ? h("a", { href: `#/${other.name}` }, other.title) : word;
    });
  const guidance = () => [h("p", linked(use_when)), h("p", linked(not_when)), h("p.formula", formula)];
  return h(
    "div.introduction",
    h("p.family", words(family)),
    h("h1", title),
    h("p.summary", summary),
    disclosure("When to use it, and its formula", guidance),
  );
}
