/**
 * The Corridor's masonry, as a mezzotint: each pixel is lit by chance, as often as its surface is
 * bright. A place in the picture is (u, v), each from -1 to 1; its depth is 1 over the larger.
 */

import { clamp, luckOf, rise } from "../../spectre/motion.js";

/** @typedef {{economic: number, epistemic: number, stochastic: number, depth: number}} Hall */

/** The floor begins this far in, so the river shows even when no tile is lost. */
export const BANK = 1.24;

const TILES_ACROSS = 8;
const TILES_DEEP = 5.5; // in each doubling and a half of depth
const VOID = 0xff080606;
const AMBER = 0x6098be;
const INDIGO = 0xbe8888;
const ROSE = 0x9a7ebc;
const BONE = 0xa0cee0;

/** Whether a tile with this luck is solid, crumbling or gone. */
export function tileState(luck = 0, economic = 1) {
  const spent = 1 - economic;
  return luck < spent * spent * 0.9 ? "gone" : luck < spent ? "crumbling" : "solid";
}

/**
 * Fills `image` a few rows at a time, so that no frame waits for it.
 * @param {ImageData} image
 * @param {Hall} hall
 */
export function* engrave(image, hall) {
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer);
  const surface = { ink: 0, light: 0.5, open: false };
  const rowsAFrame = Math.ceil(40_000 / width);
  for (let row = 0; row < height; row++) {
    const v = (2 * row + 1) / height - 1;
    for (let column = 0; column < width; column++) {
      const u = (2 * column + 1) / width - 1;
      const near = Math.max(Math.abs(u), Math.abs(v));
      const depth = 1 / near;
      surface.open = false;
      if (depth > hall.depth) farWall(surface, u * hall.depth, v * hall.depth, width / height);
      else if (Math.abs(u) > Math.abs(v)) wall(surface, v * depth, depth, hall);
      else if (v > 0) floor(surface, u * depth, depth, hall);
      else ceiling(surface, u * depth, depth, hall);
      const light = surface.light * clamp((1 - near) * 9);
      const isLit = luckOf(column, row) < light;
      const ground = surface.open ? 0 : VOID;
      pixels[row * width + column] = isLit ? shade(surface.ink, 0.42 + 0.7 * light) : ground;
    }
    if (row % rowsAFrame === 0) yield;
  }
}

/** @typedef {{ink: number, light: number, open: boolean}} Surface */

function shade(ink = 0, strength = 1) {
  const level = Math.min(256, 256 * strength) | 0;
  const redAndBlue = (((ink & 0xff00ff) * level) / 256) & 0xff00ff;
  return 0xff000000 | redAndBlue | ((((ink & 0xff00) * level) >> 8) & 0xff00);
}

/** How much of the door's light reaches a depth. */
const fromDoor = (depth = 1, /** @type {Hall} */ hall) => (depth / hall.depth) ** 1.6;

/** How far a coordinate is from a joint, from 0 to a half. */
const toJoint = (along = 0) => Math.abs(along - Math.round(along));

/** @param {Surface} surface @param {number} x @param {number} depth @param {Hall} hall */
function floor(surface, x, depth, hall) {
  const across = ((x + 1) / 2) * TILES_ACROSS;
  const along = TILES_DEEP * Math.log(depth / BANK) * 1.15;
  const luck = luckOf(Math.floor(across), Math.floor(along));
  const state = along < 0 ? "gone" : tileState(luck, hall.economic);
  const hole = luckOf(Math.floor(across * 9) + 99, Math.floor(along * 5)) < 0.5;
  surface.open = state === "gone" || (state === "crumbling" && hole);
  const spill = (1 - rise(Math.abs(x), 0.1, 0.34)) * fromDoor(depth, hall);
  const joint = Math.min(3 * toJoint(across), toJoint(along));
  const face = 0.07 + 0.1 * luckOf(luck * 1e6) + 0.16 * fromDoor(depth, hall) + 0.6 * spill;
  surface.ink = spill > 0.2 ? BONE : AMBER;
  surface.light = surface.open || joint < 0.05 ? 0 : face + (joint < 0.1 ? 0.22 : 0);
}

/** @param {Surface} surface @param {number} x @param {number} depth @param {Hall} hall */
function ceiling(surface, x, depth, hall) {
  const along = TILES_DEEP * Math.log(depth);
  const across = ((x + 1) / 2) * 6;
  // Broken edges: a piece takes some of its neighbours with it.
  const jag = 0.3 * luckOf(Math.floor(across * 7), Math.floor(along * 4)) - 0.15;
  const luck = luckOf(Math.floor(across + jag) + 50, Math.floor(along + jag));
  const joint = Math.min(2 * toJoint(across), toJoint(along));
  const isGone = luck < 0.85 * (1 - hall.stochastic);
  const coffer = joint < 0.07 ? 0.26 : 0.06 + 0.06 * luck;
  surface.ink = ROSE;
  surface.light = isGone ? 0.0006 : coffer + 0.25 * fromDoor(depth, hall);
}

/** @param {Surface} surface @param {number} y @param {number} depth @param {Hall} hall */
function wall(surface, y, depth, hall) {
  const corner = rise(Math.abs(y), 0.72, 1);
  const moulding = Math.abs(Math.abs(y) - 0.9) < 0.012 ? 0.3 : 0;
  const pillar = depth > 2.25 && toJoint(3.2 * Math.log(depth)) < 0.07 ? 0.2 : 0;
  const plaster = 0.012 + 0.1 * corner + 0.3 * fromDoor(depth, hall) ** 1.5;
  surface.ink = INDIGO;
  surface.light = (plaster + moulding + pillar) * (0.45 + 0.55 * hall.epistemic);
}

/** An arch of light, which keeps its shape whatever the picture's. @param {Surface} surface */
function farWall(surface, x = 0, y = 0, aspect = 1) {
  const across = Math.abs(x) * aspect;
  const outside = (y < -0.3 ? Math.hypot(across, y + 0.3) : across) - 0.42;
  surface.ink = BONE;
  if (outside > 0) surface.light = outside < 0.04 ? 0 : 0.03 + 0.4 * Math.exp(-5 * outside);
  else surface.light = 0.5 + 0.25 * y + 0.6 * Math.exp(14 * outside);
}
