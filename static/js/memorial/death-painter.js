/** Paints a Spectre as it dies, and what it leaves. It runs in the studio. */

import Likeness from "../spectre/painter.js";
import { deathAt, drawRemains } from "./timeline.js";

/** @import {Form, Pose, Scene} from "../spectre/types.js" */

export default class Deathbed extends Likeness {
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
    drawRemains(this.plate, now, this.#remains);
  }
}
