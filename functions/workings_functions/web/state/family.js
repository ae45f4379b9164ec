// Data brought to one calculator goes along to the others that read the same kind, with the choices made for it.

import { filtered } from "../common/paths.js";
import { hasOwnData } from "./draft.js";
import { allWork } from "./workspace.js";

/** Takes up the family's latest work, unless this calculator has other data of its own. */
export function followFamily(state) {
  const latest = state.calculator.input_schema.properties.files && newerWork(state);
  if (!latest) return;
  const { draft, changedAt, takes, title } = latest;
  const isBorrowed = state.draft.borrowedAt === state.changedAt; // and not changed since
  const sharesFile = state.inputs.files?.some((one) => draft.inputs.files?.some((other) => isSame(one, other)));
  const isWanted = isBorrowed || sharesFile || ((hasOwnData(draft) || draft.inputs.rules) && !hasOwnData(state.draft));
  const accepted = state.calculator.input_schema.properties;
  if (!isWanted || !(draft.source in accepted)) return;

  const own = sharesFile ? filtered(state.inputs, (name) => !takes.includes(name)) : {};
  const inputs = { ...filtered(draft.inputs, (name) => name in accepted), ...own };
  const example = draft.example.filter(([name]) => name in accepted);
  const borrowedAt = isBorrowed || !sharesFile ? changedAt : undefined; // files that began here are still its own
  const borrowed = { ...draft, inputs, example, aside: state.draft.aside, borrowedAt };
  state.change(`Brought over from ${title}`, borrowed, { outcome: undefined });
  state.changedAt = changedAt; // or it would go back as the newer work
  if (draft.source in inputs) state.run();
}

const isSame = (one, other) => (one.base64 ?? one.text) === (other.base64 ?? other.text);

/** Two calculators read the same kind of file if both take a ledger's lines, or both choose a statement's rows. */
const readAlike = (takes, properties) =>
  ["transactions", "rows"].some((name) => takes.includes(name) && name in properties);

function newerWork({ calculator, changedAt }) {
  const work = allWork();
  return calculator.catalog
    .filter(({ name, family, reads_files }) => family === calculator.family && reads_files && name in work)
    .map(({ name, title }) => ({ ...work[name], title }))
    .filter((one) => one.changedAt > changedAt && readAlike(one.takes, calculator.input_schema.properties))
    .toSorted((one, other) => other.changedAt - one.changedAt)[0];
}
