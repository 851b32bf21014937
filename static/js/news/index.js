/** Turns notifications on in this browser, or says why it cannot. The page holds the words. */

const PATIENCE_MS = 30_000;

document.addEventListener("bardo:page", () => {
  const form = document.querySelector("form[data-push-key]");
  if (form && !form.hasAttribute("data-checked")) {
    form.setAttribute("data-checked", "");
    show(form, obstacle());
  }
});

document.addEventListener("click", async (event) => {
  const target = /** @type {Element} */ (event.target);
  const copier = target.closest?.("[data-copies]");
  if (copier) await copy(copier);
  const button = target.closest?.("[data-subscribes]");
  if (!(button instanceof HTMLButtonElement) || !button.form) return;
  const { form } = button;
  button.disabled = true;
  show(form, "asking");
  try {
    if ((await Notification.requestPermission()) !== "granted") {
      show(form, obstacle() || "unanswered");
      return;
    }
    const late = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
    const subscription = await Promise.race([subscribe(form), late]);
    form.subscription.value = JSON.stringify(subscription);
    form.requestSubmit();
  } catch {
    show(form, "failed");
  } finally {
    button.disabled = false;
  }
});

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // Only Apple's browsers have `standalone`, and they push only to an installed app.
    return /** @type {any} */ (navigator).standalone === false ? "uninstalled" : "unsupported";
  }
  return Notification.permission === "denied" ? "blocked" : "";
}

/** @param {Element} form @param {string} state */
function show(form, state) {
  for (const note of document.querySelectorAll("[data-push-note]")) {
    note.toggleAttribute("hidden", note.getAttribute("data-push-note") !== state);
  }
  form.toggleAttribute("hidden", ["insecure", "uninstalled", "unsupported"].includes(state));
}

/** @param {HTMLFormElement} form */
async function subscribe(form) {
  await navigator.serviceWorker.register(form.dataset.worker ?? "");
  const { pushManager } = await navigator.serviceWorker.ready;
  const key = (form.dataset.pushKey ?? "").replaceAll("-", "+").replaceAll("_", "/");
  const applicationServerKey = Uint8Array.from(atob(key), (letter) => letter.charCodeAt(0));
  // An earlier one may have been ended by its service, or made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** Plain http has no clipboard, so there the text is only selected. @param {Element} button */
async function copy(button) {
  const source = document.getElementById(button.getAttribute("data-copies") ?? "");
  if (!(source instanceof HTMLInputElement)) return;
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: now copy it";
  }
}
