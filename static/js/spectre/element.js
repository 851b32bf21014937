/** `<bardo-spectre form pose>` brings a Spectre to life. Without it, its still image shows. */

import { Cloud } from "./cloud.js";

const MOST_PIXELS = 1200;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

class Spectre extends HTMLElement {
  static observedAttributes = ["form", "pose"];

  #canvas = document.createElement("canvas");
  #slot = document.createElement("slot");
  #shadow = this.attachShadow({ mode: "open" });
  /** @type {Cloud | null} */
  #cloud = null;
  #frame = 0;
  #inView = false;
  #sight = new IntersectionObserver((entries) => {
    this.#inView = entries.at(-1)?.isIntersecting ?? false;
    this.#settle();
  });
  #size = new ResizeObserver(() => this.#fit());
  #gone = new AbortController();

  connectedCallback() {
    this.#canvas.part.add("canvas");
    this.#gone = new AbortController();
    const { signal } = this.#gone;
    stillness.addEventListener("change", () => this.#settle(), { signal });
    document.addEventListener("bardo:events", (event) => this.#feel(event), { signal });
    this.#sight.observe(this);
    this.#size.observe(this);
    this.#settle();
  }

  disconnectedCallback() {
    this.#gone.abort();
    this.#sight.disconnect();
    this.#size.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  /** @param {string} name @param {string | null} _before @param {string} value */
  async attributeChangedCallback(name, _before, value) {
    if (name === "pose") return this.#cloud?.aim(JSON.parse(value));
    const form = await fetch(value)
      .then((response) => response.json())
      .catch(() => null);
    if (this.getAttribute("form") !== value) return;
    this.#cloud = form && new Cloud(form, JSON.parse(this.getAttribute("pose") ?? "{}"));
    this.#fit();
    this.#settle();
  }

  /** Moves only while it can be seen. A hidden tab gets no animation frames at all. */
  #settle() {
    cancelAnimationFrame(this.#frame);
    const cloud = stillness.matches ? null : this.#cloud;
    const shown = cloud ? this.#canvas : this.#slot;
    if (this.#shadow.firstChild !== shown) this.#shadow.replaceChildren(shown);
    const pen = this.#canvas.getContext("2d");
    if (!cloud || !pen || !this.#inView || !this.isConnected) return;
    /** @param {number} now */
    const draw = (now) => {
      cloud.draw(pen, now / 1000);
      this.#frame = requestAnimationFrame(draw);
    };
    draw(performance.now());
  }

  #fit() {
    const pixels = Math.min(Math.round(this.clientWidth * devicePixelRatio), MOST_PIXELS);
    if (!pixels || !this.#cloud) return;
    this.#canvas.width = this.#canvas.height = pixels;
    this.#cloud.fit(pixels);
  }

  /** @param {Event} event */
  #feel(event) {
    const tick = /** @type {CustomEvent<any[]>} */ (event).detail.findLast(
      ({ type }) => type === "heartbeat.tick",
    );
    if (tick) this.#cloud?.beat(tick.tier);
  }
}

customElements.define("bardo-spectre", Spectre);
