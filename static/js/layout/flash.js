/** A `data-flash` number glints as it changes: green up and red down, or gold for confidence. */

const REST_MS = 2000;
const FLASH_MS = 200;
const FADE_MS = 600;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakMap<Element, {value: number, text: string | null, at: number}>} */
const seen = new WeakMap();

document.addEventListener("bardo:page", () => {
  const now = performance.now();
  for (const element of document.querySelectorAll("[data-flash]")) {
    const value = Number(element.getAttribute("data-flash"));
    const text = element.textContent;
    const before = seen.get(element) ?? { value, text, at: -REST_MS };
    const flashes = text !== before.text && now - before.at >= REST_MS && !stillness.matches;
    if (flashes) flash(element, value > before.value);
    seen.set(element, { value, text, at: flashes ? now : before.at });
  }
});

/** @param {Element} element @param {boolean} rose */
function flash(element, rose) {
  const color = `var(--${rose ? (element.getAttribute("data-rise") ?? "gain") : "loss"})`;
  const lit = { color, textShadow: `0 0 0.6em ${color}` };
  const duration = FLASH_MS + FADE_MS;
  const frames = [0, FLASH_MS / duration].map((offset) => ({ ...lit, offset }));
  element.animate(frames, { duration, id: "flash" });
}
