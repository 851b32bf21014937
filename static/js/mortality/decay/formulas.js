/** How far a page has decayed, from its Golem's three clocks. */

import { clamp, luckOf } from "../../spectre/motion.js";

/** @typedef {{economic: number, epistemic: number, stochastic: number, vitality: number}} Clocks */
/** @typedef {ReturnType<typeof decayOf>} Decay */

export const KINDS = /** @type {const} */ (["shaded", "smudged", "paled", "unpaid"]);

const LEAKS_UNDER = 0.3;
const FAILS_UNDER = 0.1;
// Each letter stays as it is for this long, so damage wanders and does not flicker.
const LETTER_SECONDS = 8;

/** @param {Clocks} clocks */
export function decayOf({ economic, epistemic, stochastic, vitality }) {
  const leak = Number(vitality < LEAKS_UNDER) + Number(vitality < FAILS_UNDER);
  return {
    stage: ["apart", "leaking", "failing"][leak],
    columns: Math.floor((1 - economic) * 8),
    corruption: (1 - epistemic) * 0.15,
    glitch: (1 - stochastic) * 0.3,
    // A corrupt letter only pales at first. This is the share of them that cannot be read.
    severity: clamp((0.65 - epistemic) / 0.3 + leak / 2),
    // Each clock leaks into another's channel: money into the text, a failing mind into the
    // rules, and chance into the figures in the margins.
    unpaid: leak * (1 - economic) * 0.04,
    unsteady: leak * (1 - epistemic) * 0.5,
    garbled: leak * (1 - stochastic) * 0.5,
    // At the very end the page tears every few seconds, however much luck is left.
    collapse: leak === 2 ? 0.25 : 0,
  };
}

/**
 * Which letters of a text are lost in a given second, and how each is painted.
 * @param {string} text
 * @param {Pick<Decay, "corruption" | "severity" | "unpaid">} decay
 * @param {number} second
 * @returns {{start: number, end: number, kind: (typeof KINDS)[number]}[]}
 */
export function lostLetters(text, { corruption, severity, unpaid }, second) {
  let seed = text.length;
  for (let at = 0; at < Math.min(text.length, 12); at++)
    seed = (31 * seed + text.charCodeAt(at)) | 0;
  /** @type {ReturnType<typeof lostLetters>} */
  const lost = [];
  for (const { 0: letter, index } of text.matchAll(/\S\p{M}*/gu)) {
    const era = Math.floor(second / LETTER_SECONDS + luckOf(seed, index));
    const luck = luckOf(seed + 7919 * era, index + 1);
    if (luck >= corruption + unpaid) continue;
    const bounds = [severity / 3, severity, 1].map((share) => share * corruption);
    const kind = KINDS[bounds.filter((bound) => luck >= bound).length];
    lost.push({ start: index, end: index + letter.length, kind });
  }
  return lost;
}
