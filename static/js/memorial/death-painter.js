/** Paints a Spectre as it dies, and what it leaves. It runs in a worker. */

import SpectrePainter from "../spectre/painter.js";
import { deathAt, drawRemains } from "./timeline.js";

/** @import {Form, Pose, Scene} from "../spectre/types.js" */

export default class DeathPainter extends SpectrePainter {
  #remains;

  /**
   * @param {OffscreenCanvas} canvas
   * @param {{form: Form, pose: Pose, remains: import("./timeline.js").Remains}} subject
   */
  constructor(canvas, subject) {
    super(canvas, subject);
    this.#remains = subject.remains;
  }

  /** @param {Scene} scene */
  spell({ now }) {
    return deathAt(now);
  }

  /** @param {Scene} scene */
  addDust({ now }) {
    drawRemains(this.buffer, now, this.#remains);
  }
}
