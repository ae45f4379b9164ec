// Builds elements. Text always goes in as text, so nothing that a person or a file wrote becomes markup.

const isPresent = (value) => value !== undefined && value !== null && value !== false;

/** `h("p.note", { id: "a", onclick }, "text", [more])`. Absent attributes and children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes);
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (isPresent(child)) element.append(child);
  return element;
}

/**
 * As `fill`, but a fold stays open and a control keeps the focus if one with its `data-key` is drawn again.
 * Failing that, the focus goes to the one that its `data-next` names.
 */
export function redraw(element, ...children) {
  const folds = element.getElementsByTagName("details"); // live, so it gains those inside a fold that opens
  const wasOpen = new Map([...folds].map((fold) => [fold.dataset.key, fold.open]));
  const { key, next } = element.contains(document.activeElement) ? document.activeElement.dataset : {};
  fill(element, children);
  for (const fold of folds) setOpen(fold, wasOpen.get(fold.dataset.key) ?? fold.open);
  const focused = key ? (keyed(element, key) ?? keyed(element, next)) : null;
  focused?.focus({ preventScroll: true });
}

export const keyed = (within, key) => within.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** `listOf("ul.notes", items, view)`: each item's view in an `li`. */
export function listOf(selector, items, view = (item) => item) {
  const entries = items.map((item) => h("li", view(item)));
  return h(selector, entries);
}

let ids = 0;
export const newId = () => `id-${++ids}`;

/** A double click acts once, since by its second click another row's button may be under the pointer. */
export const button = (label, act, attributes = {}) =>
  h("button", { type: "button", onclick: (event) => event.detail > 1 || act(), ...attributes }, label);

/** `choices` are `[value, label]` pairs. */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

const unbuilt = new WeakMap();

/** A fold whose content is built when first opened, since a long report has thousands of steps. */
export function disclosure(title, build, { open = false, key } = {}) {
  const summary = h("summary", title);
  const fold = h("details.fold", { "data-key": key ?? summary.textContent }, summary);
  unbuilt.set(fold, build);
  summary.addEventListener("click", () => buildContent(fold));
  fold.addEventListener("toggle", () => fold.open && buildContent(fold)); // as when the browser's search opens it
  setOpen(fold, open);
  return fold;
}

function buildContent(fold) {
  const build = unbuilt.get(fold);
  if (unbuilt.delete(fold)) fold.append(h("div", build()));
}

export function setOpen(fold, open) {
  fold.open = open;
  if (open) buildContent(fold);
}

/** Opens every fold around an element. */
export function reveal(element) {
  for (let around = element.closest("details"); around; around = around.parentElement?.closest("details")) {
    setOpen(around, true);
  }
  return element;
}

/** A hidden input, to be clicked by a button. `take` gets the files chosen. */
export function filePicker(attributes, take) {
  const onchange = ({ target }) => {
    if (target.files.length) take([...target.files]);
    target.value = ""; // or choosing the same file again would do nothing
  };
  return h("input", { type: "file", hidden: true, onchange, ...attributes });
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
