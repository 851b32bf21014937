/**
 * Tells a world that chooses its own speed whether its reader is here: the page is visible, and was
 * touched in the last two minutes. Each answer is the header's line on the speed.
 */

import { newKey } from "../layout/form-keys.js";
import { morph } from "../layout/refresh.js";
import { showFailure } from "../layout/status.js";

const REPORT_GAP_MS = 10_000;
const LONGEST_IDLE_MS = 120_000;

const tab = newKey();
let touchedAt = Date.now(); // not performance.now, which may stop while the device sleeps
let isHere = false;
let timer = 0;
let newest = 0;

const line = () => document.querySelector("#world-clock[data-report]");

function report() {
  clearTimeout(timer);
  const address = line()?.getAttribute("data-report");
  const idleMs = Math.max(0, Date.now() - touchedAt);
  isHere = Boolean(address) && !document.hidden && idleMs < LONGEST_IDLE_MS;
  if (!address) return;
  if (isHere) timer = setTimeout(report, Math.min(REPORT_GAP_MS, LONGEST_IDLE_MS - idleMs));
  // A lost report needs no retry: without one, the world only keeps real time.
  send(address, { tab, idle_seconds: isHere ? String(idleMs / 1000) : "" });
}

/** @param {string} address @param {Record<string, string>} fields @returns {Promise<boolean>} */
async function send(address, fields) {
  const number = ++newest;
  const headers = { "Bardo-Presence": "1" };
  const body = new URLSearchParams(fields);
  try {
    const response = await fetch(address, { method: "POST", headers, body, keepalive: true });
    if (!response.ok || response.redirected) return false;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const [shown, newer] = [line(), page.getElementById("world-clock")];
    if (shown && newer && number === newest) await morph(shown, newer);
    return true;
  } catch {
    return false;
  }
}

function arrive() {
  if (!isHere && !document.hidden && Date.now() - touchedAt < LONGEST_IDLE_MS) report();
}

function touch() {
  touchedAt = Date.now();
  arrive();
}

// Not "scroll", which a page that is drawn again can cause by itself.
for (const type of ["pointerdown", "pointermove", "touchmove", "wheel", "keydown"])
  addEventListener(type, touch, { capture: true, passive: true });
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) touch();
  else if (isHere) report();
});
document.addEventListener("bardo:page", arrive);

document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest?.("[data-pace]");
  if (!button || event.detail > 1) return; // the second of two taps would undo the first
  const holds = button.getAttribute("value") ?? "";
  const isDone = await send(button.getAttribute("data-pace") ?? "", { holds });
  showFailure(isDone ? "" : "The speed was not changed. Reload the page, and try again.");
});
