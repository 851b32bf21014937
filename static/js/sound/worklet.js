/** Runs a Reservoir on the audio thread, fed by the worker directly: a busy page cannot stall it. */

import { Reservoir } from "./reservoir.js";

/** @type {any} TypeScript has no library for a worklet's globals. */
const scope = globalThis;

class Feed extends scope.AudioWorkletProcessor {
  /** @type {Reservoir | undefined} */
  #reservoir;
  #open = true;

  constructor() {
    super();
    this.port.onmessage = (/** @type {MessageEvent} */ { data: plan, ports: [engine] }) => {
      if (plan) {
        const report = this.port.postMessage.bind(this.port);
        this.#reservoir = new Reservoir(plan, scope.sampleRate, engine, report);
      } else {
        this.#reservoir?.close();
        this.#open = false;
      }
    };
  }

  /**
   * @param {unknown} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, [[left, right]]) {
    this.#reservoir?.pull(left, right, scope.currentFrame / scope.sampleRate);
    return this.#open;
  }
}

scope.registerProcessor("feed", Feed);
