/** What a Spectre does when something happens to its Golem. */

import { shifted } from "./cloud.js";
import { BONE } from "./face.js";

/** @import {Creature} from "./creature.js" */

export const GOLD = [214, 178, 84];

const RED = [236, 76, 76];
const ROSE_HUE = 335;
// Deeper than any Spectre's own, so that a sibling's hue can be told from it.
const DEEP_ROSE = [222, 108, 156];
const ROSE = [204, 147, 171];
// In one heartbeat. It is about three of a minute's usual swings.
const SUDDEN_FALL = -0.002;

/** @type {Record<string, (creature: Creature, event: any) => void>} */
const BY_EVENT = {
  "heartbeat.tick"(creature, { tier, move }) {
    if (creature.gesture("thought", 1 + tier, { size: tier / 2 })) {
      creature.jolt(0.002 + 0.005 * tier);
    }
    if (move > SUDDEN_FALL) return;
    creature.spark("fleck", Math.min(90, Math.round((24 * move) / SUDDEN_FALL)), RED);
    creature.gesture("squeeze", 0.6, { size: 0.5 });
  },
  "trading.swap_executed"(creature, { pnl }) {
    if (!(pnl > 0)) return;
    creature.spark("sparkle", 60, GOLD);
    creature.gesture("flare", 2);
  },
  "daimon.emotional_shift"(creature, { emotion }) {
    if (emotion === "fear") creature.gesture("squeeze", 0.3);
    if (emotion === "surprise") creature.gesture("gasp", 0.5);
    if (emotion === "anger") creature.jolt(0.03);
  },
  "clade.knowledge_received"(creature, { hue }) {
    if (!creature.gesture("glow", 1.5, { size: 0.4, delay: 0.9 })) return;
    creature.spark("wave", 160, shifted(DEEP_ROSE, (hue - ROSE_HUE) / 360));
  },
};

/** @param {Creature} creature @param {{type: string}} event */
export function feel(creature, event) {
  BY_EVENT[event.type]?.(creature, event);
}

const UNLOCKS = /** @type {const} */ ({
  common: { flight: "burst", count: 30, colour: [186, 184, 196] },
  uncommon: { flight: "burst", count: 60, colour: [190, 140, 96] },
  rare: { flight: "burst", count: 100, colour: [214, 214, 226] },
  epic: { flight: "fountain", count: 150, colour: ROSE },
  legendary: { flight: "starfield", count: 200, colour: GOLD },
});

/** Each rarity does all that the one below it does. @param {Creature} creature */
export function celebrate(creature, rarity = "common") {
  const rank = Object.keys(UNLOCKS).indexOf(rarity);
  if (rank < 0) return;
  const { flight, count, colour } = Object.values(UNLOCKS)[rank];
  creature.gesture("squeeze", 1.1);
  if (rank >= 1) creature.gesture("flare", 2);
  if (rank >= 2) creature.gesture("glow", 3);
  creature.spark(flight, count, [...colour]);
}

/** A new tier: it brightens, draws tight and settles, and its eyes flash bone. */
export function ascend(/** @type {Creature} */ creature) {
  creature.gesture("glow", 5);
  creature.gesture("squeeze", 1.4, { size: 1.5, delay: 3 });
  creature.gesture("bone", 1.5, { delay: 4 });
  creature.gesture("flare", 1.5, { delay: 4 });
  creature.spark("wave", 120, BONE);
}
