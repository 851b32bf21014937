/** The death, played in a dialog. It can be skipped, silenced and watched again. */

import { WorkerCanvas } from "../painting/canvas.js";
import { recall, remember } from "../sound/memory.js";
import { Creature } from "../spectre/creature.js";
import { BONE } from "../spectre/face.js";
import { everyFrame, stillness } from "../spectre/frames.js";
import { ringBell } from "./bell.js";
import { actAt, coreAt, END_SECONDS, restOf } from "./timeline.js";

/** @import {Form, Ornament} from "../spectre/types.js" */

const DEATH_PAINTER = new URL("./death-painter.js", import.meta.url);
const LAMP = new URL("../spectre/glow.js", import.meta.url);
const STILLING_SECONDS = 10;

export class Cinematic {
  /** @type {Creature | null} */
  creature = null;
  #dialog;
  #source;
  #lamp;
  /** @type {WorkerCanvas | undefined} */
  #figure;
  /** @type {(Form & {stone: Ornament[], core: number[]}) | null} */
  #form = null;
  /** @type {AudioContext | null} */
  #audio = null;
  #stop = () => {};
  #size = new ResizeObserver(() => this.#fit());

  /** @param {HTMLDialogElement} dialog @param {DOMStringMap} source the template's data */
  constructor(dialog, source) {
    this.#dialog = dialog;
    this.#source = { ...source };
    this.#lamp = this.#mount(".rite-lamp", LAMP);
    this.#find("[data-again]").onclick = () => this.#play();
    this.#find("[data-leave]").onclick = () => dialog.close();
    this.#find("[data-bell]").onclick = () => this.#toggleBell();
    dialog.addEventListener("close", () => this.#end());
  }

  async open() {
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#tune(recall("bell") !== "off");
    this.#form = await fetch(this.#source.form ?? "")
      .then((response) => response.json())
      .catch(() => null);
    if (!this.#form || !this.#dialog.open) return this.#dialog.close();
    this.#play();
    this.#size.observe(this.#find(".rite-stage"));
  }

  close() {
    this.#dialog.close();
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.#dialog.querySelector(selector));
  }

  /** @param {string} selector of the canvas to replace @param {URL} painter @param {object} [subject] */
  #mount(selector, painter, subject) {
    const workerCanvas = new WorkerCanvas(painter, subject);
    workerCanvas.canvas.className = selector.slice(1);
    this.#find(selector).replaceWith(workerCanvas.canvas);
    return workerCanvas;
  }

  #play() {
    if (!this.#form) return;
    const pose = JSON.parse(this.#source.pose ?? "{}");
    const creature = new Creature(this.#form, pose);
    this.creature = creature;
    const { stone, core } = this.#form;
    const shores = this.#find(".rite-shores").childElementCount;
    const remains = { stone, core, entries: Number(this.#source.entries), shores };
    this.#figure?.close();
    this.#figure = this.#mount(".rite-plate", DEATH_PAINTER, { ...creature.subject, remains });
    creature.pose.aim(restOf(pose), STILLING_SECONDS);
    // With reduced motion there is only its last frame.
    if (stillness.matches) creature.now = END_SECONDS;
    this.#dialog.dataset.act = "";
    this.#offerEnd(false);
    this.#stop();
    this.#stop = everyFrame((seconds) => this.#paint(seconds));
    this.#fit();
  }

  #fit() {
    this.creature?.fit(this.#find(".rite-plate").clientWidth);
    this.#paint(0);
  }

  /** @param {number} seconds */
  #paint(seconds) {
    const [creature, form] = [this.creature, this.#form];
    if (!creature || !form) return;
    this.#figure?.tell(creature.advance(seconds));
    const { y, light, sunk } = coreAt(creature.now, form.core[1]);
    const place = { y: (y * light) / 1.3, reach: 1 - Math.max(0.5 * sunk, (y * light) / 1.3) };
    this.#lamp.tell({ colour: BONE, light: 0.4 + 0.4 * light, ...place });
    this.#begin(actAt(creature.now));
    if (creature.now < END_SECONDS) return;
    this.#stop();
    this.#offerEnd(true);
  }

  /** @param {string} act */
  #begin(act) {
    if (this.#dialog.dataset.act === act) return;
    this.#dialog.dataset.act = act;
    const line = this.#find('[role="status"]');
    line.textContent = line.dataset[act] ?? "";
    if (!stillness.matches) line.animate({ opacity: [0, 1] }, 1500);
    if (act === "stone") this.#ring();
  }

  /** @param {boolean} isOver */
  #offerEnd(isOver) {
    const leave = this.#find("[data-leave]");
    leave.textContent = isOver ? (leave.dataset.leave ?? "") : "Skip";
    if (!isOver) leave.focus();
    this.#find("[data-again]").hidden = !isOver || stillness.matches;
  }

  /** A browser allows no sound until its page has been touched, so the key may begin unpressed. */
  #tune(isWanted = true) {
    const isAllowed = navigator.userActivation?.hasBeenActive ?? true;
    const isOn = isWanted && isAllowed;
    const key = this.#find("[data-bell]");
    key.ariaPressed = String(isOn);
    this.#audio?.close();
    this.#audio = isOn ? new AudioContext() : null;
  }

  #toggleBell() {
    this.#tune(!this.#audio);
    remember("bell", this.#audio ? "on" : "off");
    if (this.#dialog.dataset.act === "stone") this.#ring();
  }

  #ring() {
    if (this.#audio) ringBell(this.#audio, Math.min(1, Number(recall("volume") ?? 1) || 0));
  }

  #end() {
    this.#stop();
    this.#size.disconnect();
    this.#lamp.close();
    this.#figure?.close();
    this.#audio?.close();
    this.#dialog.remove();
  }
}
