// A household's rules and its accounts' settings as a file, in the format that the command line reads and writes.

import { toJson } from "../common/digits.js";
import { save } from "../common/dom.js";
import { counted } from "../common/format.js";
import { edited } from "./draft.js";

const VERSION = 2; // version 1 is the same, with no `known_accounts`
const MOST_BYTES = 1024 * 1024;
const DECISIONS = ["treat_as", "category"];

const isRecord = (value) => value?.constructor === Object;
const isRule = (rule) => isRecord(rule) && DECISIONS.some((name) => name in rule);
const spelling = (rule, omitted = []) =>
  toJson(
    Object.entries(rule)
      .filter(([name]) => !omitted.includes(name))
      .toSorted(),
  );

export const isForOneLine = (rule) => "date" in rule;
export const hasSameConditions = (one, other) => spelling(one, DECISIONS) === spelling(other, DECISIONS);

/** Returns what would be saved. The API gives the accounts' settings, brought up to date by the latest files. */
function savable({ inputs, outcome }) {
  const known_accounts = outcome?.result?.inputs.known_accounts ?? inputs.known_accounts ?? [];
  return { rules: (inputs.rules ?? []).filter(isRule), known_accounts };
}

const described = ({ rules, known_accounts }) =>
  [
    (rules.length || !known_accounts.length) && counted(rules.length, "rule"),
    known_accounts.length && `the settings of ${counted(known_accounts.length, "account")}`,
  ]
    .filter(Boolean)
    .join(" and ");

/** Each entry has a line of its own, so that the file is easy to edit and to compare. */
export function saveRules(state) {
  const saved = savable(state);
  if (!Object.values(saved).flat().length) return state.say("There are no rules to save yet.", { isCaution: true });
  const list = ([name, entries]) => `  "${name}": [${entries.map((entry) => `\n    ${toJson(entry)}`).join(",")}\n  ]`;
  save(new Blob([`{\n  "version": ${VERSION},\n${Object.entries(saved).map(list).join(",\n")}\n}\n`]), "rules.json");
  state.say(`Saved ${described(saved)} as rules.json. Drop it here with next month’s files.`);
}

/** Returns the file's content if it is one of saved rules, which may also be a bare list of them. */
export async function savedRules(blob) {
  try {
    const saved = blob.size <= MOST_BYTES && JSON.parse(await blob.text());
    if (Array.isArray(saved)) return saved.some(isRule) ? { rules: saved } : undefined;
    return Array.isArray(saved?.rules) || Array.isArray(saved?.known_accounts) ? saved : undefined;
  } catch {
    return undefined; // it is not JSON
  }
}

/**
 * Adds a file's rules and settings, which win over those already here, apart from corrections of single lines.
 * Returns `{ isLoaded, caution }`, the second being why it was refused or what it replaced.
 */
export function loadRules(state, name, saved) {
  const refusal = refusalOf(name, saved);
  if (refusal) return { caution: refusal };
  const { rules = [], known_accounts = [] } = saved;
  const { rules: own = [], known_accounts: ownAccounts = [] } = state.inputs;
  const rivalOf = (rule) => rules.find((loaded) => hasSameConditions(rule, loaded));
  const staying = own.filter((rule) => !rivalOf(rule));
  const merged = {
    rules: [...staying.filter(isForOneLine), ...rules, ...staying.filter((rule) => !isForOneLine(rule))],
    known_accounts: [
      ...known_accounts,
      ...ownAccounts.filter((one) => !known_accounts.some(({ name }) => name === one.name)),
    ],
  };
  if (toJson(merged) === toJson({ rules: own, known_accounts: ownAccounts })) {
    return { caution: `${name} has no rule that is not here already.` };
  }
  const draft = Object.entries(merged).reduce(
    (before, [input, list]) => edited(before, [input], list.length ? list : undefined),
    state.draft,
  );
  state.change(`Loaded ${described({ rules, known_accounts })} from ${name}`, draft);
  const replaced = own.filter((rule) => rivalOf(rule) && spelling(rivalOf(rule)) !== spelling(rule));
  const names = replaced.map((rule) => rule.payee ?? rule.contains ?? rule.date ?? "other lines").join(", ");
  return { isLoaded: true, caution: names && `The rules in ${name} replaced what was chosen here for ${names}.` };
}

function refusalOf(name, saved) {
  if (!saved) return `${name} is not a file of saved rules.`;
  const { version = 1, rules = [], known_accounts = [] } = saved;
  if (![1, VERSION].includes(version)) return `${name} was not loaded. A newer Workings may have saved it.`;
  const areLists = [rules, known_accounts].every(Array.isArray);
  if (!areLists || !known_accounts.every(isRecord)) return `${name} is not a file of saved rules.`;
  const odd = rules.findIndex((rule) => !isRecord(rule) || Object.values(rule).some((part) => Object(part) === part));
  return odd >= 0 && `${name} was not loaded: its entry ${odd + 1} is not a rule.`;
}
