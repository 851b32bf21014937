/**
 * `<bardo-corridor economic epistemic stochastic depth phase>`: the three clocks as a place.
 * Its lettering is read from the page's own list of it, so the picture says nothing more.
 */

import { WorkerCanvas } from "../../painting/canvas.js";
import { everyFrame, stillness } from "../../spectre/frames.js";
import { Heart, luckOf } from "../../spectre/motion.js";
import { tileState } from "./hall.js";

const DEBRIS = new URL("./debris.js", import.meta.url);
const HALL_PAINTER = new URL("./hall-painter.js", import.meta.url);
const RIVER = new URL("./river.js", import.meta.url);
const MOST_PIXELS = 1600;
const RIVER_SHARE = 0.4;
const FLOW_SECONDS = 1 / 24;
const STRIDE_SECONDS = 1.8;
/** @type {Record<string, number>} */
const UNEVEN = { declining: 0.4, terminal: 1 };

/** @param {string} selector @returns {HTMLElement[]} */
const all = (selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)),
];

class Corridor extends HTMLElement {
  /** @type {{river: WorkerCanvas, hall: WorkerCanvas, debris: WorkerCanvas} | null} */
  #workerCanvases = null;
  #sketch = Object.assign(document.createElement("slot"), { name: "sketch" });
  #shadow = this.attachShadow({ mode: "open" });
  #heart = new Heart();
  #now = 0;
  #drawn = "";
  #inView = false;
  #stop = () => {};
  #gone = new AbortController();
  #size = new ResizeObserver(() => this.#follow());
  #sight = new IntersectionObserver((entries) => {
    this.#inView = entries.at(-1)?.isIntersecting ?? false;
    this.#settle();
  });

  connectedCallback() {
    const [river, hall, debris] = [RIVER, HALL_PAINTER, DEBRIS].map(
      (painter) => new WorkerCanvas(painter),
    );
    this.#workerCanvases = { river, hall, debris };
    for (const [name, { canvas }] of Object.entries(this.#workerCanvases)) canvas.part.add(name);
    hall.painted.then(() => this.#sketch.remove());
    this.#drawn = "";
    const walker = document.createElement("slot");
    this.#shadow.replaceChildren(river.canvas, hall.canvas, debris.canvas, this.#sketch, walker);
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
    for (const workerCanvas of Object.values(this.#workerCanvases ?? {})) workerCanvas.close();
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
  #follow() {
    const width = Math.min(Math.round(this.clientWidth * devicePixelRatio), MOST_PIXELS);
    if (!width) return;
    const height = Math.round((width * this.clientHeight) / this.clientWidth);
    const inscriptions = all("[data-inscription]").map((link) => ({
      text: link.textContent ?? "",
      confidence: Number(link.dataset.inscription),
    }));
    const flotsam = all("[data-adrift]").map((link) => ({
      text: link.textContent ?? "",
      kind: link.dataset.adrift ?? "",
    }));
    this.#workerCanvases?.river.tell({ width, height: Math.round(RIVER_SHARE * height), flotsam });
    this.#workerCanvases?.debris.tell({ width: this.clientWidth, height: this.clientHeight });
    const plan = { width, height, clocks: this.#clocks, inscriptions };
    const wanted = JSON.stringify(plan);
    if (wanted !== this.#drawn) this.#workerCanvases?.hall.tell(plan);
    this.#drawn = wanted;
    this.#settle();
  }

  #settle() {
    this.#stop();
    const isWanted = this.isConnected && this.#inView && !this.#isStill;
    if (isWanted) this.#stop = everyFrame((seconds) => this.#paint(seconds));
  }

  /** @param {number} seconds */
  #paint(seconds) {
    if (this.#isStill || this.#sketch.isConnected) return;
    const before = this.#now;
    this.#now += seconds;
    const crossed = (period = 1) => Math.floor(this.#now / period) > Math.floor(before / period);
    if (crossed(FLOW_SECONDS)) {
      this.#workerCanvases?.river.tell({ now: this.#now });
      this.#workerCanvases?.debris.tell({ now: this.#now });
    }
    const phase = this.getAttribute("phase");
    if (!phase) return; // nobody walks here now
    if (crossed(1) && Math.random() < 0.6 * (1 - this.#clocks.stochastic)) this.#drop();
    const { beats } = this.#heart;
    this.#heart.advance(seconds, STRIDE_SECONDS, UNEVEN[phase] ?? 0);
    if (this.#heart.beats === beats) return;
    const isSolid = tileState(luckOf(beats), this.#clocks.economic) === "solid";
    this.#workerCanvases?.debris.tell({ step: { at: this.#now, isSolid } });
  }

  #drop() {
    const near = 0.55 + 0.3 * Math.random();
    const [x, spin] = [0.5 + 0.8 * near * (Math.random() - 0.5), 2 * Math.random() - 1];
    this.#workerCanvases?.debris.tell({ rubble: { at: this.#now, x, near, spin } });
  }
}

customElements.define("bardo-corridor", Corridor);
