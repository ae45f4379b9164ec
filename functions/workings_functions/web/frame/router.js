// Shows what the address names, and keeps the address in step with the inputs.

import { catalog } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { hasOwnFiles } from "../state/draft.js";
import { followFamily } from "../state/family.js";
import { linkedDraft, linkTo, readAddress } from "../state/link.js";
import { stateOf } from "../state/workspace.js";
import { calculatorView } from "./calculator.js";
import { homeView } from "./home.js";
import { showMenu } from "./menu.js";

const main = document.querySelector("main");
const views = new Map(); // kept, so that coming back to a calculator finds its folds as they were
let shown;
let turn = 0;

/** The state of the calculator on show, if one is. */
export const shownState = () => shown;

export async function route() {
  const mine = ++turn;
  const { name, parameters } = readAddress();
  const isOurs = Boolean(history.state?.isOurs); // as after Back or a reload, and unlike a link that was followed
  const before = shown;
  shown = undefined;
  try {
    const calculators = await catalog();
    const entry = calculators.find((one) => one.name === name);
    const state = entry && (await stateOf(name));
    if (mine !== turn) return;
    showMenu(calculators, entry);
    if (!name) return show("Workings", homeView(calculators));
    if (!entry) return showNotice("No such calculator", h("p", `None is named “${name}”. See the menu.`));
    showCalculator(state);
    // An address that we wrote is older than the state, except on going back from one link to another.
    if (!isOurs || !state.changedAt || (before === state && !hasOwnFiles(state.draft))) openLink(state, parameters);
    followFamily(state);
    writeAddress();
  } catch (error) {
    if (mine === turn) showNotice("The page could not load", h("p", error.message), button("Try again", route));
  }
}

function show(title, content) {
  document.title = title;
  fill(main, content);
  scrollTo(0, 0);
}

const showNotice = (title, ...content) => show("Workings", h("div.introduction", h("h1", title), content));

function showCalculator(state) {
  if (!views.has(state)) {
    views.set(state, calculatorView(state));
    state.watch((event) => ["changed", "answered"].includes(event) && writeAddress());
  }
  shown = state;
  show(`${state.calculator.title} · Workings`, views.get(state));
}

function openLink(state, parameters) {
  const draft = linkedDraft(state.calculator, parameters, state.draft);
  if (!draft) return;
  const isNews = !state.changedAt || linkTo(state.calculator, draft) !== linkTo(state.calculator, state.draft);
  if (isNews) state.change("Opened a link", draft, { outcome: undefined });
  if (!state.isAnswered && !state.progress) state.run();
}

function writeAddress() {
  if (!shown) return;
  const isWorkedExample = shown.isAnswered && shown.outcome.isExample;
  const address = isWorkedExample ? `#/${shown.calculator.name}` : linkTo(shown.calculator, shown.draft);
  history.replaceState({ isOurs: true }, "", address);
}

main.addEventListener("change", writeAddress); // not at each keystroke, which would fill the browser's history
// Unlike hashchange, this also hears a link pasted over the very same address.
addEventListener("popstate", async () => {
  await route();
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
});
