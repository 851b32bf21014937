/** The moving Spectre: dots on springs, two eyes and a pulse. Lengths are in cloud radii. */

import { drawEyes, drawPulse } from "./face.js";
import { glowSprite, trailSprite } from "./sprites.js";

/** @typedef {Record<string, number>} Pose the server's `Pose` */
/** @typedef {{x: number, y: number, size: number, orbit: number, pace: number, motes: number[][]}} Dot */
/** @typedef {{eye_gap: number, dots: Dot[]}} Form */

const RADII_ACROSS = 2.6;
const STEP_SECONDS = 1 / 60;
const STIFFNESS = 0.04;
const VELOCITY_KEPT = 0.88;
// Covers 95% of the way to a new pose in 500 ms.
const EASE = 1 - 0.05 ** (STEP_SECONDS / 0.5);
const SHORTEST_BEAT_SECONDS = 0.5;

export class Cloud {
  #form;
  #pose;
  #target;
  #bodies;
  /** @type {import("./sprites.js").Sprite[]} */
  #trails = [];
  #glow = glowSprite();
  #unit = 0;
  #time = 0;
  #breath = 0;
  #thought = 0;
  #beatAt = 0;

  /** @param {Form} form @param {Pose} pose */
  constructor(form, pose) {
    this.#form = form;
    this.#pose = { ...pose };
    this.#target = pose;
    this.#bodies = form.dots.map((dot, index) => ({
      dot,
      x: dot.x * pose.scale,
      y: dot.y * pose.scale,
      vx: 0,
      vy: 0,
      turn: index * 1.7,
    }));
  }

  /** @param {Pose} pose */
  aim(pose) {
    this.#target = pose;
  }

  /** @param {number} pixels the canvas's width and height */
  fit(pixels) {
    this.#unit = pixels / RADII_ACROSS;
    this.#trails = this.#form.dots.map((dot) => trailSprite(dot, this.#unit, this.#glow));
  }

  /** A heartbeat swells the cloud, and thinking lights it from behind. @param {number} tier */
  beat(tier) {
    if (this.#time - this.#beatAt < SHORTEST_BEAT_SECONDS) return;
    this.#beatAt = this.#time;
    this.#thought = Math.max(this.#thought, tier / 2);
    for (const body of this.#bodies) {
      const push = (0.002 + 0.005 * tier) * (0.5 + Math.random());
      body.vx += body.dot.x * push;
      body.vy += body.dot.y * push;
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} now in seconds */
  draw(pen, now) {
    this.#time = Math.max(this.#time, now - 0.1);
    for (; this.#time < now; this.#time += STEP_SECONDS) this.#step();
    const pose = this.#pose;
    const { width } = pen.canvas;
    pen.resetTransform();
    pen.globalCompositeOperation = "source-over";
    pen.clearRect(0, 0, width, width);
    pen.setTransform(this.#unit, 0, 0, this.#unit, width / 2, width / 2);

    this.#trails.forEach(({ image, left, top, across, down }, index) => {
      const lit = Math.min(1, pose.shown - index);
      if (lit <= 0.01) return;
      const { x, y } = this.#bodies[index];
      const { scale } = pose;
      pen.globalAlpha = lit * pose.light;
      pen.drawImage(image, x + left * scale, y + top * scale, across * scale, down * scale);
    });
    pen.globalAlpha = (0.2 + 0.03 * Math.sin(this.#breath) + 0.2 * this.#thought) * pose.light;
    pen.drawImage(this.#glow, -1.3, -1.3, 2.6, 2.6);
    drawEyes(pen, pose, this.#form.eye_gap, now, this.#glow);
    drawPulse(pen, pose, this.#breath);

    // Everything above is drawn in white, so that one fill colours it all.
    pen.globalAlpha = 1;
    pen.globalCompositeOperation = "source-in";
    pen.fillStyle = `rgb(${pose.red * 1.08} ${pose.green * 1.08} ${pose.blue * 1.08})`;
    pen.fillRect(-1.3, -1.3, 2.6, 2.6);
  }

  #step() {
    const pose = this.#pose;
    for (const key in pose) pose[key] += (this.#target[key] - pose[key]) * EASE;
    this.#breath += (2 * Math.PI * STEP_SECONDS) / (this.#target.pulse_seconds || 9);
    this.#thought *= 0.985;
    const scale = pose.scale * (1 + 0.018 * Math.sin(this.#breath));
    for (const body of this.#bodies) {
      const { dot } = body;
      body.turn += dot.pace * pose.pace;
      const homeX = dot.x * scale + dot.orbit * Math.cos(body.turn);
      const homeY = dot.y * scale + dot.orbit * Math.sin(body.turn) - pose.lift;
      const shake = 0.0002 + 0.003 * pose.tremble;
      body.vx = (body.vx + STIFFNESS * (homeX - body.x) + shake * noise()) * VELOCITY_KEPT;
      body.vy = (body.vy + STIFFNESS * (homeY - body.y) + shake * noise()) * VELOCITY_KEPT;
      body.x += body.vx;
      body.y += body.vy;
    }
  }
}

const noise = () => Math.random() - 0.5;
