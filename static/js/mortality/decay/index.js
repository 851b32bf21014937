/**
 * A Golem's pages decay as its clocks run down. It is all paint: no node of the page is changed,
 * so forms, screen readers and the clipboard never meet it.
 */

import { everyFrame, stillness } from "../../spectre/frames.js";
import { decayOf } from "./formulas.js";
import { Margins } from "./margins.js";
import { tear } from "./tear.js";
import { corrupt, heal, textsInView } from "./text.js";

const MARGIN_SECONDS = 1 / 8;

const root = document.documentElement;
const margins = new Margins();
/** @type {{decay: import("./formulas.js").Decay, money: string[], main: HTMLElement} | null} */
let page = null;
/** @type {(() => void) | null} */
let stop = null;
let now = 0;

function follow() {
  const source = document.querySelector('[data-module="mortality/decay"]');
  const main = document.querySelector("main");
  if (!(source instanceof HTMLElement) || !main || stillness.matches) return end();
  const clock = (/** @type {string} */ name) => Number(source.dataset[name]);
  const decay = decayOf({
    economic: clock("economic"),
    epistemic: clock("epistemic"),
    stochastic: clock("stochastic"),
    vitality: clock("vitality"),
  });
  page = { decay, main, money: (source.dataset.money ?? "$").split(" ") };
  root.dataset.decayStage = decay.stage;
  root.style.setProperty("--decay-columns", String(decay.columns));
  margins.place(main, decay.columns);
  corrupt([...textsInView(main)], decay, Math.floor(now));
  stop ??= everyFrame(paint);
}

function end() {
  stop?.();
  stop = page = null;
  delete root.dataset.decayStage;
  margins.remove();
  heal();
}

/** @param {number} seconds */
function paint(seconds) {
  const before = now;
  now += seconds;
  const turn = Math.floor(now / MARGIN_SECONDS);
  if (!page || turn === Math.floor(before / MARGIN_SECONDS)) return;
  if (Math.floor(now) > Math.floor(before)) eachSecond(page.main, page.decay);
  else margins.paint(turn % 2, page.money, page.decay, now);
}

/** The glitch is drawn here and nowhere else, so it cannot flash more than once a second. */
function eachSecond(
  /** @type {HTMLElement} */ main,
  /** @type {import("./formulas.js").Decay} */ decay,
) {
  if (document.querySelector("dialog:modal")) return;
  const texts = [...textsInView(main)];
  corrupt(texts, decay, Math.floor(now));
  if (Math.random() < decay.glitch + decay.collapse) tear(texts, decay.collapse ? 4 : 1);
  if (Math.random() < decay.unsteady) root.toggleAttribute("data-decay-slipped");
}

document.addEventListener("bardo:page", follow);
stillness.addEventListener("change", follow);
addEventListener("resize", follow);
