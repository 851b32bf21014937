/** Short-lived lights that events throw off the cloud. */

import { scatter, swell } from "./motion.js";

/**
 * @typedef {{x: number, y: number, vx?: number, vy?: number, fall?: number, curl?: number,
 *   size: number, life: number, delay?: number, tail?: number}} Flight
 *   Speeds are radii a second; `curl` is radians a second about the centre, and `tail` seconds.
 */

const MOST_ALIVE = 400;
const TAIL_GRAINS = 14;

/** @param {number} least @param {number} most */
const between = (least, most) => least + (most - least) * Math.random();

/** @param {number} radius */
function around(radius) {
  const angle = 2 * Math.PI * Math.random();
  return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
}

/** @satisfies {Record<string, () => Flight>} */
export const FLIGHTS = {
  fleck: () => ({
    ...around(between(0.5, 1)),
    vx: 0.08 * scatter(),
    vy: 0.1,
    fall: 0.35,
    size: between(0.005, 0.011),
    life: between(0.9, 1.7),
    delay: between(0, 0.5),
    tail: 0.2,
  }),
  sparkle: () => ({
    ...around(between(0.45, 1)),
    vy: -between(0.08, 0.22),
    fall: -0.04,
    size: between(0.005, 0.012),
    life: between(1.4, 2.6),
    delay: between(0, 0.8),
    tail: 0.35,
  }),
  burst: () => {
    const { x, y } = around(between(0.45, 0.7));
    const speed = between(0.15, 0.6);
    const size = between(0.004, 0.009);
    return { x, y, vx: x * speed, vy: y * speed, size, life: between(1.2, 2.4), tail: 0.3 };
  },
  fountain: () => ({
    x: 0.05 * scatter(),
    y: -0.4,
    vx: 0.5 * scatter(),
    vy: -between(0.7, 1.05),
    fall: 0.75,
    size: between(0.004, 0.008),
    life: between(2.4, 3.2),
    delay: between(0, 1.8),
    tail: 0.15,
  }),
  starfield: () => ({
    ...around(between(0.6, 1.26)),
    curl: between(0.05, 0.16),
    size: between(0.003, 0.006),
    life: between(8, 29),
    delay: between(0, 1),
    tail: 0.7,
  }),
  wave: () => {
    const { x, y } = around(between(1.18, 1.24));
    return { x, y, vx: -0.42 * x, vy: -0.42 * y, size: 0.006, life: 1.6, tail: 0.2 };
  },
};

export class Sparks {
  /** @type {(Flight & {born: number, ink: number})[]} */
  #alive = [];

  /** @param {keyof typeof FLIGHTS} kind @param {number} count @param {number} ink @param {number} now */
  throw(kind, count, ink, now) {
    for (let thrown = 0; thrown < count; thrown++) {
      const flight = /** @type {Flight} */ (FLIGHTS[kind]());
      this.#alive.push({ ...flight, born: now + (flight.delay ?? 0), ink });
    }
    this.#alive = this.#alive.slice(-MOST_ALIVE);
  }

  /** @param {import("../painting/dust-buffer.js").DustBuffer} buffer @param {number} now */
  draw(buffer, now) {
    if (!this.#alive.length) return;
    this.#alive = this.#alive.filter(({ born, life }) => now < born + life);
    for (const spark of this.#alive) {
      const { x, y, vx = 0, vy = 0, fall = 0, curl = 0, tail = 0, ink } = spark;
      buffer.dip(ink);
      const age = now - spark.born;
      const light = Math.min(4 * age, swell(age, -0.3 * spark.life, spark.life));
      for (let step = 0; light > 0 && step < TAIL_GRAINS; step++) {
        const then = Math.max(0, age - (tail * step) / TAIL_GRAINS);
        const cos = curl ? Math.cos(curl * then) : 1;
        const sin = curl ? Math.sin(curl * then) : 0;
        const across = x * cos - y * sin + vx * then;
        const down = x * sin + y * cos + (vy + (fall * then) / 2) * then;
        if (step) buffer.grain(across, down, light * (1 - step / TAIL_GRAINS), 0);
        else buffer.star(across, down, spark.size, ink, light);
      }
    }
  }
}
