/** Plays a death that its owner has not seen, or one that anybody asks to see again. */

import { visit } from "../layout/navigation.js";
import { Cinematic } from "./cinematic.js";

const LAST_WORDS = "last-words";

/** Each plays unasked once at most, even if the portal never hears that it was seen. */
const played = new Set();
/** @type {Cinematic | null} */
export let showing = null;

const findRite = () => {
  const rite = document.querySelector("template[data-rite]");
  return rite instanceof HTMLTemplateElement ? rite : null;
};

/** @param {HTMLTemplateElement} rite */
function show(rite) {
  if (showing) return;
  played.add(rite.dataset.rite);
  const parts = document.importNode(rite.content, true);
  const dialog = /** @type {HTMLDialogElement} */ (parts.querySelector("dialog"));
  const token = parts.querySelector("input")?.value ?? "";
  const { unseen, memorial } = rite.dataset;
  const page = location.pathname;
  dialog.addEventListener("close", async () => {
    showing = null;
    if (unseen) await markSeen(unseen, token);
    if (location.pathname === page) goOn(memorial ?? "");
  });
  showing = new Cinematic(dialog, rite.dataset);
  showing.open();
}

/** @param {string} url @param {string} token */
function markSeen(url, token) {
  const request = { method: "POST", headers: { "X-CSRFToken": token }, keepalive: true };
  return fetch(url, { ...request, redirect: "manual" }).catch(() => {});
}

/** @param {string} memorial */
function goOn(memorial) {
  const words = document.getElementById(LAST_WORDS);
  // Not by the notice's own link, which a refresh takes away once the death has been seen.
  if (words) words.focus();
  else visit(`${memorial}#${LAST_WORDS}`);
}

document.addEventListener("bardo:page", () => {
  const rite = findRite();
  if (rite && "due" in rite.dataset && !played.has(rite.dataset.rite)) show(rite);
});

document.addEventListener("click", ({ target }) => {
  const rite = findRite();
  if (rite && target instanceof Element && target.closest("[data-replay]")) show(rite);
});

addEventListener("popstate", () => showing?.close());
