/** A glitch: for a tenth of a second, a block of text slips sideways under a band of noise. */

import { SPARED } from "./text.js";

const TEAR_MS = 100;
const BLOCKS = "p, li, h1, h2, h3, dd, dt, td";

/** @param {Text[]} texts those in view @param {number} count how many blocks to tear */
export function tear(texts, count) {
  const blocks = [...new Set(texts.map((text) => text.parentElement?.closest(BLOCKS)))].filter(
    (block) => block && !block.querySelector(`:is(${SPARED}):not(.term, .visually-hidden)`),
  );
  for (let torn = 0; torn < count; torn++) {
    const [block] = blocks.splice(Math.floor(Math.random() * blocks.length), 1);
    if (block) slip(block);
  }
}

/** @param {Element} block */
function slip(block) {
  const { left, top, width, height } = block.getBoundingClientRect();
  const by = (Math.random() < 0.5 ? -1 : 1) * (4 + 8 * Math.random());
  const torn = { transform: `translateX(${by}px) skewX(${by}deg)` };
  block.animate([torn, torn], TEAR_MS);

  const noise = document.createElement("div");
  noise.className = "decay-tear";
  noise.ariaHidden = "true";
  const thickness = Math.min(height, 4 + 8 * Math.random());
  const down = top + (height - thickness) * Math.random();
  noise.style.cssText = `left:${left}px;top:${down}px;width:${width}px;height:${thickness}px`;
  document.body.append(noise);
  const showing = noise.animate({ opacity: [0.8, 0.8] }, TEAR_MS);
  showing.onfinish = showing.oncancel = () => noise.remove();
}
