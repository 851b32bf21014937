/** The room that a Golem can no longer afford, on each side of its page. */

import { WorkerCanvas } from "../../painting/canvas.js";

const PAINTER = new URL("./margin-painter.js", import.meta.url);
const SIDES = ["left", "right"];

export class Margins {
  /** @type {WorkerCanvas[]} */
  #workerCanvases = [];
  #cell = 0;
  #width = 0;

  /** They lie just outside the page's text. @param {HTMLElement} main @param {number} columns */
  place(main, columns) {
    const gutter = Number.parseFloat(getComputedStyle(main).paddingLeft);
    const outside = main.getBoundingClientRect().left;
    this.#cell = Math.min(19, (gutter - 4) / Math.max(columns, 4));
    this.#width = Math.round(columns * this.#cell);
    if (!this.#workerCanvases.length)
      this.#workerCanvases = SIDES.map((_, side) => new WorkerCanvas(PAINTER, side));
    for (const [side, { canvas }] of this.#workerCanvases.entries()) {
      canvas.className = "decay-margin";
      canvas.style.cssText = `${SIDES[side]}:${outside}px;width:${this.#width}px`;
      if (!canvas.isConnected) document.body.append(canvas);
    }
  }

  remove() {
    for (const workerCanvas of this.#workerCanvases.splice(0)) {
      workerCanvas.canvas.remove();
      workerCanvas.close();
    }
  }

  /**
   * One side at a time, which halves the longest frame.
   * @param {number} side 0 or 1
   * @param {string[]} money
   * @param {import("./formulas.js").Decay} decay
   * @param {number} now in seconds
   */
  paint(side, money, { garbled }, now) {
    const room = { width: this.#width, height: innerHeight, cell: this.#cell };
    this.#workerCanvases[side].tell({ ...room, density: devicePixelRatio, money, garbled, now });
  }
}
