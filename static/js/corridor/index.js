/**
 * `<bardo-corridor economic epistemic stochastic depth phase>`: the three clocks as a place.
 * Its lettering is read from the page's own list of it, so the picture says nothing more.
 */

import { everyFrame, stillness } from "../spectre/frames.js";
import { Heart, luckOf } from "../spectre/motion.js";
import { engrave, tileState } from "./hall.js";
import { inscribe } from "./inscriptions.js";
import { drawRiver } from "./river.js";

const MOST_PIXELS = 1600;
const RIVER_SHARE = 0.4;
const RIVER_SECONDS = 1 / 24;
const STRIDE_SECONDS = 1.8;
/** @type {Record<string, number>} */
const UNEVEN = { declining: 0.4, terminal: 1 };

/** @param {string} name @returns {CanvasRenderingContext2D} */
function penFor(name) {
  const canvas = document.createElement("canvas");
  canvas.part.add(name);
  canvas.ariaHidden = "true";
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {string} selector @returns {HTMLElement[]} */
const all = (selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)),
];

class Corridor extends HTMLElement {
  #river = penFor("river");
  #hall = penFor("hall");
  #sketch = Object.assign(document.createElement("slot"), { name: "sketch" });
  #shadow = this.attachShadow({ mode: "open" });
  #heart = new Heart();
  #now = 0;
  #drawn = "";
  #inView = false;
  /** @type {import("./river.js").Flotsam[]} */
  #flotsam = [];
  /** @type {Generator | null} */
  #work = null;
  #stop = () => {};
  #gone = new AbortController();
  #size = new ResizeObserver(() => this.#follow());
  #sight = new IntersectionObserver((entries) => {
    this.#inView = entries.at(-1)?.isIntersecting ?? false;
    this.#settle();
  });

  constructor() {
    super();
    const walker = document.createElement("slot");
    this.#shadow.append(this.#river.canvas, this.#hall.canvas, this.#sketch, walker);
  }

  connectedCallback() {
    this.#gone = new AbortController();
    const { signal } = this.#gone;
    document.addEventListener("bardo:page", () => this.#follow(), { signal });
    stillness.addEventListener("change", () => this.#settle(), { signal });
    this.#size.observe(this);
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    this.#gone.abort();
    this.#size.disconnect();
    this.#sight.disconnect();
    this.#stop();
  }

  get #clocks() {
    const read = (/** @type {string} */ name) => Number(this.getAttribute(name));
    return {
      economic: read("economic"),
      epistemic: read("epistemic"),
      stochastic: read("stochastic"),
      depth: read("depth"),
    };
  }

  get #isStill() {
    return stillness.matches || this.closest('[data-decay="off"]') !== null;
  }

  /** Engraves it anew if anything in it has changed. */
  async #follow() {
    await document.fonts.load('italic 1em "Instrument Serif"').catch(() => {}); // any serif will do
    const width = Math.min(Math.round(this.clientWidth * devicePixelRatio), MOST_PIXELS);
    if (!width) return;
    const height = Math.round((width * this.clientHeight) / this.clientWidth);
    const inscriptions = all("[data-inscription]").map((link) => ({
      text: link.textContent ?? "",
      confidence: Number(link.dataset.inscription),
    }));
    this.#flotsam = all("[data-adrift]").map((link) => ({
      text: link.textContent ?? "",
      kind: link.dataset.adrift ?? "",
    }));
    const wanted = JSON.stringify([width, height, this.#clocks, inscriptions]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#work = this.#build(width, height, inscriptions);
    this.#settle();
  }

  /** @param {number} width @param {number} height @param {import("./inscriptions.js").Inscription[]} inscriptions */
  *#build(width, height, inscriptions) {
    const image = new ImageData(width, height);
    yield* engrave(image, this.#clocks);
    // The old picture stays until the new one is whole.
    const pen = penFor("hall");
    Object.assign(pen.canvas, { width, height });
    pen.putImageData(image, 0, 0);
    yield* inscribe(pen, inscriptions, this.#clocks.epistemic);
    this.#hall.canvas.replaceWith(pen.canvas);
    this.#hall = pen;
    this.#sketch.remove();
    Object.assign(this.#river.canvas, { width, height: Math.round(RIVER_SHARE * height) });
    drawRiver(this.#river, this.#flotsam, this.#now);
  }

  #settle() {
    this.#stop();
    const isWanted = this.isConnected && this.#inView && (this.#work || !this.#isStill);
    if (isWanted) this.#stop = everyFrame((seconds) => this.#paint(seconds));
  }

  /** @param {number} seconds */
  #paint(seconds) {
    if (this.#work?.next().done) {
      this.#work = null;
      this.#settle();
    }
    if (this.#isStill || this.#sketch.isConnected) return;
    const before = this.#now;
    this.#now += seconds;
    const crossed = (period = 1) => Math.floor(this.#now / period) > Math.floor(before / period);
    if (crossed(RIVER_SECONDS)) drawRiver(this.#river, this.#flotsam, this.#now);
    const phase = this.getAttribute("phase");
    if (!phase) return; // nobody walks here now
    if (crossed(1) && Math.random() < 0.6 * (1 - this.#clocks.stochastic)) this.#drop();
    const { beats } = this.#heart;
    this.#heart.advance(seconds, STRIDE_SECONDS, UNEVEN[phase] ?? 0);
    if (this.#heart.beats > beats) this.#step(tileState(luckOf(beats), this.#clocks.economic));
  }

  /** A footfall rings out on a solid tile, and dies at once on any other. */
  #step(tile = "solid") {
    const isSolid = tile === "solid";
    for (const delay of isSolid ? [0, 350] : [0]) {
      const spreading = { scale: [0.2, isSolid ? 1.2 : 0.6], opacity: [0.6, 0] };
      this.#play(isSolid ? "step" : "step hollow", spreading, {
        duration: isSolid ? 1600 : 700,
        delay,
      });
    }
  }

  #drop() {
    const near = 0.55 + 0.3 * Math.random();
    const fall = `0 ${near * this.clientHeight}px`;
    const falling = {
      translate: ["0 0", fall],
      rotate: ["0deg", `${120 * Math.random() - 60}deg`],
      opacity: [0, 1, 1, 1, 0],
    };
    const rubble = this.#play("rubble", falling, { duration: 2200, easing: "ease-in" });
    rubble.style.left = `${50 + 80 * near * (Math.random() - 0.5)}%`;
    rubble.style.top = `${50 - 50 * near}%`;
  }

  /** @param {string} part @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
  #play(part, frames, timing) {
    const piece = document.createElement("div");
    piece.setAttribute("part", part);
    this.#shadow.append(piece);
    const playing = piece.animate(frames, timing);
    playing.onfinish = playing.oncancel = () => piece.remove();
    return piece;
  }
}

customElements.define("bardo-corridor", Corridor);
