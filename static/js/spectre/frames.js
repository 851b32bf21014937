/**
 * The one animation loop. It asks for no frame while nothing moves, the tab is hidden, or the
 * reader holds the page still.
 */

// A longer gap is a pause, after which each animation goes on from where it was.
const LONGEST_STEP_SECONDS = 0.25;

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<(seconds: number) => void>} */
const painters = new Set();
let isAsked = false;
let isHeld = false;
let before = 0;

/**
 * @param {(seconds: number) => void} paint is told how long it is since the last frame
 * @returns {() => void} stops it
 */
export function everyFrame(paint) {
  painters.add(paint);
  reconsider();
  return () => painters.delete(paint);
}

function reconsider() {
  const isPressed = document.querySelector('[data-hold][aria-pressed="true"]') !== null;
  isHeld = isPressed && !document.querySelector("dialog:modal");
  ask();
}

function ask() {
  if (!painters.size || document.hidden || isHeld) before = 0;
  else if (!isAsked) isAsked = requestAnimationFrame(frame) > 0;
}

/** @param {number} now */
function frame(now) {
  const seconds = before ? Math.min((now - before) / 1000, LONGEST_STEP_SECONDS) : 0;
  before = now;
  isAsked = false;
  ask();
  for (const paint of painters) paint(seconds);
}

document.addEventListener("visibilitychange", () => {
  before = 0;
  ask();
});
document.addEventListener("bardo:page", reconsider);
addEventListener("click", reconsider);
