/** A rack being edited, with its history. Racks are never altered, only replaced. */

/** @typedef {import("./types.js").Rack} Rack */

const REMEMBERED = 200;
/** A knob left alone for longer than this has been let go, and its next move is a new step. */
const GESTURE_MS = 1500;

export class Draft extends EventTarget {
  /** @type {Rack[]} */
  #past = [];
  /** @type {Rack[]} */
  #future = [];
  #gesture = { name: "", at: 0 };

  /** @param {Rack} saved @param {string} [version] of the saved rack that edits start from */
  constructor(saved, version = "") {
    super();
    this.version = version;
    this.rack = this.saved = saved;
  }

  get isSaved() {
    return this.rack === this.saved;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * What the rack would be after an edit.
   * @param {import("./types.js").Edit} edit
   */
  after(edit) {
    const rack = structuredClone(this.rack);
    edit(rack);
    return rack;
  }

  /**
   * @param {Rack} rack
   * @param {string} [name] Of a gesture, whose steps are undone together.
   */
  replace(rack, name = "") {
    const at = Date.now();
    const continues = name && name === this.#gesture.name && at - this.#gesture.at < GESTURE_MS;
    if (!continues) this.#past = [...this.#past, this.rack].slice(-REMEMBERED);
    this.#future = [];
    this.#become(rack);
    this.#gesture = { name, at };
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  /** @param {Rack} rack @param {string} version */
  markSaved(rack, version = this.version) {
    this.version = version;
    this.saved = rack;
    this.#become(this.rack);
  }

  /**
   * @param {Rack[]} from
   * @param {Rack[]} to
   */
  #step(from, to) {
    const rack = from.pop();
    if (!rack) return;
    to.push(this.rack);
    this.#become(rack);
  }

  /** @param {Rack} rack */
  #become(rack) {
    this.rack = rack;
    this.#gesture = { name: "", at: 0 };
    this.dispatchEvent(new Event("change"));
  }
}
