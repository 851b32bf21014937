/** Small curves and clocks that every animation here shares. */

/** @param {number} value */
export const clamp = (value) => Math.min(1, Math.max(0, value));

/** From 0 to 1 as `value` goes from `start` to `end`, gently at both. */
export function rise(value = 0, start = 0, end = 1) {
  const share = clamp((value - start) / (end - start));
  return share * share * (3 - 2 * share);
}

/** Up to 1 and back between `start` and `end`, and quicker on the way up. */
export function swell(value = 0, start = 0, end = 1) {
  const peak = start + 0.3 * (end - start);
  return rise(value, start, peak) - rise(value, peak, end);
}

/** A number from 0 to 1 that the same integers always give. */
export function luckOf(first = 0, second = 0) {
  let bits = Math.imul(first ^ Math.imul(second + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** From -1 to 1, and mostly near 0. */
export const scatter = () => Math.random() + Math.random() - 1;

/** Eases a set of numbers to another, and can be aimed anew on the way. */
export class Tween {
  #from;
  #to;
  #seconds = 0;
  #elapsed = 0;

  /** @param {Record<string, number>} values */
  constructor(values) {
    this.now = { ...values };
    this.#from = this.#to = values;
  }

  get target() {
    return this.#to;
  }

  /** A slow change that is under way is not hurried by a quick one. */
  aim(values = this.#to, seconds = 0) {
    this.#from = { ...values, ...this.now };
    this.#to = values;
    this.#seconds = Math.max(seconds, this.#seconds - this.#elapsed);
    this.#elapsed = 0;
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.#elapsed += seconds;
    const share = this.#elapsed < this.#seconds ? rise(this.#elapsed, 0, this.#seconds) : 1;
    for (const key in this.#to) {
      this.now[key] = this.#from[key] * (1 - share) + this.#to[key] * share;
    }
  }
}

const SHORTEST_BEAT_SECONDS = 0.9;

/** A pulse. An uneven one races, stalls and skips. */
export class Heart {
  turn = 0;
  beats = 0;
  #stretch = 1;
  #strength = 1;

  /** How far the present beat has swollen, from 0 to 1. */
  get throb() {
    return this.#strength * Math.max(0, Math.sin(2 * Math.PI * this.turn)) ** 4;
  }

  /** @param {number} seconds @param {number} period @param {number} uneven from 0 to 1 */
  advance(seconds, period, uneven) {
    this.turn += seconds / Math.max(SHORTEST_BEAT_SECONDS, period * this.#stretch);
    if (this.turn < 1) return;
    this.turn %= 1;
    this.beats++;
    this.#stretch = Math.exp(uneven * (1.7 * luckOf(this.beats, 1) - 1.1));
    this.#strength = luckOf(this.beats, 2) < 0.25 * uneven ? 0 : 1;
  }
}
