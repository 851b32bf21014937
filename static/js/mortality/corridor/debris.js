/** Paints what moves in the Corridor: the rings of footfalls, and pieces of its ceiling. */

import { penOf, resize } from "../../painting/drawing.js";
import { clamp } from "../../spectre/motion.js";

/**
 * Places are shares of the picture.
 * @typedef {{at: number, isSolid: boolean}} Step
 * @typedef {{at: number, x: number, near: number, spin: number}} Rubble
 */

const ECHO_SECONDS = 0.35;
const FALL_SECONDS = 2.2;
const SHARD = [
  [-0.5, -0.2],
  [0.1, -0.3],
  [0.5, -0.12],
  [0.35, 0.3],
  [-0.3, 0.18],
];
const STIPPLE_PIXELS = 3;

export default class Debris {
  #pen;
  #view = { width: 1, height: 1, now: 0 };
  /** @type {Step[]} */
  #steps = [];
  /** @type {Rubble[]} */
  #rubble = [];

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    this.#pen = penOf(canvas);
  }

  /** @param {{width?: number, height?: number, now?: number, step?: Step, rubble?: Rubble}} news */
  hear({ step, rubble, ...view }) {
    Object.assign(this.#view, view);
    const lasts = (/** @type {{at: number}} */ { at }) => this.#view.now < at + FALL_SECONDS;
    this.#steps = [...this.#steps.filter(lasts), ...(step ? [step] : [])];
    this.#rubble = [...this.#rubble.filter(lasts), ...(rubble ? [rubble] : [])];
  }

  paint() {
    const { width, height, now } = this.#view;
    resize(this.#pen.canvas, width, height);
    this.#pen.clearRect(0, 0, width, height);
    // A footfall rings out on a solid tile, and dies at once on any other.
    for (const { at, isSolid } of this.#steps) {
      if (!isSolid) this.#ring((now - at) / 0.7, 0.6, [1, 2]);
      else for (const delay of [0, ECHO_SECONDS]) this.#ring((now - at - delay) / 1.6, 1.2, []);
    }
    for (const piece of this.#rubble) this.#fall(piece, (now - piece.at) / FALL_SECONDS);
  }

  /** @param {number} spread from 0 to 1 @param {number} reach @param {number[]} dashes */
  #ring(spread, reach, dashes) {
    if (spread < 0 || spread > 1) return;
    const [pen, { width, height }] = [this.#pen, this.#view];
    const size = 0.2 + (reach - 0.2) * spread;
    pen.globalAlpha = 0.6 * (1 - spread);
    pen.strokeStyle = "#aa8855";
    pen.setLineDash(dashes);
    pen.beginPath();
    pen.ellipse(0.37 * width, 0.79 * height, 0.07 * width * size, 0.03 * height * size, 0, 0, 7);
    pen.stroke();
  }

  /** @param {Rubble} piece @param {number} share of its time */
  #fall({ x, near, spin }, share) {
    const [pen, { width, height }] = [this.#pen, this.#view];
    const [fallen, size] = [share * share, 0.034 * width];
    pen.save();
    pen.translate(x * width, (0.5 + near * (fallen - 0.5)) * height);
    pen.rotate(spin * fallen);
    pen.beginPath();
    for (const [across, down] of SHARD) pen.lineTo(across * size, down * size);
    pen.clip();
    pen.globalAlpha = clamp(4 * Math.min(share, 1 - fallen));
    pen.strokeStyle = "#aa7088";
    pen.setLineDash([1.4, STIPPLE_PIXELS - 1.4]);
    pen.beginPath();
    for (let down = -0.3 * size; down < 0.3 * size; down += STIPPLE_PIXELS) {
      pen.moveTo(-size / 2, down);
      pen.lineTo(size / 2, down);
    }
    pen.stroke();
    pen.restore();
  }
}
