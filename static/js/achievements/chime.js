/** The sound of an unlock: small struck bars, more of them and higher as the rarity rises. */

import { recall } from "../sound/memory.js";

const ROOT_HERTZ = 293.66;
const LOUDNESS = 0.09;
const RING_SECONDS = 2.4;

/** A free bar's modes: ratio, strength, and the share of the ring that each lasts. */
const MODES = [
  [1, 1, 1],
  [2.76, 0.22, 0.35],
  [5.4, 0.07, 0.15],
];

/** Semitones above the root, and the seconds between strokes. A fanfare ends on its chord. */
const TUNES = {
  common: { notes: [12], gap: 0, chord: [] },
  uncommon: { notes: [7, 12], gap: 0.16, chord: [] },
  rare: { notes: [7, 12, 16, 19], gap: 0.14, chord: [] },
  epic: { notes: [0, 7, 12, 14, 16, 19], gap: 0.13, chord: [0, 16, 24] },
  legendary: { notes: [-12, -5, 0, 7, 12, 16, 19, 18, 19, 23], gap: 0.15, chord: [-12, 7, 16, 26] },
};

/** @typedef {keyof typeof TUNES} Rarity */

/** Silent before the reader's first gesture, as a browser would hold it back and play it late.
 * @param {Rarity} rarity */
export function chime(rarity) {
  const volume = Math.min(1, Number(recall("volume") ?? 1) || 0);
  if (!navigator.userActivation?.hasBeenActive || !volume || recall("bell") === "off") return;
  const context = new AudioContext();
  const seconds = play(context, rarity, volume);
  setTimeout(() => context.close(), 1000 * (seconds + 0.5));
}

/** @param {BaseAudioContext} context @param {Rarity} rarity @returns {number} its seconds */
export function play(context, rarity, volume = 1) {
  const { notes, gap, chord } = TUNES[rarity];
  const out = new GainNode(context, { gain: LOUDNESS * volume ** 2 });
  out.connect(context.destination);
  const last = (notes.length + 1) * gap;
  for (const [index, note] of notes.entries()) strike(out, note, index * gap);
  for (const note of chord) strike(out, note, last);
  return last + RING_SECONDS;
}

/** @param {GainNode} out @param {number} semitones @param {number} delay in seconds */
function strike(out, semitones, delay) {
  const { context } = out;
  const start = context.currentTime + delay;
  for (const [ratio, strength, lasts] of MODES) {
    const frequency = ratio * ROOT_HERTZ * 2 ** (semitones / 12);
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(strength, start + 0.004);
    level.gain.exponentialRampToValueAtTime(1e-4, start + lasts * RING_SECONDS);
    const tone = new OscillatorNode(context, { frequency });
    tone.connect(level).connect(out);
    tone.start(start);
    tone.stop(start + lasts * RING_SECONDS);
  }
}
