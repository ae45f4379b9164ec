// Every calculator's state in this tab. It outlives a reload, in the tab's session storage, and goes with the tab.

import { catalog, describe } from "../common/api.js";
import { Digits } from "../common/digits.js";
import { filtered } from "../common/paths.js";
import { itemOf, partOf } from "../common/schema.js";
import { draftOf, withFilesAsSource, withoutExample } from "./draft.js";
import { CalculatorState } from "./state.js";

const STORAGE_KEY = "workings-1";
const states = new Map();
const stored = restore();

export async function stateOf(name) {
  const calculators = await catalog();
  const description = await describe(calculators.find((one) => one.name === name).path);
  if (!states.has(name)) {
    const { draft, changedAt = 0, isAnswered } = stored[name] ?? {};
    const state = Object.assign(new CalculatorState({ ...description, catalog: calculators }, draft), { changedAt });
    states.set(name, state);
    if (isAnswered) state.run();
  }
  return states.get(name);
}

/**
 * Opens another calculator with these inputs and calculates. Undo there brings back what it had.
 * `example` and `fitted` are as in a draft.
 */
export async function openWith(name, inputs, label, example = [], fitted = {}) {
  const state = await stateOf(name);
  state.change(label, { ...draftOf(state.calculator, inputs), example, fitted }, { outcome: undefined });
  state.run();
  location.hash = `#/${name}`;
}

/** Opens another calculator with this one's files and, within a family, its other inputs. `more` override them. */
export async function openWithFiles(name, from, more = {}) {
  const target = await stateOf(name);
  const { properties } = target.calculator.input_schema;
  const isRelated = target.calculator.family === from.calculator.family;
  const known = (options) => filtered(options, (option) => partOf(itemOf(properties.file_options), option));
  const shared = filtered(from.inputs, (input) => isRelated && input in properties && input !== "explain");
  const file_options = shared.file_options?.map(known).filter((options) => Object.keys(options).length > 1);
  // What was typed there stays, such as a plan for the files to be compared with.
  const typed = target.inputs.files ? {} : withoutExample(withFilesAsSource(target.draft)).inputs;
  const all = {
    ...typed,
    ...shared,
    files: from.inputs.files,
    file_options: file_options?.length ? file_options : undefined,
    ...more,
  };
  const inputs = filtered(all, (_, value) => value !== undefined && value !== null);
  const isCarried = (input) => input in shared && !(input in more);
  const example = from.draft.example.filter(([input]) => isCarried(input));
  const fitted = filtered(from.draft.fitted, isCarried);
  return openWith(name, inputs, `Brought over from ${from.calculator.title}`, example, fitted);
}

/** By name, `{ draft, changedAt, isAnswered, takes }` of each calculator that has been changed in this tab. */
export function allWork() {
  const changed = [...states].filter(([, state]) => state.changedAt);
  const summary = ({ draft, changedAt, isAnswered, progress, calculator }) => ({
    draft,
    changedAt,
    isAnswered: isAnswered || Boolean(progress),
    takes: Object.keys(calculator.input_schema.properties),
  });
  return { ...stored, ...Object.fromEntries(changed.map(([name, state]) => [name, summary(state)])) };
}

function restore() {
  try {
    const revived = (_, value) => (value?.$digits ? new Digits(value.$digits) : value);
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY), revived) ?? {};
  } catch {
    return {}; // storage is turned off
  }
}

/** Gives false if work would be lost, because storage is full or turned off. */
function store() {
  const work = allWork();
  try {
    const tagged = (_, value) => (value instanceof Digits ? { $digits: value.text } : value);
    sessionStorage.removeItem(STORAGE_KEY); // so that older work cannot come back in place of what does not fit
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(work, tagged));
    return true;
  } catch {
    return Object.keys(work).length === 0;
  }
}

addEventListener("beforeunload", (event) => store() || event.preventDefault());
addEventListener("visibilitychange", () => document.hidden && store()); // a phone may then discard the tab
