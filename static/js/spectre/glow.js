/** Paints the soft light behind a Spectre, on a tiny canvas that the page stretches. */

import { penOf } from "../painting/drawing.js";

const PIXELS = 96;

export default class Lamp {
  #pen;
  #wanted = { rgb: "", light: 0, y: 0, reach: 1 };
  #painted = "";

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    canvas.width = canvas.height = PIXELS;
    this.#pen = penOf(canvas);
  }

  /** @param {{colour: number[], light: number, y?: number, reach?: number}} news in radii */
  hear({ colour, light, y = 0, reach = 1 }) {
    this.#wanted = { rgb: colour.map(Math.round).join(" "), light, y, reach };
  }

  paint() {
    const { rgb, light, y, reach } = this.#wanted;
    const wanted = [rgb, ...[light, y, reach].map((value) => value.toFixed(2))].join();
    if (wanted === this.#painted) return;
    this.#painted = wanted;
    const half = PIXELS / 2;
    const centre = half * (1 + y);
    const glow = this.#pen.createRadialGradient(half, centre, 0, half, centre, half * reach);
    for (const out of [0, 0.2, 0.4, 0.6, 0.8, 1]) {
      glow.addColorStop(out, `rgb(${rgb} / ${(0.24 * light * (1 - out * out) ** 3).toFixed(4)})`);
    }
    this.#pen.clearRect(0, 0, PIXELS, PIXELS);
    this.#pen.fillStyle = glow;
    this.#pen.fillRect(0, 0, PIXELS, PIXELS);
  }
}
