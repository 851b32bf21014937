/** Single keys, for a person who has not switched them off. A link's key is its `data-shortcut`. */

import { openCommands, ownGolems } from "./commands.js";
import { goBack, visit } from "./navigation.js";
import { dismissDanger } from "./toasts.js";

const TYPING = "input:not([type=checkbox], [type=radio]), select, textarea, [contenteditable]";

/** @type {Record<string, [string, () => unknown]>} */
const ACTS = {
  ":": ["The command bar", openCommands],
  "/": ["Search this page's list", search],
  "[": ["The section before", () => turn(-1)],
  "]": ["The section after", () => turn(1)],
  Escape: ["Back, to the page as you left it", () => dismissDanger() || goBack()],
  "?": ["This list", showKeys],
};

// On the window, so that a part of the page can take a key first.
addEventListener("keydown", (event) => {
  // AltGr, which many layouts need for [ and ], reports as Ctrl and Alt together.
  const isChord = event.metaKey || (event.ctrlKey && !event.altKey);
  const isMenu = event.altKey && !event.ctrlKey && /^[a-z]$/.test(event.key);
  if (event.defaultPrevented || event.repeat || event.isComposing || isChord || isMenu) return;
  if (!document.querySelector("#page[data-shortcuts]") || isBusy(event)) return;
  const act = ACTS[event.key]?.[1] ?? follower(event.key);
  if (!act) return;
  event.preventDefault();
  act();
});

/** @param {KeyboardEvent} event */
function isBusy(event) {
  const typing = /** @type {Element} */ (event.target).closest?.(TYPING);
  return (
    typing || document.querySelector("dialog[open], :popover-open") || document.fullscreenElement
  );
}

/** @returns {HTMLAnchorElement[]} */
const keyed = () => [.../** @type {any} */ (document.querySelectorAll("a[data-shortcut]"))];

/** @param {string} key */
function follower(key) {
  const link = keyed().find((each) => each.dataset.shortcut === key);
  if (link) return () => link.click();
  const hearth = key === "h" && ownGolems()[0]?.getAttribute("href");
  return hearth ? () => visit(hearth) : undefined;
}

function search() {
  const field = document.querySelector("main input[type=search]");
  if (field instanceof HTMLInputElement) field.focus();
  else openCommands();
}

/** @param {number} step */
function turn(step) {
  const links = [...document.querySelectorAll(".sections a")];
  const here = links.findIndex((link) => link.hasAttribute("aria-current"));
  /** @type {HTMLElement | undefined} */ (links.at((here + step) % links.length))?.click();
}

function showKeys() {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("keys"));
  const rows = [
    ...Object.entries(ACTS).map(([key, [meaning]]) => [key.replace("Escape", "Esc"), meaning]),
    ...keyed().map(({ dataset: { shortcut: key }, textContent }) => [
      key,
      key === "h" ? "Hearth" : textContent,
    ]),
  ];
  const cell = (/** @type {string} */ tag, /** @type {unknown} */ textContent) =>
    Object.assign(document.createElement(tag), { textContent });
  const cells = rows.flatMap(([key, meaning]) => [cell("dt", key), cell("dd", meaning)]);
  dialog.querySelector("dl")?.replaceChildren(...cells);
  dialog.showModal();
}
