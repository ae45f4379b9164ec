// A result's warnings, by kind. Only an open doubt looks like a warning.

import { disclosure, h, listOf } from "../common/dom.js";
import { counted } from "../common/format.js";
import { fixButtons } from "./fixes.js";

const MOST_OPEN = 5;
const MOST_QUIET_FIXES = 2; // beside what asks for no answer

const ofKind = (state, kind) => state.outcome.result.warnings.filter((warning) => warning.kind === kind);

/** The API lists the largest first, so those after the first few are folded away. */
function warningList(state, warnings, { mostOpen = MOST_OPEN } = {}) {
  const fixes = (warning) => fixButtons(state, warning, warning.kind === "open" ? Infinity : MOST_QUIET_FIXES);
  const list = (some) => listOf("ul", some, (warning) => [h("span", warning.message), " ", fixes(warning)]);
  const rest = warnings.slice(mostOpen);
  const more = rest.length > 0 && disclosure(`${rest.length} more`, () => list(rest), { key: `more ${rest[0].kind}` });
  return [list(warnings.slice(0, mostOpen)), more];
}

/** The doubts that make the answer provisional, each with a fix for either side. */
export function doubtsView(state, options) {
  const doubts = ofKind(state, "open");
  const title = h("h2", `${counted(doubts.length, "doubt")} could change this answer`);
  return doubts.length > 0 && h("section.doubts", title, warningList(state, doubts, options));
}

/** The judgements that are already in the figures, each with the fix that reverses it. */
export function assumedView(state, options) {
  const assumed = ofKind(state, "assumed");
  return assumed.length > 0 && h("section.judged", h("h2", "What was assumed"), warningList(state, assumed, options));
}

export function caveatsView(state, options) {
  const caveats = ofKind(state, "caveat");
  return caveats.length > 0 && h("section.caveats", h("h2", "Bear in mind"), warningList(state, caveats, options));
}
