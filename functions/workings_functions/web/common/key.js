// The API key. It lives only in its field: not in storage, links or copied commands.

const panel = document.getElementById("key-panel");
const input = document.getElementById("key");
const fault = document.getElementById("key-fault");
let retry;

export const apiKey = () => input.value.trim();

/** Opens the field with the reason, and calls `again` once a key is given. */
export function askForKey(again) {
  retry = again;
  fault.textContent = apiKey() ? "This key was not accepted." : "This needs a key.";
  input.setAttribute("aria-invalid", "true");
  panel.open = true;
  input.focus();
}

/** A request has worked, so whatever was said about the key no longer applies. */
export function keyWorked() {
  if (retry) panel.open = false;
  forgetRefusal();
}

function forgetRefusal() {
  fault.textContent = "";
  input.removeAttribute("aria-invalid");
  retry = undefined;
}

function close() {
  panel.open = false;
  panel.querySelector("summary").focus();
}

panel.addEventListener("keydown", (event) => event.key === "Escape" && close());
panel.addEventListener("submit", (event) => {
  event.preventDefault();
  const again = retry;
  forgetRefusal();
  close();
  again?.();
});
