/**
 * News from all of a person's Golems, in three tiers. Danger stays until it is dismissed. The rest
 * is rationed by real time, so a fast world is no noisier: what is left out has its unread mark.
 */

import { watchNews } from "../live.js";

/** @typedef {import("../live.js").News} News */

const MOST_SHOWN = 3;
const BUSY_MS = 20_000;
const TIERS = {
  critical: { lastsMs: 0, restMs: 0 },
  high: { lastsMs: 10_000, restMs: 6000 },
  normal: { lastsMs: 5000, restMs: 20_000 },
};

const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("toast"));
let threshold = "none";
let stop = () => {};
const shownAt = { critical: -Infinity, high: -Infinity, normal: -Infinity };
const phone = matchMedia("(width < 40rem)");
let touchedAt = -Infinity;

// On a phone a toast always covers something, so only danger interrupts someone who is busy.
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => (touchedAt = performance.now()), { capture: true, passive: true });
const isBusy = () => phone.matches && performance.now() - touchedAt < BUSY_MS;

// Signing in or out, or changing the threshold, swaps the page and not the document.
document.addEventListener("bardo:page", () => {
  const wanted = document.getElementById("page")?.dataset.toasts ?? "none";
  if (wanted === threshold) return;
  threshold = wanted;
  stop();
  shelf.replaceChildren();
  stop = wanted === "none" ? () => {} : watchNews((all) => all.forEach(offer));
});

shelf.addEventListener("click", (event) => {
  /** @type {Element} */ (event.target).closest("a, button")?.closest(".toast")?.remove();
});

/** @returns {boolean} whether there was any to dismiss */
export function dismissDanger() {
  const toast = shelf.querySelector(".critical");
  toast?.remove();
  return toast !== null;
}

/** @param {News} news */
function offer(news) {
  const { lastsMs, restMs } = TIERS[news.tier];
  if (news.tier === "critical") {
    shelf.querySelector(`.critical[data-golem-id="${news.golem_id}"]`)?.remove();
    if (shelf.childElementCount >= MOST_SHOWN) {
      (shelf.querySelector(".toast:not(.critical)") ?? shelf.firstElementChild)?.remove();
    }
  } else {
    // Small news waits behind gold news, and never the other way round.
    const isRested = performance.now() - Math.max(shownAt.high, shownAt[news.tier]) >= restMs;
    if (document.hidden || isBusy() || !isRested || shelf.childElementCount >= MOST_SHOWN) return;
  }
  shownAt[news.tier] = performance.now();
  const toast = shelf.appendChild(build(news));
  if (lastsMs) expire(toast, lastsMs);
}

/** @param {News} news */
function build(news) {
  const toast = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const [label, sureness, link] = /** @type {HTMLElement[]} */ ([...toast.children]);
  toast.classList.add(news.tier);
  toast.dataset.golemId = String(news.golem_id);
  label.textContent = news.golem;
  link.textContent = news.sentence;
  link.setAttribute("href", news.url);
  if (news.confidence !== null) {
    toast.classList.add("insight");
    label.append(" · A new insight");
    sureness.hidden = false;
    sureness.children[0].textContent = `${Math.round(100 * news.confidence)}%`;
  }
  return toast;
}

/** One that is being read stays. @param {HTMLElement} toast @param {number} ms */
function expire(toast, ms) {
  setTimeout(
    () => (toast.matches(":hover, :focus-within") ? expire(toast, ms) : toast.remove()),
    ms,
  );
}
