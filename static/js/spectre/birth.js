/** Nine seconds: noise, a drift inward, eyes at the fourth, the oval by the eighth, a first pulse. */

import { luckOf, rise } from "./motion.js";

export const BIRTH_SECONDS = 9;
export const REVEAL_SECONDS = 8;

/** @param {number} time since it began @returns {import("./types.js").Spell | null} */
export function birthAt(time) {
  if (time >= BIRTH_SECONDS) return null;
  const dawn = rise(time, 0, 1.2);
  return {
    eyes: rise(time, 3.6, 4.6),
    pulse: rise(time, REVEAL_SECONDS, BIRTH_SECONDS),
    lamp: rise(time, 2, REVEAL_SECONDS),
    warp(speck, luck, isStar) {
      const home = rise(time, 1 + 2.5 * luck, 5.5 + 2.5 * luck);
      const lost = 1 - home;
      const fate = luckOf(luck * 1e6);
      const radius = Math.sqrt(speck.x * speck.x + speck.y * speck.y);
      const stretch = home + (lost * 1.35 * Math.sqrt(fate)) / radius;
      const turn = lost * (2 + 4 * luck - 0.1 * time);
      const cos = stretch * Math.cos(turn);
      const sin = stretch * Math.sin(turn);
      const x = speck.x * cos - speck.y * sin;
      speck.y = speck.x * sin + speck.y * cos;
      speck.x = x;
      speck.light *= dawn * (isStar ? home ** 3 : 1 - lost * (0.35 + 0.6 * fate));
    },
  };
}
