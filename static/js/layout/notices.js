/** What the portal says of an act. It stands at the top of the page, which may be out of sight. */

const HELD_MS = 6000;

/** Keeps the notices in view: an error until it is tapped, and good news for a few seconds. */
export function holdNotices() {
  const notices = document.querySelector("main > .notices");
  if (!notices) return;
  const release = () => notices.classList.remove("held");
  notices.classList.add("held");
  notices.addEventListener("click", release, { once: true });
  if (!notices.querySelector(".error, .warning")) setTimeout(release, HELD_MS);
}

/** @param {Element[]} added */
export function addNotices(added) {
  const main = document.querySelector("main");
  if (!main || !added.length) return;
  const notices = Object.assign(document.createElement("div"), {
    className: "notices",
    role: "status",
  });
  const height = main.scrollHeight;
  const top = scrollY;
  main.querySelector(":scope > .notices")?.remove();
  const sections = main.querySelector(":scope > nav");
  if (sections) sections.after(notices);
  else main.prepend(notices);
  notices.append(...added);
  if (top) scrollTo({ top: top + main.scrollHeight - height, behavior: "instant" });
  holdNotices();
}

/** @param {string} text */
export const warning = (text) =>
  Object.assign(document.createElement("p"), { className: "notice warning", textContent: text });
