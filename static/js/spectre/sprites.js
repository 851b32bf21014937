/** Pictures made once, so that a frame only has to place them. */

/** @typedef {{image: HTMLCanvasElement, left: number, top: number, across: number, down: number}} Sprite */

const GRAINS_PER_MOTE = 12;
const MARGIN = 0.09;

export function glowSprite() {
  const [image, pen] = blank(128, 128);
  const fade = pen.createRadialGradient(64, 64, 0, 64, 64, 64);
  for (let step = 0; step <= 8; step++) {
    fade.addColorStop(step / 8, `rgb(255 255 255 / ${0.55 * (1 - (step / 8) ** 2) ** 3})`);
  }
  pen.fillStyle = fade;
  pen.fillRect(0, 0, 128, 128);
  return image;
}

/**
 * A dot with its trail of motes, and the finer grain between them.
 * @param {import("./cloud.js").Dot} dot
 * @param {number} unit pixels in a cloud radius
 * @param {HTMLCanvasElement} glow
 * @returns {Sprite}
 */
export function trailSprite(dot, unit, glow) {
  const xs = [0, ...dot.motes.map(([x]) => x)];
  const ys = [0, ...dot.motes.map(([, y]) => y)];
  const left = Math.min(...xs) - MARGIN;
  const top = Math.min(...ys) - MARGIN;
  const across = Math.max(...xs) + MARGIN - left;
  const down = Math.max(...ys) + MARGIN - top;
  const [image, pen] = blank(across * unit, down * unit);
  pen.setTransform(unit, 0, 0, unit, -left * unit, -top * unit);
  pen.fillStyle = "#fff";
  const grain = Math.max(0.0036, 0.6 / unit);
  for (const [x, y, light] of dot.motes) {
    pen.globalAlpha = Math.min(1, 1.5 * light);
    pen.fillRect(x, y, 1.6 * grain, 1.6 * grain);
    pen.globalAlpha = 0.9 * light;
    const spread = 0.01 + 0.07 * Math.hypot(x, y);
    for (let count = 0; count < GRAINS_PER_MOTE; count++) {
      const along = 1 - 0.3 * Math.random();
      pen.fillRect(x * along + spread * scatter(), y * along + spread * scatter(), grain, grain);
    }
  }
  const halo = 5 * dot.size;
  pen.globalAlpha = 0.5;
  pen.drawImage(glow, -halo, -halo, 2 * halo, 2 * halo);
  pen.globalAlpha = 1;
  pen.arc(0, 0, 0.8 * dot.size, 0, 2 * Math.PI);
  pen.fill();
  return { image, left, top, across, down };
}

const scatter = () => Math.random() + Math.random() - 1;

/** @param {number} width @param {number} height @returns {[HTMLCanvasElement, CanvasRenderingContext2D]} */
function blank(width, height) {
  const image = document.createElement("canvas");
  image.width = Math.ceil(width);
  image.height = Math.ceil(height);
  return [image, /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"))];
}
