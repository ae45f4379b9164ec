// Files dropped anywhere go to the calculator on show. If it reads none, the page asks which should have them.

import { catalog } from "../common/api.js";
import { button, fill, h, listOf } from "../common/dom.js";
import { addFiles } from "../state/files.js";
import { stateOf } from "../state/workspace.js";
import { familiesOf } from "./menu.js";
import { QUESTIONS } from "./questions.js";
import { shownState } from "./router.js";

const FILES = {
  savings: "Bank and card files",
  efficiency: "A company’s statements or invoices",
  budget: "An automation’s bills or logs",
};

const dialog = document.querySelector("dialog");

export function watchDrops() {
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault(); // or the browser would leave the page to show the file
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) take([...event.dataTransfer.files]);
    });
  }
}

const readsFiles = (state) => state?.calculator.input_schema.properties.files;
const take = (files) => (readsFiles(shownState()) ? addFiles(shownState(), files) : offer(files).catch(apologise));

async function offer(files) {
  const send = async (name) => {
    await addFiles(await stateOf(name), files);
    dialog.close();
    location.hash = `#/${name}`;
  };
  const choice = ({ name, title, summary }) => [
    button(title, () => send(name).catch(apologise)),
    h("p.help", QUESTIONS.get(name) ?? summary),
  ];
  const group = ({ name, title, main }) => [h("h3.family", FILES[name] ?? title), listOf("ul.choices", main, choice)];
  const readers = familiesOf((await catalog()).filter((one) => one.reads_files)).toReversed(); // households first
  const names = h("p.summary", files.map((file) => file.name).join(", "));
  ask("Which calculator should read this?", names, readers.map(group));
}

const apologise = (error) => ask("The files could not be taken", h("p", error.message));

function ask(title, ...content) {
  dialog.close();
  fill(
    dialog,
    h("h2", { id: "asked" }, title),
    content,
    button("Cancel", () => dialog.close(), { class: "quiet" }),
  );
  dialog.showModal();
}
