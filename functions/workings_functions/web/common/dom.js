// Builds elements. Text always goes in as text, so nothing that a person or a file wrote becomes markup.

const isPresent = (value) => value !== undefined && value !== null && value !== false;

/** `h("p.note", { id: "a", onclick }, "text", [more])`. Absent attributes and children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren();
  return append(element, children);
}

function append(element, ...children) {
  for (const child of children.flat(Infinity)) if (isPresent(child)) element.append(child);
  return element;
}

/** Text in which a date is never broken at the end of a line. */
export const sentences = (text) =>
  text.split(/(\b\d{4}-\d\d(?:-\d\d)?\b)/).map((part, index) => (index % 2 ? h("span.whole", part) : part));

/** `listOf("ul.notes", items, view)`: each item's view in an `li`. */
export function listOf(selector, items, view = (item) => item) {
  const entries = items.map((item) => h("li", view(item)));
  return h(selector, entries);
}

let ids = 0;
export const newId = () => `id-${++ids}`;

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** `choices` are `[value, label]` pairs. */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

/** A disclosure whose content is built when first opened, since a long report has thousands of steps. */
export function disclosure(summary, build, open = false) {
  const details = h("details.fold", { open }, h("summary", summary));
  const finish = () => details.append(h("div", build()));
  if (open) finish();
  else details.addEventListener("toggle", finish, { once: true });
  return details;
}

/** Gives a control's `showFault`, which writes in `fault`, brings that out of any fold and gives what to focus. */
export const faultShower = (fault, focused) => (content) => {
  reveal(append(fault, content));
  return focused;
};

/** Opens every disclosure around an element. */
export function reveal(element) {
  for (let around = element.closest("details"); around; around = around.parentElement?.closest("details")) {
    around.open = true;
  }
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
