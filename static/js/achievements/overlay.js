/** One unlock or ceremony on the screen. It takes neither the focus nor a key from the page. */

import { stillness } from "../spectre/frames.js";
import { chime } from "./chime.js";

const UNLOCK_MS = 5000;
const CEREMONY_MS = 5500;
const CARD_MS = 12_000;
const BEAT_MS = 100;

const stage = /** @type {HTMLElement} */ (document.getElementById("honours"));

/** The death cinematic is a dialog too. */
export const isUpstaged = () =>
  Boolean(document.hidden || document.fullscreenElement || document.querySelector("dialog[open]"));

/**
 * @param {HTMLElement} honour as the portal rendered it
 * @returns {Promise<boolean>} false if something more important cut it short
 */
export function present(honour) {
  const isCeremony = honour.dataset.act === "ceremony";
  const opensAt = isCeremony && !stillness.matches ? CEREMONY_MS : 0;
  const endsAt = opensAt + (isCeremony ? CARD_MS : UNLOCK_MS);
  honour.classList.toggle("veiled", opensAt > 0);
  stage.replaceChildren(honour);

  return new Promise((resolve) => {
    const over = new AbortController();
    const { signal } = over;
    let shownMs = 0;
    let waitedMs = 0;
    let hasBegun = false;
    // A pointer that it has merely opened under does not hold it.
    let held = ":focus-within";
    honour.addEventListener("pointermove", () => {
      held = ":focus-within, :hover";
    });

    /** @param {boolean} wasSeen */
    function end(wasSeen) {
      over.abort();
      clearInterval(timer);
      honour.remove();
      resolve(wasSeen);
    }

    const timer = setInterval(() => {
      if (isUpstaged()) return end(false);
      if (!hasBegun) {
        waitedMs += BEAT_MS;
        hasBegun = isDressed(honour) || waitedMs >= 1000;
        if (hasBegun) celebrate(honour.dataset);
        return;
      }
      shownMs += BEAT_MS;
      if (shownMs >= opensAt) honour.classList.remove("veiled");
      // One that is being read stays.
      if (shownMs >= endsAt && !honour.matches(held)) end(true);
    }, BEAT_MS);

    /** @param {KeyboardEvent} event */
    function onKey(event) {
      // Escape would otherwise also go Back.
      if (event.key === "Escape") event.preventDefault();
      else if (event.repeat || honour.matches(":focus-within")) return;
      end(true);
    }
    document.addEventListener("keydown", onKey, { signal });
    honour.addEventListener("click", ({ target }) => {
      // After the page has heard the click, and followed the link.
      if (/** @type {Element} */ (target).closest("a, button")) setTimeout(end, 0, true);
    });
  });
}

/** A Spectre cannot react until it has fetched its form. @param {HTMLElement} honour */
const isDressed = (honour) =>
  /** @type {any} */ (honour.querySelector("bardo-spectre"))?.creature !== null;

/** @param {DOMStringMap} honour */
function celebrate({ act, rarity, golem }) {
  const detail = { act, rarity, golem: Number(golem) };
  document.dispatchEvent(new CustomEvent("bardo:spectre", { detail }));
  chime(/** @type {import("./chime.js").Rarity} */ (rarity));
}
