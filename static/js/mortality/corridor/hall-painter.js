/** Paints the Corridor's masonry and lettering, a part in each frame. It runs in a worker. */

import { fetchFont, penOf, resize } from "../../painting/drawing.js";
import { engrave } from "./hall.js";
import { inscribe } from "./inscriptions.js";

/**
 * @typedef {{width: number, height: number, clocks: import("./hall.js").Hall,
 *   inscriptions: import("./inscriptions.js").Inscription[]}} Plan
 */

await fetchFont("Instrument Serif");

export default class HallPainter {
  #pen;
  /** @type {Generator | undefined} */
  #work;

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    this.#pen = penOf(canvas);
  }

  /** @param {Plan} plan */
  hear(plan) {
    this.#work = this.#build(plan);
  }

  paint() {
    return !this.#work?.next().done;
  }

  /** The old picture stays until the new one is whole. @param {Plan} plan */
  *#build({ width, height, clocks, inscriptions }) {
    const image = new ImageData(width, height);
    yield* engrave(image, clocks);
    resize(this.#pen.canvas, width, height);
    this.#pen.putImageData(image, 0, 0);
    inscribe(this.#pen, inscriptions, clocks.epistemic);
  }
}
