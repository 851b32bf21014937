/**
 * `<bardo-spectre form pose>` brings a Spectre to life. Without it, its still image shows.
 * With `golem`, it feels that Golem's events. With `mine`, this browser remembers how it looked.
 * `docs/creature.md` lists the `bardo:spectre` events that it obeys.
 */

import { WorkerCanvas } from "../painting/canvas.js";
import { recall, remember } from "../sound/memory.js";
import { BIRTH_SECONDS, REVEAL_SECONDS } from "./birth.js";
import { AGEING_SECONDS, changesSince } from "./changes.js";
import { Creature, EASE_SECONDS } from "./creature.js";
import { everyFrame, stillness } from "./frames.js";
import { ascend, celebrate, feel } from "./reactions.js";

/** @import {Form, Pose, Sight} from "./types.js" */

const SPECTRE_PAINTER = new URL("./painter.js", import.meta.url);
const LAMP = new URL("./glow.js", import.meta.url);
const CAPTION_SECONDS = 4;
const RETURN_EASE_SECONDS = 1.5;
const SIGHT_VERSION = 1;

class Spectre extends HTMLElement {
  static observedAttributes = ["form", "pose"];

  /** @type {Creature | null} */
  creature = null;
  /** @type {{body: WorkerCanvas, lamp: WorkerCanvas} | null} */
  #workerCanvases = null;
  #caption = document.createElement("div");
  #slot = document.createElement("slot");
  #shadow = this.attachShadow({ mode: "open" });
  /** What is to happen, by the creature's clock. @type {{at: number, act: () => void}[]} */
  #cues = [];
  #captionEnds = 0;
  #dressing = false;
  #inView = false;
  #stop = () => {};
  #gone = new AbortController();
  #sight = new IntersectionObserver((entries) => {
    this.#inView = entries.at(-1)?.isIntersecting ?? false;
    this.#settle();
  });
  #size = new ResizeObserver(() => this.#fit());

  constructor() {
    super();
    this.#caption.part.add("caption");
    this.#shadow.append(this.#slot);
  }

  connectedCallback() {
    this.#gone = new AbortController();
    const { signal } = this.#gone;
    /** @param {string} name @param {(event: any) => void} hear */
    const on = (name, hear) => document.addEventListener(name, hear, { signal });
    stillness.addEventListener("change", () => this.#settle(), { signal });
    on("bardo:event", ({ detail }) => this.#feel(detail));
    on("bardo:spectre", ({ detail }) => this.#obey(detail));
    on("pointermove", (event) => this.#watch(event));
    this.#sight.observe(this);
    this.#size.observe(this);
    this.#settle();
  }

  disconnectedCallback() {
    this.#gone.abort();
    this.#sight.disconnect();
    this.#size.disconnect();
    this.#stop();
    this.#takeDown();
  }

  /** @param {string} name @param {string | null} before @param {string} value */
  async attributeChangedCallback(name, before, value) {
    if (value === before) return;
    if (name === "pose") {
      // A new age brings a new form and a new pose at once, and they must change together.
      await null;
      if (this.#dressing) return;
      this.creature?.pose.aim(this.#pose, EASE_SECONDS);
      if (!this.#cues.length) this.#cue(0, () => this.#keepSight());
      return;
    }
    this.#dressing = true;
    const form = await fetch(value)
      .then((response) => response.json())
      .catch(() => null);
    if (this.getAttribute("form") !== value) return;
    this.#dressing = false;
    if (form) this.#dress(form, before?.split("?")[0] === value.split("?")[0]);
  }

  /** @returns {Pose} */
  get #pose() {
    return JSON.parse(this.getAttribute("pose") ?? "{}");
  }

  get #isMoving() {
    return this.#inView && this.isConnected && !stillness.matches;
  }

  /** @param {Form} form @param {boolean} isSameGolem */
  #dress(form, isSameGolem) {
    if (this.creature && isSameGolem) {
      const { age, marks } = this.creature.form;
      this.creature.form = form;
      this.#change(this.creature, { age, marks: marks.length }, !document.hidden && this.#isMoving);
      return;
    }
    const seen = this.#lastSight();
    this.#cues = [];
    this.#takeDown();
    this.creature = new Creature(form, { ...this.#pose, ...seen?.pose });
    if (seen) this.#change(this.creature, seen, false);
    else if (this.hasAttribute("mine") && form.age === "newborn") this.#beBorn(this.creature);
    else this.#cue(0, () => this.#keepSight());
    this.#settle();
  }

  /** @param {Creature} creature @param {Pick<Sight, "age" | "marks">} seen @param {boolean} live */
  #change(creature, seen, live) {
    const aged = seen.age !== creature.form.age;
    const scenes = changesSince(seen, creature.form);
    const ease = live ? EASE_SECONDS : RETURN_EASE_SECONDS;
    creature.pose.aim(this.#pose, aged ? AGEING_SECONDS : ease);
    for (const { at, caption, keys } of scenes) {
      for (const key of keys) creature.bring(key, at);
      this.#cue(at, () => this.#say(caption));
    }
    this.#cue(scenes.at(-1)?.at ?? 0, () => this.#keepSight());
    if (!aged) return;
    creature.gesture("glow", AGEING_SECONDS);
    creature.spark("wave", 120, creature.colour);
    const detail = { golem: Number(this.getAttribute("golem")), age: creature.form.age, live };
    if (this.hasAttribute("mine"))
      document.dispatchEvent(new CustomEvent("bardo:aged", { detail }));
  }

  /** @param {Creature} creature */
  #beBorn(creature) {
    const { rarity } = creature.form;
    creature.bornAt = creature.now;
    this.#say("");
    this.#cue(REVEAL_SECONDS, () => {
      this.#say(`Born ${rarity}`, 2 * CAPTION_SECONDS);
      celebrate(creature, rarity);
      this.#keepSight();
    });
  }

  /** @param {{golem_id: number, type: string}} event */
  #feel(event) {
    const isOurs = String(event.golem_id) === this.getAttribute("golem");
    if (isOurs && this.creature && this.#isMoving && !document.hidden) feel(this.creature, event);
  }

  /** @param {{act: string, golem?: number, rarity?: string, mark?: string}} order */
  #obey({ act, golem, rarity, mark = "" }) {
    const { creature } = this;
    const isOurs = golem ? String(golem) === this.getAttribute("golem") : this.hasAttribute("mine");
    if (!creature || !isOurs) return;
    if (act === "unlock") celebrate(creature, rarity);
    if (act === "ceremony") ascend(creature);
    if (act === "point") creature.pointedAt = mark;
    if (act === "birth" && creature.now - creature.bornAt >= BIRTH_SECONDS) this.#beBorn(creature);
  }

  /** Its eyes follow the pointer a little. @param {PointerEvent} event */
  #watch({ clientX, clientY }) {
    if (!this.creature || !this.#isMoving) return;
    const { left, top, width } = this.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, clientY - top - width / 2];
    const far = Math.max(width / 2, Math.hypot(x, y));
    this.creature.gaze.aim({ x: x / far, y: y / far }, 0.12);
  }

  /** @returns {Sight | null} */
  #lastSight() {
    const mine = this.getAttribute("mine");
    return mine ? JSON.parse(recall(`spectre-${SIGHT_VERSION}:${mine}`) ?? "null") : null;
  }

  #keepSight() {
    const mine = this.getAttribute("mine");
    if (!mine || !this.creature) return;
    const { age, marks } = this.creature.form;
    const sight = { age, marks: marks.length, pose: this.#pose };
    remember(`spectre-${SIGHT_VERSION}:${mine}`, JSON.stringify(sight));
  }

  /** @param {number} delay in seconds of being watched @param {() => void} act */
  #cue(delay, act) {
    this.#cues.push({ at: (this.creature?.now ?? 0) + delay, act });
  }

  #say(words = "", seconds = CAPTION_SECONDS) {
    if (words) this.#caption.textContent = words;
    this.#caption.part.toggle("said", words !== "");
    this.#captionEnds = words ? (this.creature?.now ?? 0) + seconds : 0;
  }

  #settle() {
    this.#stop();
    const { creature } = this;
    if (!creature || stillness.matches || !this.isConnected) return this.#takeDown();
    if (!this.#workerCanvases) this.#mount(creature);
    if (this.#isMoving) this.#stop = everyFrame((step) => this.#paint(creature, step));
  }

  /** The still stays until there is a picture to put in its place. @param {Creature} creature */
  async #mount(creature) {
    const [body, lamp] = [
      new WorkerCanvas(SPECTRE_PAINTER, creature.subject),
      new WorkerCanvas(LAMP),
    ];
    body.canvas.part.add("canvas");
    lamp.canvas.part.add("lamp");
    this.#workerCanvases = { body, lamp };
    this.#fit();
    await body.painted;
    this.#shadow.replaceChildren(lamp.canvas, body.canvas, this.#caption);
  }

  #takeDown() {
    if (!this.#workerCanvases) return;
    for (const workerCanvas of Object.values(this.#workerCanvases)) workerCanvas.close();
    this.#workerCanvases = null;
    this.#shadow.replaceChildren(this.#slot);
  }

  /** @param {Creature} creature @param {number} seconds */
  #paint(creature, seconds) {
    creature.decays = !this.closest('[data-decay="off"]');
    this.#show(creature, seconds);
    if (this.#captionEnds && creature.now > this.#captionEnds) this.#say("");
    if (!this.#cues.length) return;
    const due = this.#cues.filter(({ at }) => at <= creature.now);
    this.#cues = this.#cues.filter(({ at }) => at > creature.now);
    for (const { act } of due) act();
  }

  #fit() {
    if (!this.clientWidth || !this.creature) return;
    this.creature.fit(this.clientWidth);
    this.#show(this.creature, 0);
  }

  /** @param {Creature} creature @param {number} seconds */
  #show(creature, seconds) {
    this.#workerCanvases?.body.tell(creature.advance(seconds));
    this.#workerCanvases?.lamp.tell({ colour: creature.colour, light: creature.lamp });
  }
}

customElements.define("bardo-spectre", Spectre);
