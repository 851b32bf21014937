/** The line at the top of the window that says when the portal cannot be reached. */

/** @param {string} text empty to clear it */
export function showFailure(text) {
  const line = document.getElementById("offline");
  if (line && line.textContent !== text) line.textContent = text;
}
