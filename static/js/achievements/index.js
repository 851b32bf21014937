/**
 * The queue of unlocks and ceremonies. The portal keeps it, and hands over one at a time, so that
 * none is lost with a closed tab and none shows in two.
 */

import { stillness } from "../spectre/frames.js";
import { isUpstaged, present } from "./overlay.js";

const GAP_MS = 500;
const TYPING_MS = 2000;
const LONGEST_BIRTH_MS = 10_000;

/** @type {HTMLElement[]} those that the reader has asked to see again */
const reopened = [];
let isOwed = false;
let isRunning = false;
let typedAt = -Infinity;

document.addEventListener("input", () => {
  typedAt = performance.now();
});
document.addEventListener("bardo:honours", () => {
  isOwed = true;
  run();
});
document.addEventListener("click", ({ target }) => {
  const kept = /** @type {Element} */ (target).closest?.("[data-reopen]")?.nextElementSibling;
  if (!(kept instanceof HTMLTemplateElement)) return;
  reopened[0] = honourIn(kept);
  run();
});

const rest = () => new Promise((resolve) => setTimeout(resolve, GAP_MS));

/** @param {HTMLTemplateElement} template */
const honourIn = (template) =>
  /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);

async function run() {
  if (isRunning) return;
  isRunning = true;
  while (reopened.length || isOwed) {
    await quiet();
    const honour = reopened.pop() ?? (await claim());
    while (honour && !(await present(honour))) await quiet();
    if (honour) await rest();
  }
  isRunning = false;
}

/** Waits until nothing else has the reader's attention. */
async function quiet() {
  // A birth that is scrolled out of sight stands still, and might never end.
  const patience = performance.now() + LONGEST_BIRTH_MS;
  const spectres = () => /** @type {any[]} */ ([...document.querySelectorAll("bardo-spectre")]);
  const isBirth = () => !stillness.matches && spectres().some((each) => each.creature?.rite);
  const isTyping = () => performance.now() - typedAt < TYPING_MS;
  while (isUpstaged() || isTyping() || (performance.now() < patience && isBirth())) await rest();
}

/** After a failure, the socket says again what is owed when it has reconnected. */
async function claim() {
  isOwed = false;
  const token = document.querySelector("#page [name=csrfmiddlewaretoken]")?.getAttribute("value");
  const url = document.getElementById("honours")?.dataset.next ?? "";
  const headers = { Accept: "text/html", "X-CSRFToken": token ?? "" };
  const template = document.createElement("template");
  try {
    const response = await fetch(url, { method: "POST", headers, redirect: "error" });
    if (response.status !== 200) return null;
    template.innerHTML = await response.text();
  } catch {
    return null;
  }
  isOwed = true;
  return honourIn(template);
}
