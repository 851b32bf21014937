/** The page that explains a Spectre: pointing at a mark picks it out, and its birth replays. */

/** @param {Record<string, string | number>} detail */
const order = (detail) => document.dispatchEvent(new CustomEvent("bardo:spectre", { detail }));

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
const within = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @type {HTMLElement | null} */
let pointed = null;

/** @param {Event} event */
function point(event) {
  const mark = within(event, "[data-mark]");
  const golem = (mark ?? pointed)?.dataset.mark;
  if (golem && mark !== pointed) order({ act: "point", golem, mark: mark?.id ?? "" });
  pointed = mark;
}

document.addEventListener("pointerover", point);
document.addEventListener("focusin", point);
document.addEventListener("click", (event) => {
  const golem = within(event, "[data-birth]")?.dataset.birth;
  if (golem) order({ act: "birth", golem });
});
