// A household's rules as a file, in the format that the command line reads and writes.

import { toJson } from "../common/digits.js";
import { save } from "../common/dom.js";
import { counted } from "../common/format.js";
import { edited } from "./draft.js";

const VERSION = 1;
const MOST_BYTES = 1024 * 1024;

const isRecord = (value) => value?.constructor === Object;
const isRule = (rule) => isRecord(rule) && ("treat_as" in rule || "category" in rule);
const spelling = (rule) => toJson(Object.entries(rule).toSorted());

/** One rule to a line, so that the file is easy to edit and to compare. */
export function saveRules(state) {
  const rules = (state.inputs.rules ?? []).filter(isRule);
  if (!rules.length) return state.say("There are no rules to save yet.", { isCaution: true });
  const lines = rules.map((rule) => `    ${toJson(rule)}`).join(",\n");
  save(new Blob([`{\n  "version": ${VERSION},\n  "rules": [\n${lines}\n  ]\n}\n`]), "rules.json");
  state.say(`Saved ${counted(rules.length, "rule")} as rules.json. Drop it here with next month’s files.`);
}

/** `{ version, rules }` if the file is one of rules, which may also be a bare list of them. */
export async function savedRules(blob) {
  try {
    const saved = blob.size <= MOST_BYTES && JSON.parse(await blob.text());
    if (Array.isArray(saved)) return saved.some(isRule) ? { rules: saved } : undefined;
    return Array.isArray(saved?.rules) ? saved : undefined;
  } catch {
    return undefined; // it is not JSON
  }
}

/** Puts a file's rules after those that are here, less any repeats. Gives the reason if it cannot. */
export function loadRules(state, name, saved) {
  if (!saved) return `${name} is not a file of saved rules.`;
  const { version = VERSION, rules } = saved;
  if (version !== VERSION) return `${name} is not of version ${VERSION}. A newer Workings may have saved it.`;
  const odd = rules.findIndex((rule) => !isRecord(rule) || Object.values(rule).some((part) => Object(part) === part));
  if (odd >= 0) return `${name} was not loaded: its entry ${odd + 1} is not a rule.`;
  const own = state.inputs.rules ?? [];
  const known = new Set(own.map(spelling));
  const added = rules.filter((rule) => !known.has(spelling(rule)));
  if (!added.length) return `${name} has no rule that is not here already.`;
  const draft = edited(state.draft, ["rules"], [...own, ...added]);
  state.change(`Loaded ${counted(added.length, "rule")} from ${name}`, draft);
}
