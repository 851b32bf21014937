/** One moving Spectre: its breath, gaze and gestures, on a clock of its own. A SpectrePainter paints it. */

import { birthAt } from "./birth.js";
import { Heart, swell, Tween } from "./motion.js";

/** @import {Colour, Form, Pose, Scene} from "./types.js" */
/** @typedef {"squeeze" | "glow" | "thought" | "flare" | "bone" | "gasp"} Gesture */

export const EASE_SECONDS = 0.5;

const MOST_PIXELS = 800;
const ARRIVAL_SECONDS = 1.6;
const BREATHLESS_SECONDS = 9;
// Of jolts and sparks, while a page that is held still goes on hearing events.
const MOST_WAITING = 8;

export class Creature {
  now = 0;
  bornAt = -Infinity;
  /** Whether its pulse may be uneven. */
  decays = true;
  /** The key of an ornament to pick out from the rest. */
  pointedAt = "";
  /** How bright the light behind it should be. */
  lamp = 0;
  gaze = new Tween({ x: 0, y: 0 });
  form;
  pose;
  #formShown;
  #width = 1;
  #heart = new Heart();
  #focus = 0;
  /** @type {Map<Gesture, {start: number, end: number, size: number}>} */
  #gestures = new Map();
  /** @type {Map<string, number>} */
  #arrivals = new Map();
  /** @type {Scene["jolts"]} */
  #jolts = [];
  /** @type {Scene["thrown"]} */
  #thrown = [];

  /** @param {Form} form @param {Pose} pose */
  constructor(form, pose) {
    this.form = this.#formShown = form;
    this.pose = new Tween(pose);
  }

  get colour() {
    const { red, green, blue } = this.pose.now;
    return [red, green, blue];
  }

  /** What a SpectrePainter begins from. */
  get subject() {
    return { form: this.form, pose: this.pose.now };
  }

  /** @param {number} width on the page */
  fit(width) {
    this.#width = Math.max(1, Math.min(Math.round(width * devicePixelRatio), MOST_PIXELS));
  }

  /** Keep an ornament or an iris unseen for `delay` seconds, and then gather it with a flash. */
  bring(key = "", delay = 0) {
    this.#arrivals.set(key, this.now + delay);
  }

  /**
   * One that is under way runs its course. None that brightens is shorter than a second, so no
   * flood of events can make it flicker.
   * @param {Gesture} name
   */
  gesture(name, seconds = 1, { size = 1, delay = 0 } = {}) {
    if (this.now < (this.#gestures.get(name)?.end ?? 0)) return false;
    this.#gestures.set(name, { start: this.now + delay, end: this.now + delay + seconds, size });
    return true;
  }

  /** Push every dot away from the centre. */
  jolt(force = 0) {
    this.#jolts = [...this.#jolts.slice(-MOST_WAITING), force];
  }

  /** @param {Scene["thrown"][0]["kind"]} kind @param {number} count @param {Colour} colour */
  spark(kind, count, colour) {
    this.#thrown = [...this.#thrown.slice(-MOST_WAITING), { kind, count, colour, at: this.now }];
  }

  /** @param {number} seconds since the last frame @returns {Scene} */
  advance(seconds) {
    const pose = this.#move(seconds);
    const sinceBirth = this.now - this.bornAt;
    const { pulse = 1, lamp = 1 } = birthAt(sinceBirth) ?? {};
    const { throb } = this.#heart;
    this.lamp = lamp * pose.light * (0.5 + 0.07 * throb * pulse + 0.3 * this.#level("thought"));
    const form = this.form === this.#formShown ? undefined : this.form;
    this.#formShown = this.form;
    return {
      now: this.now,
      seconds,
      sinceBirth,
      width: this.#width,
      form,
      pose,
      throb,
      gasp: this.#level("gasp"),
      gaze: this.gaze.now,
      sheen: Math.min(1, this.pose.now.light),
      pointedAt: this.pointedAt,
      focus: this.#focus,
      arrivals: this.#arriving(),
      jolts: this.#jolts.splice(0),
      thrown: this.#thrown.splice(0),
    };
  }

  /** Returns the pose of this frame, with its breath and gestures. */
  #move(seconds = 0) {
    this.now += seconds;
    this.pose.advance(seconds);
    this.gaze.advance(seconds);
    const pose = { ...this.pose.now };
    const period = this.pose.target.pulse_seconds || BREATHLESS_SECONDS;
    this.#heart.advance(seconds, period, this.decays ? pose.uneven : 0);
    this.#focus += ((this.pointedAt ? 1 : 0) - this.#focus) * Math.min(1, 5 * seconds);
    const breath = 0.018 * Math.sin(2 * Math.PI * this.#heart.turn);
    pose.scale *= 1 + breath - 0.2 * this.#level("squeeze");
    pose.light *= (1 + 0.8 * this.#level("glow")) * (1 - 0.6 * this.#focus);
    pose.bloom += 1.5 * this.#level("flare");
    pose.eye_size *= 1 + 0.2 * this.#level("flare");
    pose.eye_bone += this.#level("bone");
    return pose;
  }

  /** @param {Gesture} name */
  #level(name) {
    const gesture = this.#gestures.get(name);
    return gesture ? gesture.size * swell(this.now, gesture.start, gesture.end) : 0;
  }

  #arriving() {
    /** @type {Scene["arrivals"]} */
    const shares = {};
    for (const [key, start] of this.#arrivals) {
      if (this.now < start + ARRIVAL_SECONDS) shares[key] = (this.now - start) / ARRIVAL_SECONDS;
      else this.#arrivals.delete(key);
    }
    return shares;
  }
}
