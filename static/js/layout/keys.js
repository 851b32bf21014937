/** Single keys, for a person who has not switched them off. A link's key is its `data-shortcut`. */

import { directories, openCommands, ownGolems } from "./commands.js";
import { goBack, visit } from "./navigation.js";
import { dismissDanger } from "./toasts.js";

const TYPING = "input:not([type=checkbox], [type=radio]), select, textarea, [contenteditable]";

/** @type {Record<string, [string, () => unknown]>} */
const ACTS = {
  ":": ["The command bar", openCommands],
  "/": ["Search this page's list", search],
  "[": ["The page before, in the menu", () => turn(-1)],
  "]": ["The page after", () => turn(1)],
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

const keyed = () =>
  directories()
    .flat()
    .filter((link) => link.dataset.shortcut);

/** @param {string} key */
function follower(key) {
  const link = keyed().find((each) => each.dataset.shortcut === key);
  const url = (link ?? (key === "h" ? ownGolems()[0] : undefined))?.getAttribute("href");
  return url ? () => visit(url) : undefined;
}

function search() {
  const field = document.querySelector("main input[type=search]");
  if (field instanceof HTMLInputElement) field.focus();
  else openCommands();
}

/** @param {number} step */
function turn(step) {
  const [links] = directories();
  const here = links.findIndex((link) => link.hasAttribute("data-current"));
  const url = here >= 0 && links.at((here + step) % links.length)?.getAttribute("href");
  if (url) visit(url);
}

function showKeys() {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("keys"));
  const rows = [
    ...Object.entries(ACTS).map(([key, [meaning]]) => [key.replace("Escape", "Esc"), meaning]),
    ...keyed().map((link) => [link.dataset.shortcut, link.title || link.textContent]),
  ];
  const cell = (/** @type {string} */ tag, /** @type {unknown} */ textContent) =>
    Object.assign(document.createElement(tag), { textContent });
  const cells = rows.flatMap(([key, meaning]) => [cell("dt", key), cell("dd", meaning)]);
  dialog.querySelector("dl")?.replaceChildren(...cells);
  dialog.showModal();
}
