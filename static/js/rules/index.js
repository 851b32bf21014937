/** As a rule is typed, asks the server for its mistakes, its reading and its chart. */

import { KEY_FIELD } from "../layout/form-keys.js";
import { showFailure } from "../layout/status.js";

const PAUSE_MS = 300;

let timer = 0;
let asking = new AbortController();

document.addEventListener("input", (event) => {
  const form = /** @type {Element} */ (event.target).closest?.("form[data-preview]");
  if (!(form instanceof HTMLFormElement)) return;
  clearTimeout(timer);
  asking.abort();
  // A fix that was offered for older text would undo what has been typed since.
  for (const fix of form.querySelectorAll("[data-fix]")) fix.setAttribute("disabled", "");
  timer = setTimeout(preview, PAUSE_MS, form);
});

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest?.("[data-fix]");
  const field = button?.closest(".field")?.querySelector("textarea");
  if (!button || !field) return;
  field.value = button.getAttribute("data-fix") ?? "";
  const others = JSON.parse(button.getAttribute("data-others") ?? "{}");
  for (const [name, text] of Object.entries(others)) {
    const other = /** @type {HTMLInputElement} */ (field.form?.elements.namedItem(name));
    other.value = text;
    // A length of bar that the list does not have yet.
    if (other.value !== text) other.append(new Option(`${text} bars`, text, true, true));
    other.closest("details")?.setAttribute("open", "");
  }
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

/** @param {HTMLFormElement} form */
async function preview(form) {
  asking = new AbortController();
  const { signal } = asking;
  const body = new FormData(form);
  body.delete(KEY_FIELD); // a preview changes nothing, so it need not be done only once
  let text;
  try {
    const response = await fetch(form.dataset.preview ?? "", { method: "POST", body, signal });
    if (!response.ok || response.redirected) throw new Error(`answered ${response.status}`);
    text = await response.text();
  } catch {
    if (!signal.aborted) showFailure("The preview could not be brought up to date.");
    return;
  }
  showFailure("");
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const part of form.querySelectorAll("[data-as-typed]")) {
    part.replaceChildren(...(fresh.getElementById(part.id)?.childNodes ?? []));
    const field = part.closest(".field")?.querySelector("[name]");
    field?.setAttribute("aria-invalid", String(part.childElementCount > 0));
    field?.setAttribute("aria-describedby", part.id);
  }
}
