/** `<rack-editor>`: joins the draft, its panels, the server and the deck. */

import { press } from "../sound/controls.js";
import { player } from "../sound/deck.js";
import { messageOf } from "../sound/fetching.js";
import { saveFile } from "../sound/proofs.js";
import { h, spoken } from "./fields.js";
import { centreChosen, starChart } from "./map.js";
import { mappingPanel } from "./mapping.js";
import { moduleAdder, modulePanel } from "./module.js";
import { SPEAKERS } from "./patching.js";
import { labelPanel, tastePanel } from "./rack-controls.js";
import { redraw } from "./redrawing.js";
import { inWords } from "./refusals.js";
import { ask, OutdatedError } from "./server.js";
import { draftFor, draftPiece } from "./session.js";

/** @typedef {import("./types.js").Edit} Edit */

const PANELS = {
  tastes: tastePanel,
  map: starChart,
  adder: moduleAdder,
  module: modulePanel,
  mapping: mappingPanel,
  label: labelPanel,
};
const TYPED = "textarea, input:is([type=number], :not([type]))";
/** Enough for the server to see that a file is too large, and say so. */
const MOST_BYTES_SENT = 2 * 1024 * 1024 + 1;

class Editor {
  #root;
  #draft;
  #centredOn = "";
  /** Edits wait their turn, since each is checked against the one before. */
  #queue = Promise.resolve();
  #waiting = 0;
  #editWaits = false;
  /** What went wrong since the editor was last at rest. */
  #trouble = { text: "", refusedEdit: "", isOutdated: false };
  /** @type {Element | null} A field whose text has not been taken in yet. */
  #typedIn = null;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    const workbench = document.getElementById("workbench")?.textContent ?? "";
    const { rack, catalogue, version } = JSON.parse(workbench);
    this.#root = root;
    this.#draft = draftFor(root.dataset.golem ?? "", rack, version);
    /** @type {import("./types.js").Catalogue} */
    this.catalogue = catalogue;
    this.chosen = "";

    root.addEventListener("click", (event) => this.#onClick(event), { signal });
    for (const type of ["input", "change", "focusout"]) {
      root.addEventListener(type, (event) => this.#onTyping(event), { signal });
    }
    root
      .querySelector("#rack-import")
      ?.addEventListener("change", (e) => this.#import(e), { signal });
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#draft.addEventListener("change", () => this.#changed(), { signal });
    this.#draw();

    const shared = new URLSearchParams(location.search).get("shared");
    if (shared) {
      // Or a reload would open it again, over whatever has been done to it since.
      history.replaceState(history.state, "", location.pathname);
      this.#open(`/racks/${encodeURIComponent(shared)}.json`);
    }
  }

  get rack() {
    return this.#draft.rack;
  }

  /** @param {string} id */
  choose(id) {
    this.chosen = id;
    this.#draw();
  }

  /**
   * @param {Edit} edit
   * @param {string} [focus]
   */
  change(edit, focus) {
    this.#editWaits = true;
    this.#attempt("That change was not made", async () => {
      const edited = this.#draft.after(edit);
      await this.#send(this.#root.dataset.check, JSON.stringify(edited)).catch((error) => {
        this.#trouble.refusedEdit = inWords(messageOf(error), edited);
        throw new Error(this.#trouble.refusedEdit);
      });
      // Made afresh, as a knob may have been turned meanwhile.
      this.#draft.replace(this.#draft.after(edit));
      return focus;
    });
  }

  /**
   * @param {Edit} edit
   * @param {string} gesture
   */
  turn(edit, gesture) {
    if (!this.#waiting) this.#forgetTrouble();
    this.#draft.replace(this.#draft.after(edit), gesture);
  }

  /** @type {Record<string, (button: HTMLElement) => void>} */
  #acts = {
    listen: () => press(player, draftPiece(this.#draft, this.#root.dataset)),
    undo: () => this.#attempt("", async () => this.#draft.undo()),
    redo: () => this.#attempt("", async () => this.#draft.redo()),
    open: (button) => this.#open(button.dataset.url),
    save: () => this.#save(this.#trouble.refusedEdit),
    saveRest: () => this.#save(""),
    saveOver: () => this.#save("", true),
    openNewer: () =>
      this.#attempt("The newer rack was not opened", async () => {
        const { answer, version } = await ask(this.#root.dataset.file, {});
        this.#draft.replace(answer);
        this.#draft.markSaved(answer, version);
      }),
    share: () =>
      this.#attempt("No link was made", async () => {
        const { path } = await this.#send(this.#root.dataset.share, JSON.stringify(this.rack));
        const field = this.#part("link").querySelector("input") ?? h("input");
        this.#part("link").hidden = false;
        field.value = location.origin + path;
        field.select();
        return field.id;
      }),
    export: () =>
      this.#attempt("", async () => {
        const text = `${JSON.stringify(this.rack, null, 2)}\n`;
        saveFile(new Blob([text], { type: "application/json" }), `${this.rack.name}.json`);
      }),
  };

  /** @param {Event} event */
  #onClick({ target }) {
    const button = target instanceof Element && target.closest("[data-act]");
    if (button instanceof HTMLElement) this.#acts[button.dataset.act ?? ""](button);
  }

  /** @param {Event} event */
  #onTyping({ type, target }) {
    if (!(target instanceof Element && target.matches(TYPED))) return;
    this.#typedIn = type === "input" ? target : null;
    this.#drawBar();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    const act = { z: shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key.toLowerCase()];
    if (!act || !(ctrlKey || metaKey) || !(target instanceof HTMLElement)) return;
    const isTyping = target.matches(TYPED);
    // Text keeps the browser's own undo, and is taken in before a save.
    if (isTyping && act !== "save") return;
    if (isTyping) target.blur();
    event.preventDefault();
    this.#acts[act](target);
  }

  /** @param {string | undefined} url */
  #open(url) {
    this.#attempt("That rack was not opened", async () => {
      this.#draft.replace((await ask(url, {})).answer);
    });
  }

  /** @param {Event} event */
  #import({ target }) {
    const field = /** @type {HTMLInputElement} */ (target);
    const file = field.files?.[0];
    field.value = "";
    if (!file) return;
    this.#attempt(`${file.name} was not imported`, async () => {
      this.#draft.replace(
        await this.#send(this.#root.dataset.check, file.slice(0, MOST_BYTES_SENT)),
      );
    });
  }

  /**
   * Nothing is saved straight after an edit was refused, or it would seem to have been kept.
   * @param {string} refusedBefore
   */
  #save(refusedBefore, overNewer = false) {
    this.#attempt("Not saved", async () => {
      this.#trouble.refusedEdit ||= refusedBefore;
      if (this.#trouble.refusedEdit) throw new Error(this.#trouble.refusedEdit);
      const { rack } = this;
      const { version } = await ask(this.#root.dataset.file, {
        csrf: this.#root.dataset.csrf,
        method: "PUT",
        body: JSON.stringify(rack),
        version: overNewer ? "" : this.#draft.version,
      });
      this.#draft.markSaved(rack, version);
    });
  }

  /**
   * Panels are drawn when no work is left, so that none shows a value older than what was typed.
   * @param {string} failure What to say before the reason, if it is refused.
   * @param {() => Promise<unknown>} work May give the id of the element to focus afterwards.
   */
  #attempt(failure, work) {
    if (!this.#waiting) this.#forgetTrouble();
    this.#waiting += 1;
    const focused = document.activeElement;
    this.#queue = this.#queue
      .then(work)
      .catch((error) => {
        this.#trouble.text = `${failure}: ${messageOf(error)}.`;
        this.#trouble.isOutdated = error instanceof OutdatedError;
      })
      .then((focus) => {
        this.#waiting -= 1;
        if (this.#waiting) return;
        this.#editWaits = false;
        // Someone who has moved on to another field stays there.
        this.#draw(document.activeElement === focused ? focus : undefined);
      });
  }

  #forgetTrouble() {
    this.#trouble = { text: "", refusedEdit: "", isOutdated: false };
  }

  /**
   * @param {string | undefined} url
   * @param {BodyInit} body
   */
  async #send(url, body) {
    return (await ask(url, { csrf: this.#root.dataset.csrf, method: "POST", body })).answer;
  }

  #changed() {
    this.#part("link").hidden = true;
    this.#drawBar();
    // Someone who was already listening to this Golem expects to hear the edit.
    if (player.isActive && player.piece?.key === this.#root.dataset.song) {
      this.#acts.listen(this.#root);
    }
  }

  /** @param {unknown} [focus] */
  #draw(focus) {
    const { modules } = this.rack;
    if (this.chosen !== SPEAKERS && !modules.some(({ id }) => id === this.chosen)) {
      this.chosen = modules.find(({ type }) => type === "PlaitsOscillator")?.id ?? SPEAKERS;
    }
    const focused = document.activeElement?.id ?? "";
    for (const [part, panel] of Object.entries(PANELS)) {
      const children = panel(this).filter((child) => !!child);
      redraw(this.#part(part), children, this.#typedIn);
    }
    if (this.chosen !== this.#centredOn) centreChosen(this.#part("map"));
    this.#centredOn = this.chosen;
    if (typeof focus === "string") document.getElementById(focus)?.focus();
    else document.getElementById(focused)?.focus({ preventScroll: true });
    this.#drawBar();
  }

  #drawBar() {
    const { rack, canUndo, canRedo } = this.#draft;
    const { text, refusedEdit, isOutdated } = this.#trouble;
    const isSaved = this.#draft.isSaved && !(this.#typedIn || this.#editWaits || refusedEdit);
    if (this.#part("refusal").textContent !== text) this.#part("refusal").textContent = text;
    this.#part("refused").hidden = !refusedEdit || this.#draft.isSaved;
    this.#part("outdated").hidden = !isOutdated;
    const status = `${spoken(rack.name)} · ${isSaved ? "saved" : "not saved"}`;
    if (this.#part("status").textContent !== status) this.#part("status").textContent = status;
    for (const [act, possible] of Object.entries({
      undo: canUndo,
      redo: canRedo,
      save: !isSaved,
    })) {
      this.#root.querySelector(`[data-act=${act}]`)?.setAttribute("aria-disabled", `${!possible}`);
    }
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(`[data-part=${name}]`));
  }
}

customElements.define(
  "rack-editor",
  class extends HTMLElement {
    #left = new AbortController();

    connectedCallback() {
      this.#left = new AbortController();
      new Editor(this, this.#left.signal);
    }

    disconnectedCallback() {
      this.#left.abort();
    }
  },
);
