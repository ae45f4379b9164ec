// Starts the page: lists the calculators, shows the one that the address names, and takes dropped files.

import { describe } from "./common/api.js";
import { CalculatorView } from "./frame/calculator.js";
import { button, fill, h } from "./common/dom.js";
import { linkedInputs, readAddress } from "./state/link.js";
import { showMenu } from "./frame/menu.js";

const main = document.querySelector("main");
const views = new Map(); // kept, so that coming back to a calculator finds it as it was left
const familyFiles = new Map();
let current;
let turn = 0;

async function open(dropped) {
  const mine = ++turn;
  const { name, parameters } = readAddress();
  try {
    const { calculators } = await describe("/v1");
    const entry = name ? calculators.find((one) => one.name === name) : calculators[0];
    showMenu(calculators, entry);
    if (!entry) return showNotice("No such calculator", h("p", `None is named “${name}”. Choose one from the list.`));
    const calculator = await describe(entry.path);
    if (mine === turn) show(calculator, calculators, linkedInputs(calculator, parameters), dropped);
  } catch (error) {
    const retry = button("Try again", () => open(dropped));
    if (mine === turn) showNotice("The page could not load", h("p", error.message), retry);
  }
}

function show(calculator, catalog, linked, dropped) {
  rememberFiles();
  if (!views.has(calculator.name)) views.set(calculator.name, new CalculatorView(calculator, catalog));
  const view = views.get(calculator.name);
  current = { calculator, view };
  document.title = `${calculator.title} · Workings`;
  fill(main, view.element);
  scrollTo(0, 0);
  const carried = view.form.readsFiles && familyFiles.get(calculator.family);
  const isLinkNew = location.href !== view.address;
  const inputs = carried && carried.from !== view ? carried.inputs : isLinkNew && linked;
  if (dropped) view.form.addFiles(dropped);
  else if (inputs) {
    view.form.fill(inputs);
    view.run();
  }
}

/** Files chosen for one calculator go along to the others of its family, with their corrections. */
function rememberFiles() {
  if (!current?.view.form.readsFiles) return;
  const inputs = current.view.form.read();
  const isChosen = inputs.files?.some((file) => !file.blob.isExample);
  familyFiles.set(current.calculator.family, isChosen ? { from: current.view, inputs } : undefined);
}

function showNotice(title, ...content) {
  rememberFiles();
  current = undefined;
  fill(main, h("div.introduction", h("h1", title), content));
}

/** Files dropped on a calculator that reads none: asks which of those that do should have them. */
async function offerFiles(files) {
  const readers = [];
  for (const { path } of (await describe("/v1")).calculators) readers.push(await describe(path));
  const choices = readers
    .filter((one) => one.input_schema.properties.files)
    .map(({ name, title, summary }) => {
      const choose = () => {
        history.pushState(null, "", `#/${name}`);
        open(files);
      };
      return h("li", button(title, choose), h("p.help", summary));
    });
  history.pushState(null, "", "#/files");
  showNotice(
    "Which calculator should read this?",
    h("p.summary", files.map((file) => file.name).join(", ")),
    h("ul.choices", choices),
  );
  main.querySelector("button")?.focus();
}

function watchDrags() {
  const ifFiles = (act) => (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault(); // or the browser would leave the page to show the file
    document.body.classList.toggle("dragging", event.type === "dragover");
    act?.([...event.dataTransfer.files]);
  };
  const take = (files) =>
    current?.view.form.readsFiles
      ? current.view.form.addFiles(files)
      : offerFiles(files).catch((error) => showNotice("The files could not be taken", h("p", error.message)));
  addEventListener("dragover", ifFiles());
  addEventListener("dragleave", ifFiles());
  addEventListener("drop", ifFiles(take));
}

document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", () =>
  open().then(() => main.contains(document.activeElement) || main.focus({ preventScroll: true })),
);
watchDrags();
open();
