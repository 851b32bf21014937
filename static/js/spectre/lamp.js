/**
 * The soft light behind a Spectre: a tiny canvas, stretched. Setting a style each frame would make
 * the browser paint all the page's decayed text again.
 */

const PIXELS = 96;

export class Lamp {
  #pen;
  #painted = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    canvas.width = canvas.height = PIXELS;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {number[]} colour @param {number} light @param {{y?: number, reach?: number}} place as shares of its radius */
  shine(colour, light, { y = 0, reach = 1 } = {}) {
    const rgb = colour.map(Math.round).join(" ");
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
