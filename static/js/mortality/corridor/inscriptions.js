/** What the Golem believes, cut into the Corridor's walls, and flaking as its grip fails. */

import { luckOf } from "../../spectre/motion.js";

/** @typedef {{text: string, confidence: number}} Inscription */

// Lettering runs between these depths. Further in, it would be too small to read.
const NEAR = 1.06;
const FAR = 2.2;
const PANELS = 4;
const LINES = 2;

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Inscription[]} inscriptions
 * @param {number} epistemic
 */
export function inscribe(pen, inscriptions, epistemic) {
  const { width, height } = pen.canvas;
  const size = Math.min(0.062 * height, 0.034 * width);
  // Letters shrink with depth and keep their shape, so depth grows by a share with each.
  const length = (width / 2) * Math.log(FAR / NEAR);
  for (const [index, { text, confidence }] of inscriptions.slice(0, 2 * PANELS).entries()) {
    const side = index % 2 ? 1 : -1;
    pen.font = `italic ${size}px "Instrument Serif", serif`;
    pen.fillStyle = "#b4b4dc";
    const lines = wrap(text, (line) => pen.measureText(line).width <= length);
    for (const [number, line] of lines.entries()) {
      const y = (-0.56 + 0.37 * Math.floor(index / 2)) * (height / 2) + number * 1.05 * size;
      let run = side < 0 ? 0 : length - pen.measureText(line).width;
      for (const [at, letter] of [...line].entries()) {
        const wide = pen.measureText(letter).width;
        const scale = 1 / (NEAR * Math.exp((side < 0 ? run : length - run) / (width / 2)));
        const [x, slope] = [(side * width) / 2, (side * y) / (width / 2)];
        pen.setTransform(
          scale,
          scale * slope,
          0,
          scale,
          width / 2 + x * scale,
          height / 2 + y * scale,
        );
        pen.globalAlpha = (0.35 + 0.65 * epistemic) * (0.55 + 0.45 * confidence);
        const luck = luckOf(97 * index + number, at);
        if (luck >= lostShare(epistemic)) pen.fillText(letter, 0, 0);
        else if (letter !== " ") crumble(pen, wide, size, luck);
        run += wide;
      }
    }
    pen.resetTransform();
  }
  pen.globalAlpha = 1;
}

/** Few letters go at first, and nearly all by the end. */
export const lostShare = (epistemic = 1) => (1 - epistemic) ** 2.2;

/**
 * At most two lines, the second ending in an ellipsis if there is more.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
export function wrap(text, fits) {
  const lines = [""];
  for (const word of text.split(/\s+/)) {
    const last = lines.length - 1;
    const longer = `${lines[last]} ${word}`.trim();
    if (!lines[last] || fits(`${longer}…`)) lines[last] = longer;
    else if (lines.length < LINES) lines.push(word);
    else return lines.with(last, `${lines[last]}…`);
  }
  return lines;
}

/** A letter's dust, sifting down the wall. @param {OffscreenCanvasRenderingContext2D} pen */
function crumble(pen, wide = 0, size = 0, luck = 0) {
  for (let grain = 0; grain < 22; grain++) {
    const fallen = luckOf(luck * 1e6, grain) ** 2.5;
    const x = wide * luckOf(grain, luck * 1e6);
    pen.fillRect(x, size * (1.3 * fallen - 0.45), size / 24, size / 24);
  }
}
