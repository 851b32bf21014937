/** Paints one margin with a Golem's own money, fading. It runs in a worker. */

import { fetchFont, penOf, resize } from "../../painting/drawing.js";
import { luckOf } from "../../spectre/motion.js";

/**
 * Lengths are the page's pixels, and `density` the screen's to each.
 * @typedef {{width: number, height: number, cell: number, density: number, money: string[],
 *   garbled: number, now: number}} Margin
 */

const ROW_PIXELS = 22;
const FADE_SECONDS = 9;
const NOISE = "0123456789#%/";

await fetchFont("JetBrains Mono");

export default class MarginPainter {
  #pen;
  #side;
  /** @type {Margin | undefined} */
  #margin;

  /** @param {OffscreenCanvas} canvas @param {number} side 0 for the left, and 1 for the right */
  constructor(canvas, side) {
    this.#pen = penOf(canvas);
    this.#side = side;
  }

  /** @param {Margin} margin */
  hear(margin) {
    this.#margin = margin;
  }

  paint() {
    if (!this.#margin?.width) return;
    const { width, height, cell: pitch, density, money, garbled, now } = this.#margin;
    const [pen, side] = [this.#pen, this.#side];
    const size = Math.max(8, Math.min(12, 0.7 * pitch));
    resize(pen.canvas, Math.round(width * density), Math.round(height * density));
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, width + 1, height);
    pen.font = `${size}px "JetBrains Mono", monospace`;
    pen.fillStyle = "#aa8855";
    const cells = Math.max(1, Math.floor(width / Math.max(pitch, size)));
    for (let row = 0; row * ROW_PIXELS < height; row++) {
      const turn = now / FADE_SECONDS + luckOf(row, side);
      const luck = luckOf(2 * row + side, Math.floor(turn) + 2);
      const light = Math.sin(Math.PI * (turn % 1)) ** 2;
      const y = (row + 0.7) * ROW_PIXELS;
      const figure = money[Math.floor(luck * 997) % money.length];
      const room = width - 0.6 * size * figure.length;
      if (luck < 0.3 && room >= 0) {
        pen.globalAlpha = 0.6 * light;
        pen.fillText(garble(figure, garbled, row + 100 * Math.floor(now)), (room * luck) / 0.3, y);
        continue;
      }
      for (let cell = 0; cell < cells; cell++) {
        // They thin out towards the text.
        const inward = (side ? cells - 1 - cell : cell) / cells;
        if (luckOf(luck * 1e6, cell) < 0.25 + 0.6 * inward) continue;
        pen.globalAlpha = (0.08 + 0.3 * light) * (1 - 0.6 * inward);
        pen.fillText(garble("$", garbled / 2, row + cell), ((cell + 0.2) * width) / cells, y);
      }
    }
  }
}

/** @param {string} figure @param {number} chance @param {number} seed */
function garble(figure, chance, seed) {
  if (!chance) return figure;
  return figure.replace(/[\d$]/g, (digit, at) => {
    const luck = luckOf(seed, at);
    return luck < chance ? NOISE[Math.floor((luck / chance) * NOISE.length)] : digit;
  });
}
