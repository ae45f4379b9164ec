// The line above a result. Invented data must never pass for the person's own, nor an old result for a new one.

import { hasOwnData } from "../state/draft.js";

export function statusOf(state) {
  const { outcome, progress, isAnswered } = state;
  if (progress) return `${progress.label}…`;
  if (!outcome) return "Not calculated yet";
  if (!isAnswered) return "The inputs have changed: calculate again";
  return outcome.problem ? "Not calculated" : resultLabel(state);
}

export function resultLabel({ outcome, draft }) {
  if (outcome.isExample) return "Worked example";
  const result = outcome.result.provisional ? "Provisional result" : "Result";
  if (!draft.source || hasOwnData(draft)) return result;
  return `${result} for ${draft.source === "files" ? "an invented sample" : "the example's data"}`;
}
