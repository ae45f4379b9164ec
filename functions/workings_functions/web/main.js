// Starts the page.

import { watchDrops } from "./frame/drops.js";
import { route, shownState } from "./frame/router.js";
import { watchPrinting } from "./paper/paper.js";

document.getElementById("skip").addEventListener("click", () => document.querySelector("main").focus());

// In a text field, these keys are the field's own.
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  if (!shownState() || event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (event.shiftKey) shownState().redo();
  else shownState().undo();
});

watchDrops();
watchPrinting(shownState);
route();
