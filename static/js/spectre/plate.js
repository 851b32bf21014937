/**
 * A canvas that gathers dust. Setting pixels ourselves lets twenty thousand grains each move in a
 * millisecond, with or without a graphics card. Places are in cloud radii from its centre.
 */

import { luckOf } from "./motion.js";

/** @import {Colour, Speck, Warp} from "./types.js" */

const RADII_ACROSS = 2.6;
const EDGE = (RADII_ACROSS / 2) ** 2;
const FADE_FROM = 1.24 ** 2;
// Dust is weighed for a cloud of this many pixels to the radius.
const USUAL_UNIT = 250;
const STAR_REACH = 4.5;

/** A star's light, by the square of the way out to its reach. */
const STAR = Float32Array.from({ length: 1024 }, (_, step) => {
  const out = Math.sqrt(step / 1024);
  return Math.exp(-((out / 0.2) ** 4)) + 0.3 * (1 - out) ** 2.4;
});

/** A colour as the pixels hold it, less its alpha. @param {Colour} colour */
export function inkOf([red, green, blue], gain = 1.1) {
  const level = (value = 0) => Math.min(255, value * gain) | 0;
  return (level(blue) << 16) | (level(green) << 8) | level(red);
}

export class Plate {
  /** @type {Warp | undefined} */
  warp;
  unit = 0;
  /** The light that a grain needs at this size, to weigh as much as at the usual one. */
  weight = 1;
  #width = 0;
  #image = new ImageData(1, 1);
  #pixels = new Int32Array(1);
  #speck = { x: 0.5, y: 0.5, light: 0.5 };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {number} width in pixels, which is also its height */
  fit(width) {
    this.#width = this.pen.canvas.width = this.pen.canvas.height = width;
    this.unit = width / RADII_ACROSS;
    this.weight = (this.unit / USUAL_UNIT) ** 1.1;
    this.#image = new ImageData(width, width);
    this.#pixels = new Int32Array(this.#image.data.buffer);
  }

  clear() {
    this.#pixels.fill(0);
  }

  /** Show the dust, and leave the pen ready to draw over it. */
  print() {
    this.pen.putImageData(this.#image, 0, 0);
    this.pen.setTransform(this.unit, 0, 0, this.unit, this.#width / 2, this.#width / 2);
  }

  /** One grain, shared among the four pixels that it falls between. */
  grain(x = 0, y = 0, ink = 0, light = 0, luck = 0) {
    const speck = this.#place(x, y, light, luck, false);
    if (speck.light < 0.01) return;
    const width = this.#width;
    const across = speck.x * this.unit + width / 2 - 0.5;
    const down = speck.y * this.unit + width / 2 - 0.5;
    const left = across | 0;
    const top = down | 0;
    if (left >= width - 1 || top >= width - 1) return;
    const at = top * width + left;
    const right = across - left;
    const below = 400 * speck.light * (down - top);
    const above = 400 * speck.light - below;
    const pixels = this.#pixels;
    brighten(pixels, at, ink, above * (1 - right));
    brighten(pixels, at + 1, ink, above * right);
    brighten(pixels, at + width, ink, below * (1 - right));
    brighten(pixels, at + width + 1, ink, below * right);
  }

  star(x = 0, y = 0, size = 0, ink = 0, light = 0, luck = 0) {
    const speck = this.#place(x, y, light, luck, true);
    if (speck.light < 0.01) return;
    const width = this.#width;
    const across = speck.x * this.unit + width / 2 - 0.5;
    const down = speck.y * this.unit + width / 2 - 0.5;
    const reach = Math.max(3, STAR_REACH * size * this.unit);
    const steps = STAR.length / reach ** 2;
    const strength = 255 * speck.light;
    const pixels = this.#pixels;
    const [first, last] = [Math.max(0, (across - reach) | 0), Math.min(width - 1, across + reach)];
    for (let row = Math.max(0, (down - reach) | 0); row < down + reach && row < width; row++) {
      const rowSquared = (row - down) * (row - down);
      for (let column = first; column <= last; column++) {
        const step = (rowSquared + (column - across) * (column - across)) * steps;
        if (step < STAR.length)
          brighten(pixels, row * width + column, ink, strength * STAR[step | 0]);
      }
    }
  }

  /** @param {Speck[]} specks turned about the centre, scaled, and then raised by `lift` */
  specks(specks, ink = 0, light = 1, { turn = 0, scale = 1, lift = 0 } = {}) {
    const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)];
    for (let index = 0; index < specks.length; index++) {
      const speck = specks[index];
      const x = speck[0] * cos - speck[1] * sin;
      const y = speck[0] * sin + speck[1] * cos - lift;
      const luck = this.warp ? luckOf(index) : 0;
      if (speck[2]) this.star(x, y, speck[2], ink, light * speck[3], luck);
      else this.grain(x, y, ink, light * speck[3] * this.weight, luck);
    }
  }

  #place(x = 0, y = 0, light = 0, luck = 0, isStar = false) {
    const speck = this.#speck;
    speck.x = x;
    speck.y = y;
    speck.light = light;
    this.warp?.(speck, luck, isStar);
    const out = speck.x * speck.x + speck.y * speck.y;
    if (out > FADE_FROM) speck.light *= Math.max(0, (EDGE - out) / (EDGE - FADE_FROM));
    return speck;
  }
}

/** A pixel keeps its colour unless the new light is a fair share of what it holds. */
function brighten(/** @type {Int32Array} */ pixels, at = 0, ink = 0, light = 0) {
  const held = pixels[at] >>> 24;
  const sum = (held + light) | 0;
  pixels[at] = (Math.min(sum, 255) << 24) | (2 * light > held ? ink : pixels[at] & 0xffffff);
}
