// The page that opens first: a question for each of the main calculators.

import { h, listOf } from "../common/dom.js";
import { familiesOf, singlesFold } from "./menu.js";
import { QUESTIONS } from "./questions.js";

export function homeView(calculators) {
  const question = ({ name, title, summary, reads_files }) => [
    h("h3", h("a", { href: `#/${name}` }, QUESTIONS.get(name) ?? title)),
    h("p.help", summary),
    h("p.name", QUESTIONS.has(name) && title, reads_files && h("span.badge", "Reads files")),
  ];
  const column = (family) =>
    h("section", h("h2.family", family.title), listOf("ul.questions", family.main, question), singlesFold(family));
  return [
    h(
      "div.introduction",
      h("h1", "What would you like to know?"),
      h("p.summary", "Choose a question, or drop bank files, statements or invoices anywhere on this page."),
    ),
    h("div.home", familiesOf(calculators).map(column)),
  ];
}
