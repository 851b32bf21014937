/** Runs each `[data-seconds-left]` down. Every refresh of the page sets it right again. */

let timer = 0;

/** As the `countdown` tag writes it. @param {number} seconds */
function clockFace(seconds) {
  const two = (/** @type {number} */ part) => String(Math.floor(part % 60)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

document.addEventListener("bardo:page", () => {
  clearInterval(timer);
  const faces = document.querySelectorAll("[data-seconds-left]");
  const since = performance.now();
  if (!faces.length) return;
  timer = setInterval(() => {
    const passed = Math.round((performance.now() - since) / 1000);
    for (const face of faces) {
      const left = Number(face.getAttribute("data-seconds-left")) - passed;
      face.textContent = clockFace(Math.max(0, left));
    }
  }, 1000);
});
