/** Corrupts the letters in view with highlights, which leave the document itself alone. */

import { KINDS, lostLetters } from "./formulas.js";

export const SPARED =
  "form, button, label, select, textarea, summary, nav, dialog, svg, script, [popover], " +
  '[role="alert"], [role="status"], .notice, .visually-hidden, [data-undecayed]';

// A page must still say at a glance where it is and how it fares, and whatever is pointed at.
const LEGIBLE = "h1, strong, :hover, :focus";

/**
 * The text in view that may decay. Whole branches are passed over, so a long page costs no more.
 * @param {Element} element
 * @returns {Generator<Text>}
 */
export function* textsInView(element) {
  if (element.matches(SPARED)) return;
  const { top, bottom, height } = element.getBoundingClientRect();
  if (height && (bottom < 0 || top > innerHeight)) return;
  if (!height && !element.checkVisibility()) return;
  const isShut = element instanceof HTMLDetailsElement && !element.open;
  for (const child of isShut ? [] : element.childNodes) {
    if (child instanceof Element) yield* textsInView(child);
    else if (child instanceof Text && child.data.trim()) yield child;
  }
}

/** @param {Text[]} texts @param {import("./formulas.js").Decay} decay @param {number} second */
export function corrupt(texts, decay, second) {
  if (!CSS.highlights) return;
  const highlights = Object.fromEntries(KINDS.map((kind) => [kind, new Highlight()]));
  for (const text of texts) {
    if (text.parentElement?.matches(LEGIBLE)) continue;
    for (const { start, end, kind } of lostLetters(text.data, decay, second)) {
      const letter = {
        startContainer: text,
        startOffset: start,
        endContainer: text,
        endOffset: end,
      };
      highlights[kind].add(new StaticRange(letter));
    }
  }
  for (const kind of KINDS) CSS.highlights.set(`decay-${kind}`, highlights[kind]);
}

export function heal() {
  for (const kind of KINDS) CSS.highlights?.delete(`decay-${kind}`);
}
