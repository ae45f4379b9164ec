// The page that opens first: a question for each of the main calculators.

import { h, listOf } from "../common/dom.js";
import { familiesOf, singlesFold } from "./menu.js";

// A calculator that is not here is listed by its title.
const QUESTIONS = new Map([
  ["automation-budget", "Will this automation pay for itself?"],
  ["business-case", "Will it stand up to a finance review?"],
  ["compare-options", "Which of these quotes is best?"],
  ["write-actions", "What may an AI agent do unattended?"],
  ["efficiency-report", "How well does a company use its cash?"],
  ["cash-release", "What would getting paid sooner free up?"],
  ["savings-rate", "How much of my income do I keep?"],
  ["spending-trends", "Where does my money go?"],
  ["financial-independence", "How long would my money last?"],
]);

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
      h("p.summary", "Choose a question, or drop a bank export or a company’s statements anywhere on this page."),
    ),
    h("div.home", familiesOf(calculators).map(column)),
  ];
}
