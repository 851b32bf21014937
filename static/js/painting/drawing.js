/** What painters draw with. A worker has none of the page's fonts. */

const FILES = {
  "Instrument Serif": ["instrument-serif-latin-400-italic", "italic"],
  "JetBrains Mono": ["jetbrains-mono-latin-wght-normal", "normal"],
};

/** @param {OffscreenCanvas} canvas */
export const penOf = (canvas) =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Without it, any font of its kind will do. @param {keyof typeof FILES} family */
export async function fetchFont(family) {
  const [file, style] = FILES[family];
  const url = new URL(`../../vendor/${file}.woff2`, import.meta.url);
  const face = new FontFace(family, `url(${url})`, { style });
  /** @type {any} */ (self).fonts.add(face);
  await face.load().catch(() => {});
}

/** Setting a size clears a canvas, even the size that it has. @param {OffscreenCanvas} canvas */
export function resize(canvas, width = 1, height = 1) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
