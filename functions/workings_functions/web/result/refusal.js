// Why there is no result. A wrong value is explained beside its field, and a file's problem here, with its fixes.

import { button, h, listOf, reveal } from "../common/dom.js";
import { placeName, wordingFor } from "../common/wording.js";
import { acceptAllButton, fixButtons } from "./fixes.js";

/** Gives `{ content, atFault }`, the second being the control to go to if nothing here needs an answer first. */
export function refusalView(state, form) {
  const { problem, inputs } = state.outcome;
  const say = wordingFor(state.calculator, inputs);
  if (!problem.errors?.length) {
    const mayPass = !problem.needsKey && ![400, 403, 404, 413, 422].includes(problem.status);
    return { content: [h("p", say(problem.message)), mayPass && button("Try again", () => state.run())] };
  }
  const entries = problem.errors.map((fault) => {
    const isOfFile = /^files\.\d/.test(fault.field);
    const beside = isOfFile ? "This file could not be used." : say(fault.message);
    const { focus, own } = (state.isAnswered && form.showFault(fault.field, beside)) || {};
    const name = !/^files\b/.test(fault.field) && placeName(state.calculator.input_schema, inputs, fault.field);
    const lead = focus ? button(name, () => reveal(focus).focus(), { class: "quiet" }) : h("strong", name);
    const content = [h("p", name && [lead, ": "], own || say(fault.message)), fixButtons(state, fault)];
    return { content, focus: !isOfFile && !fault.fixes && focus };
  });
  return {
    content: [listOf("ul", entries, ({ content }) => content), acceptAllButton(state)],
    atFault: problem.errors.every((fault) => !fault.fixes) && entries[0].focus,
  };
}
