/** Each form carries a key, by which the server knows a repeat. See apps/common/submissions. */

export const KEY_FIELD = "form_key";
/** On a fast connection the second of two taps lands on the next page, whose keys are new. */
const DOUBLE_TAP_MS = 350;

let last = { contents: "", at: 0 };

document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!keyOf(form)) return;
    const action = form.getAttribute("action") ?? "";
    // A toggle's button changes under the finger, so a second tap would undo the first.
    const contents = form.hasAttribute("data-toggles")
      ? action
      : contentsOf(action, new FormData(form, event.submitter));
    if (contents === last.contents && event.timeStamp - last.at < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { contents, at: event.timeStamp };
  },
  { capture: true },
);

// A wallet's form asks what to sign, and each try needs a fresh answer.
document.addEventListener("formdata", (event) => {
  const { target, formData } = /** @type {FormDataEvent} */ (event);
  if (/** @type {Element} */ (target).matches("[data-wallet]")) formData.delete(KEY_FIELD);
});

/** What a form asks for, whichever copy of the page it is on. @param {string} action @param {FormData} fields */
export function contentsOf(action, fields) {
  const asked = [...fields]
    .filter(([name]) => name !== KEY_FIELD && name !== "csrfmiddlewaretoken")
    .map(([name, value]) => [name, value instanceof File ? [value.name, value.size] : value]);
  return JSON.stringify([action, asked]);
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * A form that is drawn again keeps its key, so that a retry after a refresh is still a repeat.
 * @param {Element} shown
 * @param {Element} newer
 */
export function carryKeys(shown, newer) {
  const forms = [...shown.querySelectorAll("form"), ...(shown.matches("form") ? [shown] : [])];
  const keys = new Map(forms.map((form) => [form.getAttribute("action"), keyOf(form)?.value]));
  for (const field of newer.querySelectorAll(`input[name=${KEY_FIELD}]`)) {
    const key = keys.get(field.closest("form")?.getAttribute("action") ?? null);
    if (key) field.setAttribute("value", key);
  }
}

/** @param {Element} form @returns {HTMLInputElement | null} */
const keyOf = (form) => form.querySelector(`input[name=${KEY_FIELD}]`);
