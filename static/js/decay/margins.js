/** The room that a Golem can no longer afford, filled with its own money, fading. */

import { luckOf } from "../spectre/motion.js";

const ROW_PIXELS = 22;
const FADE_SECONDS = 9;
const NOISE = "0123456789#%/";

export class Margins {
  #sides = ["left", "right"].map((side) => {
    const canvas = document.createElement("canvas");
    canvas.className = "decay-margin";
    canvas.ariaHidden = "true";
    return { side, canvas };
  });
  #cell = 0;

  /** They lie just outside the page's text. @param {HTMLElement} main @param {number} columns */
  place(main, columns) {
    const gutter = Number.parseFloat(getComputedStyle(main).paddingLeft);
    const outside = main.getBoundingClientRect().left;
    this.#cell = Math.min(19, (gutter - 4) / Math.max(columns, 4));
    const width = Math.round(columns * this.#cell);
    for (const { side, canvas } of this.#sides) {
      const across = Math.round(width * devicePixelRatio);
      const down = Math.round(innerHeight * devicePixelRatio);
      if (canvas.width !== across || canvas.height !== down) {
        Object.assign(canvas, { width: across, height: down });
      }
      canvas.style.cssText = `${side}:${outside}px;width:${width}px`;
      if (!canvas.isConnected) document.body.append(canvas);
    }
  }

  remove() {
    for (const { canvas } of this.#sides) canvas.remove();
  }

  /**
   * One side at a time, which halves the longest frame.
   * @param {number} side 0 or 1
   * @param {string[]} money
   * @param {import("./formulas.js").Decay} decay
   * @param {number} now in seconds
   */
  paint(side, money, { columns, garbled }, now) {
    const { canvas } = this.#sides[side];
    const pen = canvas.getContext("2d");
    if (!pen || !columns) return;
    const width = columns * this.#cell;
    const size = Math.max(8, Math.min(12, 0.7 * this.#cell));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width + 1, innerHeight);
    pen.font = `${size}px "JetBrains Mono", monospace`;
    pen.fillStyle = "#aa8855";
    const cells = Math.max(1, Math.floor(width / Math.max(this.#cell, size)));
    for (let row = 0; row * ROW_PIXELS < innerHeight; row++) {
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
