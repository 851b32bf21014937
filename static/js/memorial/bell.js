/** One stroke of a deep bell, tuned as a founder tunes one: with a minor third in it. */

export const PRIME_HERTZ = 146.83;
export const RING_SECONDS = 5;

const STRIKE_SECONDS = 0.004;
const LOUDNESS = 0.125;

/** Each mode's ratio to the prime, its strength, the share of the ring it lasts, and its beat. */
export const MODES = [
  [0.5, 0.7, 1.25, 0.35], // hum
  [1, 0.75, 1.1, 0.6], // prime
  [1.19, 0.8, 1, 0.9], // tierce
  [1.5, 0.25, 0.7, 1.3], // quint
  [2, 1, 0.95, 0.8], // nominal
  [2.51, 0.3, 0.5, 1.7],
  [2.66, 0.25, 0.45, 2.1],
  [3.01, 0.6, 0.55, 1.4],
  [4.16, 0.4, 0.36, 2.3],
  [5.43, 0.24, 0.24, 2.9],
  [6.8, 0.14, 0.16, 3.3],
  [8.22, 0.09, 0.1, 3.9],
  [11.3, 0.07, 0.04, 5],
  [14.7, 0.05, 0.025, 6],
];

/** @param {BaseAudioContext} context @param {number} volume from 0 to 1, as the ear judges it */
export function ringBell(context, volume = 1) {
  const start = context.currentTime;
  const end = start + RING_SECONDS;
  const out = new GainNode(context, { gain: LOUDNESS * volume ** 2 });
  out.gain.setValueAtTime(out.gain.value, end - 1);
  out.gain.linearRampToValueAtTime(0, end);
  out.connect(context.destination);
  for (const [ratio, strength, lasts, beat] of MODES) {
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(strength, start + STRIKE_SECONDS);
    level.gain.setTargetAtTime(0, start + STRIKE_SECONDS, (lasts * RING_SECONDS) / 3.6);
    level.connect(out);
    // No bell is quite round, so each mode is a close pair, and warbles.
    for (const [apart, share] of [
      [0, 1],
      [beat, 0.35],
    ]) {
      const tone = new OscillatorNode(context, { frequency: ratio * PRIME_HERTZ + apart });
      tone.connect(new GainNode(context, { gain: share })).connect(level);
      tone.start(start);
      tone.stop(end);
    }
  }
}
