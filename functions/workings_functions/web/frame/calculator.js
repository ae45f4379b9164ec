// One calculator on the page: what it is for, its form and its answer.

import { disclosure, h } from "../common/dom.js";
import { wordingFor } from "../common/wording.js";
import { Panel } from "../form/panel.js";
import { Answer } from "../result/answer.js";

export function calculatorView(state) {
  const panel = new Panel(state);
  const answer = new Answer(state, panel);
  return h("article", introduction(state.calculator), h("div.desk", panel.element, answer.element));
}

function introduction(calculator) {
  const { title, summary, formula, use_when, not_when } = calculator;
  const say = wordingFor(calculator);
  const guidance = () => [h("p", say(use_when)), h("p", say(not_when)), h("p.formula", say(formula))];
  return h(
    "div.introduction",
    h("h1", title),
    h("p.summary", summary),
    disclosure("When to use it, and its formula", guidance),
  );
}
