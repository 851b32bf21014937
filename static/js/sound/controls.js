/** Ties a Player to the page's markup. Listeners sit on the document, so pages may be swapped. */

import { isEngineWanted, wantEngine } from "./engines.js";
import { fetchText } from "./fetching.js";
import { bindMediaKeys } from "./media-keys.js";
import { downloadWav, verify } from "./proofs.js";
import { bindVisualisers } from "./visualiser.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./player.js").Piece} Piece */

const STARTERS = "[data-play], [data-play-all], [data-listen], [data-key]";

/** @param {Player} player */
export function bindControls(player) {
  for (const type of ["pointerover", "focusin"]) {
    on(type, STARTERS, (button) => player.prepare(button.dataset.preview));
  }
  on("click", "[data-play]", (button) => press(player, tokenPiece(button)));
  on("click", "[data-play-all]", (button) => {
    if (isQueued(player, button)) player.toggle();
    else if (playlistOf(button).length) player.play(playlistOf(button));
  });
  on("click", "[data-verify]", verify);
  on("click", "[data-wav]", downloadWav);
  on("click", "[data-deck-toggle]", () => player.toggle());
  on("click", "[data-deck-skip]", (button) => player.skip(Number(button.dataset.deckSkip)));
  on("click", "[data-deck-close]", () => player.stop());
  on("input", "[data-deck-volume]", (field) => player.setVolume(Number(field.value)));
  on("change", "[data-deck-sleep]", (field) => player.sleepAfter(Number(field.value)));
  on("change", "[data-deck-span]", (field) => {
    player.span = Number(field.value);
  });
  on("change", "[data-deck-engine]", (field) => {
    wantEngine(field.checked);
    if (player.isActive && player.piece?.preview) player.restart();
  });

  player.addEventListener("change", () => show(player));
  document.addEventListener("bardo:page", () => show(player));
  show(player);
  bindMediaKeys(player);
  bindVisualisers(player);
}

/**
 * Plays a piece, or pauses and resumes it if it is the one in the deck.
 * @param {Player} player
 * @param {Piece} piece
 */
export function press(player, piece) {
  if (player.piece?.key === piece.key) player.toggle();
  else player.play([piece]);
}

/**
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLInputElement, event: Event) => void} act
 */
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) act(/** @type {HTMLInputElement} */ (element), event);
  });
}

/**
 * @param {HTMLElement} button
 * @returns {Piece}
 */
function tokenPiece(button) {
  const { title = "", snapshot = "", engine = "", preview, href, art } = button.dataset;
  // "#id" names a snapshot within the page, which is read now as the page may soon be gone.
  const embedded = snapshot.startsWith("#") && document.querySelector(snapshot)?.textContent;
  /** @type {Piece["score"]} */
  const score = async (hear, signal) => hear(embedded || (await fetchText(snapshot, signal)));
  return { key: keyOf(button), title, engine, preview, href, art, score };
}

/** @param {HTMLElement} button */
export function keyOf({ dataset }) {
  return dataset.key ?? dataset.song ?? dataset.snapshot ?? "";
}

/** @param {HTMLElement} button */
function playlistOf(button) {
  const pieces = all("[data-play]", button.closest("[data-playlist]") ?? document).map(tokenPiece);
  return [...new Map(pieces.map((piece) => [piece.key, piece])).values()];
}

/**
 * @param {Player} player
 * @param {HTMLElement} button
 */
function isQueued(player, button) {
  /** @param {Piece[]} pieces */
  const keys = (pieces) => pieces.map((piece) => piece.key).join(" ");
  return player.queue.length > 0 && keys(player.queue) === keys(playlistOf(button));
}

/** @param {Player} player */
function show(player) {
  const { piece, rendition, state, isActive } = player;
  for (const button of all("[data-play], [data-listen], [data-key]")) {
    button.ariaPressed = String(isActive && piece?.key === keyOf(button));
  }
  for (const button of all("[data-play-all]")) {
    button.ariaPressed = String(isActive && isQueued(player, button));
  }
  for (const deck of all("[data-deck]")) {
    const { source = "", dropouts = 0 } = rendition ?? {};
    Object.assign(deck.dataset, { state, source, dropouts, queue: player.queue.length > 1 });
  }
  for (const button of all("[data-deck-toggle]")) button.ariaPressed = String(isActive);
  for (const field of all("[data-deck-volume]")) field.value = String(player.volume);
  for (const field of all("[data-deck-engine]")) field.checked = isEngineWanted();
  for (const field of all("[data-deck-sleep]")) if (!player.sleepAt) field.value = "0";
  for (const status of all("[data-deck-status]")) setText(status, describe(player));
  for (const title of all("[data-deck-title]")) {
    setText(title, piece?.title ?? "");
    setAttribute(title, "href", piece?.href);
  }
  for (const art of all("[data-deck-art]")) setAttribute(art, "src", piece?.art || "data:,");
}

/** @param {Player} player */
function describe({ state, piece, rendition, queue, index, sleepAt }) {
  if (state === "idle") return "";
  if (state === "failed") return `This cannot be played: ${rendition?.trouble}.`;
  const bedtime = sleepAt && new Date(sleepAt).toLocaleTimeString([], { timeStyle: "short" });
  return [
    queue.length > 1 && `${index + 1} of ${queue.length}`,
    state === "paused" ? "Paused" : describeSound(rendition, piece?.live),
    bedtime && `until ${bedtime}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Player["rendition"]} rendition
 * @param {boolean} [live]
 */
function describeSound(rendition, live) {
  const { source, trouble } = rendition ?? {};
  if (source === "engine") {
    if (trouble) return `Playing on without the last change: ${trouble}`;
    return live ? "Live, as it feels now" : "Made here as you listen, without end";
  }
  if (!source) return "Waking the engine…";
  if (trouble) return `Looping the preview. The engine cannot play: ${trouble}`;
  return isEngineWanted() ? "A short loop, while the full music loads" : "Looping the preview";
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
function all(selector, within = document) {
  return /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Only on a change, or a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | undefined} value
 */
function setAttribute(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
