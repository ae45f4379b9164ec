// Why there is no result. A wrong value is explained beside its field, and a file's problem here, with its fixes.

import { button, h, listOf, reveal } from "../common/dom.js";
import { nounOf, titleOf, words } from "../common/format.js";
import { isRows, partOf } from "../common/schema.js";
import { elsewhereButton, fixButtons } from "./fixes.js";

/** Gives `{ content, atFault }`, the second being the control to go to if nothing here needs an answer first. */
export function refusalView(state, form) {
  const { problem, inputs } = state.outcome;
  if (!problem.errors?.length) {
    const mayPass = !problem.needsKey && ![400, 403, 404, 413, 422].includes(problem.status);
    return { content: [h("p", problem.message), mayPass && button("Try again", () => state.run())] };
  }
  const entries = problem.errors.map((fault) => {
    const isOfFile = /^files\.\d/.test(fault.field);
    const beside = isOfFile ? "This file could not be used." : fault.message;
    const { focus, own } = (state.isAnswered && form.showFault(fault.field, beside)) || {};
    const name = !/^files\b/.test(fault.field) && placeName(state.calculator.input_schema, inputs, fault.field);
    const lead = focus ? button(name, () => reveal(focus).focus(), { class: "quiet" }) : h("strong", name);
    const content = [h("p", name && [lead, ": "], own || fault.message), fixButtons(state, fault)];
    return { content, focus: !isOfFile && !fault.fixes && focus };
  });
  return {
    content: [
      listOf("ul", entries, ({ content }) => content),
      elsewhereButton(state, problem.calculator, { class: "primary" }),
    ],
    atFault: problem.errors.every((fault) => !fault.fixes) && entries[0].focus,
  };
}

/** Returns `actions.0.daily_volume` as `Action 1 (refund), Daily volume`, or nothing if it is no input's path. */
function placeName(schema, inputs, field) {
  const parts = [];
  let value = inputs;
  for (const step of field.split(".")) {
    const part = partOf(schema, step);
    if (!part) return undefined;
    value = value?.[step];
    const name = value?.name ?? value?.label ?? value?.end ?? value?.file;
    if (isRows(schema)) parts.push(`${words(nounOf(parts.pop()))} ${Number(step) + 1}${name ? ` (${name})` : ""}`);
    else if (schema.type !== "array") parts.push(titleOf(step, part));
    schema = part;
  }
  return parts.join(", ");
}
