// The calculators by family: those of the present family in a row, and all of them behind a button.

import { button, fill, h, listOf } from "../common/dom.js";
import { counted, words } from "../common/format.js";
import { QUESTIONS } from "./questions.js";

const nav = document.querySelector("nav");
const opener = button("All calculators", () => setOpen(!isOpen()), { "aria-expanded": "false" });
const lists = h("div.lists");

const isOpen = () => opener.getAttribute("aria-expanded") === "true";
const setOpen = (open) => opener.setAttribute("aria-expanded", open);
const placeOf = ({ name }) => [...QUESTIONS.keys(), name].indexOf(name);

/** `{ title, main, singles }` for each family. Those that give a single figure are kept apart, as there are many. */
export const familiesOf = (calculators) =>
  [...new Set(calculators.map(({ family }) => family))].map((name) => {
    const members = calculators.filter(({ family }) => family === name);
    const main = members.filter((one) => !one.is_single).toSorted((one, other) => placeOf(one) - placeOf(other));
    return { name, title: words(name), main, singles: members.filter((one) => one.is_single) };
  });

const menuLink = ({ name, title }, isCurrent) =>
  h("a", { href: `#/${name}`, "aria-current": isCurrent && "page" }, title);

export function singlesFold({ singles }, chosen) {
  const title = h("summary", counted(singles.length, "single ratio"));
  const links = listOf("ul", singles, (one) => menuLink(one, one === chosen));
  return singles.length > 0 && h("details.fold", { open: singles.includes(chosen) }, title, links);
}

export function showMenu(calculators, chosen) {
  const families = familiesOf(calculators);
  const links = (selector, { main }) => listOf(selector, main, (one) => menuLink(one, one === chosen));
  const column = (family) => h("div", h("p.family", family.title), links("ul", family), singlesFold(family, chosen));
  const own = families.find(({ name }) => name === chosen?.family);
  fill(lists, own && links("ul.siblings", own), h("div.menu", families.map(column)));
  if (!opener.isConnected) fill(nav, opener, lists);
  setOpen(false);
}

nav.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  setOpen(false);
  opener.focus();
});

addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.hasAttribute("aria-current")) event.preventDefault(); // a second entry in the history would confuse Back
  if (link || !nav.contains(event.target)) setOpen(false);
});
