/** The line at the top of the window: a page is on its way, or the portal cannot be reached. */

const OFFLINE = "You are offline. Your Golems live on, and this page will catch up.";

/** @param {string} text empty to clear it */
export function showFailure(text) {
  const line = document.getElementById("offline");
  const said = text && !navigator.onLine ? OFFLINE : text;
  if (line && line.textContent !== said) line.textContent = said;
}

/** @param {boolean} loading */
export function showLoading(loading) {
  document.body.classList.toggle("loading", loading);
}

addEventListener("offline", () => showFailure(OFFLINE));
addEventListener("online", () => showFailure(""));
