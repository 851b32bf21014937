/** "Verify" and "Download WAV": both render a token's first minute afresh, in this browser. */

import { Engine } from "./engine.js";
import { fetchText, messageOf } from "./fetching.js";
import { SONG_RATE } from "./reservoir.js";
import { wavFile } from "./wav.js";

const HASHED_SECONDS = 60;

/** @param {HTMLElement} button */
export async function verify(button) {
  const result = resultFor(button);
  delete result.dataset.hash;
  const excerpt = await renderFor(button, result);
  if (!excerpt) return;
  const matches = excerpt.sha256 === button.dataset.expected;
  Object.assign(result.dataset, { hash: excerpt.sha256, outcome: matches ? "match" : "mismatch" });
  result.textContent = matches
    ? "Verified. The minute made in this browser matches the token’s hash, sample for sample."
    : `Not the same. This browser’s minute hashes to ${excerpt.sha256}.`;
}

/** @param {HTMLElement} button */
export async function downloadWav(button) {
  const result = resultFor(button);
  const excerpt = await renderFor(button, result);
  if (!excerpt) return;
  saveFile(wavFile(excerpt.pcm, SONG_RATE), `${button.dataset.title || "song"}.wav`);
  result.textContent = "The first minute is in your downloads, lossless and unfaded.";
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} result Shows progress, and what went wrong if anything does.
 */
async function renderFor(button, result) {
  if (button.ariaDisabled === "true") return null;
  // Not `disabled`, which would throw the keyboard's focus away.
  button.ariaDisabled = result.ariaBusy = "true";
  delete result.dataset.outcome;
  result.textContent = "Waking the engine…";
  /** @type {Engine | undefined} A worker of its own, so that the music does not wait. */
  let engine;
  try {
    const snapshot = await fetchText(button.dataset.snapshot ?? "");
    engine = await Engine.load(button.dataset.engine ?? "");
    return await engine.render(snapshot, HASHED_SECONDS, (done) => {
      result.textContent = `Rendering the first minute… ${Math.round(100 * done)}%`;
    });
  } catch (error) {
    result.dataset.outcome = "failed";
    result.textContent = `The engine could not render this: ${messageOf(error)}.`;
    return null;
  } finally {
    engine?.close();
    button.ariaDisabled = result.ariaBusy = null;
  }
}

/**
 * The nearest place for a result; on a page with none, nobody sees it.
 * @param {Element} from
 * @returns {HTMLElement}
 */
function resultFor(from) {
  /** @type {HTMLElement | null} */
  const result = from.querySelector("[data-verify-result]");
  if (result) return result;
  return from.parentElement ? resultFor(from.parentElement) : document.createElement("output");
}
