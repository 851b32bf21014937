/** One moving Spectre on one canvas: its cloud, ornaments, face and sparks, on a clock of its own. */

import { Cloud } from "./cloud.js";
import { drawEyes, drawPulse } from "./face.js";
import { Heart, luckOf, rise, swell, Tween } from "./motion.js";
import { inkOf, Plate } from "./plate.js";
import { Sparks } from "./sparks.js";

/** @import {Colour, Form, Ornament, Pose, Spell} from "./types.js" */
/** @typedef {"squeeze" | "glow" | "thought" | "flare" | "bone" | "gasp"} Gesture */

export const EASE_SECONDS = 0.5;

const MOST_PIXELS = 800;
const ARRIVAL_SECONDS = 1.6;
const BREATHLESS_SECONDS = 9;

export class Creature {
  now = 0;
  /** Whether its pulse may be uneven. */
  decays = true;
  /** The key of an ornament to pick out from the rest. */
  pointedAt = "";
  /** How bright the light behind it should be. */
  lamp = 0;
  /** @type {((now: number) => Spell | null) | null} */
  rite = null;
  gaze = new Tween({ x: 0, y: 0 });
  sparks = new Sparks();
  form;
  pose;
  plate;
  cloud;
  #heart = new Heart();
  #focus = 0;
  /** @type {Map<Gesture, {start: number, end: number, size: number}>} */
  #gestures = new Map();
  /** @type {Map<string, number>} */
  #arrivals = new Map();

  /** @param {HTMLCanvasElement} canvas @param {Form} form @param {Pose} pose */
  constructor(canvas, form, pose) {
    this.form = form;
    this.pose = new Tween(pose);
    this.plate = new Plate(canvas);
    this.cloud = new Cloud(form.dots, pose);
  }

  get colour() {
    const { red, green, blue } = this.pose.now;
    return [red, green, blue];
  }

  /** @param {number} width on the page */
  fit(width) {
    this.plate.fit(Math.max(1, Math.min(Math.round(width * devicePixelRatio), MOST_PIXELS)));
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

  /** @param {keyof typeof import("./sparks.js").FLIGHTS} kind @param {number} count @param {Colour} colour */
  spark(kind, count, colour) {
    this.sparks.throw(kind, count, inkOf(colour), this.now);
  }

  /** @param {number} seconds since the last frame @param {() => void} [more] adds dust of its own */
  draw(seconds, more) {
    const pose = this.#advance(seconds);
    const spell = this.rite?.(this.now);
    if (!spell) this.rite = null;
    const { warp, eyes = 1, pulse = 1, lamp = 1 } = spell ?? {};
    const { plate, now } = this;
    const throb = this.#heart.throb * pulse;
    plate.clear();
    plate.warp = warp;
    if (!spell?.isGone) {
      this.cloud.draw(plate, pose, now);
      for (const ornament of this.form.ornaments) this.#drawOrnament(ornament, pose);
    }
    plate.warp = undefined;
    const gasp = this.#level("gasp");
    drawPulse(plate, pose, { ink: inkOf(this.colour), throb, light: pulse, gasp });
    this.sparks.draw(plate, now);
    plate.dip();
    more?.();
    plate.print();
    const irises = this.form.irises.map((iris) => ({ iris, light: this.#presence(iris.key) }));
    drawEyes(plate.pen, pose, {
      gap: this.form.eye_gap,
      now,
      gaze: this.gaze.now,
      light: eyes,
      irises,
    });
    this.lamp = lamp * pose.light * (0.5 + 0.07 * throb + 0.3 * this.#level("thought"));
  }

  /** Returns the pose of this frame, with its breath and gestures. */
  #advance(seconds = 0) {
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
    this.cloud.advance(seconds, pose, this.now);
    return pose;
  }

  /** @param {Gesture} name */
  #level(name) {
    const gesture = this.#gestures.get(name);
    return gesture ? gesture.size * swell(this.now, gesture.start, gesture.end) : 0;
  }

  /** How far a new ornament has gathered, from 0 to 1. */
  #arrived(key = "") {
    const start = this.#arrivals.get(key);
    return start === undefined ? 1 : Math.min(1, (this.now - start) / ARRIVAL_SECONDS);
  }

  #presence(key = "") {
    const others = this.pointedAt === key ? 0 : this.#focus;
    return rise(this.#arrived(key), 0, 0.5) * (1 - 0.75 * others);
  }

  /** @param {Ornament} ornament @param {Pose} pose */
  #drawOrnament({ key, specks, colour, light, spin, sway }, pose) {
    const { plate, now } = this;
    const arrived = this.#arrived(key);
    if (arrived <= 0) return;
    const ink = inkOf(colour ?? this.colour);
    const turn = spin * now + sway * Math.sin(0.35 * now);
    const place = { turn, scale: pose.stature, lift: pose.lift };
    const shine = this.pointedAt === key ? 1 + this.#focus : Math.min(1, this.pose.now.light);
    const strength = light * shine * this.#presence(key);
    if (arrived === 1 || plate.warp) return plate.specks(specks, ink, strength, place);
    const loose = 0.5 * (1 - rise(arrived, 0, 0.6));
    plate.warp = (speck) => {
      speck.x += loose * (speck.luck - 0.5);
      speck.y += loose * (luckOf(speck.luck * 1e6) - 0.5);
    };
    plate.specks(specks, ink, strength, place);
    plate.warp = undefined;
    const [x, y] = specks[specks.length - 1];
    if (key.startsWith("mark")) plate.specks([[x, y, 0.05, swell(arrived, 0.4, 1)]], ink, 1, place);
  }
}
