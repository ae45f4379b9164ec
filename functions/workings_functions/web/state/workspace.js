// Every calculator's state in this tab. It outlives a reload, in the tab's session storage, and goes with the tab.

import { catalog, describe } from "../common/api.js";
import { Digits } from "../common/digits.js";
import { draftOf } from "./draft.js";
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
 * `example` has the paths of any that are an example's values.
 */
export async function openWith(name, inputs, label, example = []) {
  const state = await stateOf(name);
  state.change(label, { ...draftOf(state.calculator, inputs), example }, { outcome: undefined });
  state.run();
  location.hash = `#/${name}`;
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
