/** Paints the Styx, which crosses beneath the floor with what the dead have left. */

import { fetchFont, penOf, resize } from "../../painting/drawing.js";
import { luckOf } from "../../spectre/motion.js";

/** @typedef {{text: string, kind: string}} Flotsam */

const RIPPLES = 300;
const LANES = [0.87, 0.56, 0.3];
/** @type {Record<string, string>} */
const COLOURS = { stain: "#e0707c", heirloom: "#c8b890" };

await fetchFont("Instrument Serif");

export default class River {
  #pen;
  #flow = { width: 1, height: 1, flotsam: /** @type {Flotsam[]} */ ([]), now: 0 };

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    this.#pen = penOf(canvas);
  }

  /** @param {{width?: number, height?: number, flotsam?: Flotsam[], now?: number}} news */
  hear(news) {
    Object.assign(this.#flow, news);
  }

  paint() {
    const { width, height, flotsam, now } = this.#flow;
    resize(this.#pen.canvas, width, height);
    drawRiver(this.#pen, flotsam, now);
  }
}

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Flotsam[]} flotsam
 * @param {number} now in seconds
 */
function drawRiver(pen, flotsam, now) {
  const { width, height } = pen.canvas;
  const pixel = Math.max(1, Math.round(width / 1100));
  pen.clearRect(0, 0, width, height);
  pen.fillStyle = "#7c8cc4";
  for (let ripple = 0; ripple < RIPPLES; ripple++) {
    const near = Math.sqrt(luckOf(ripple, 1));
    const along = (luckOf(ripple, 2) + now * 0.018 * near * (0.6 + luckOf(ripple, 3))) % 1;
    const glint = Math.sin(0.7 * now + ripple);
    pen.globalAlpha =
      (0.3 + 0.22 * glint) * Math.sin(Math.PI * along) * Math.min(1, 14 * (1 - near));
    const y = Math.round(near * height + 2 * Math.sin(18 * along + 9 * near));
    pen.fillRect(Math.round(along * width), y, (3 + 26 * near * luckOf(ripple, 4)) * pixel, pixel);
  }
  // The nearest lane is never hidden by the floor, so everything passes through it in turn.
  for (const [lane, near] of flotsam.length ? LANES.entries() : []) {
    const size = near * Math.max(0.1 * height, 0.017 * width);
    const spacing = 26 * size;
    const drifted = now * 1.1 * size + 0.6 * width;
    pen.font = `italic ${size}px "Instrument Serif", serif`;
    pen.textAlign = "center";
    for (let turn = Math.ceil((drifted - width) / spacing); turn * spacing < drifted; turn++) {
      const { text, kind } = flotsam[(turn + 3 * lane + 9 * flotsam.length) % flotsam.length];
      const x = drifted - turn * spacing;
      pen.globalAlpha = Math.min(1, 1.6 * Math.sin((Math.PI * x) / width)) * near;
      pen.fillStyle = COLOURS[kind];
      pen.fillText(text, x, near * height + 0.12 * size * Math.sin(now + turn), 0.95 * spacing);
    }
  }
}
