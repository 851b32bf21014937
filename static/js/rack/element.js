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
import { draftFor, draftPiece } from "./session.js";
import { labelPanel, tastePanel } from "./whole.js";

/** @typedef {import("./types.js").Edit} Edit */

const PANELS = {
  tastes: tastePanel,
  map: starChart,
  adder: moduleAdder,
  module: modulePanel,
  mapping: mappingPanel,
  label: labelPanel,
};
/** Enough for the server to see that a file is too large, and say so. */
const MOST_BYTES_SENT = 2 * 1024 * 1024 + 1;

class Editor {
  #root;
  #draft;
  #centredOn = "";
  /** Edits wait their turn, since each is checked against the one before. */
  #queue = Promise.resolve();

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    const { rack, catalogue } = JSON.parse(document.getElementById("workbench")?.textContent ?? "");
    this.#root = root;
    this.#draft = draftFor(root.dataset.golem ?? "", rack);
    /** @type {import("./types.js").Catalogue} */
    this.catalogue = catalogue;
    this.chosen = "";

    root.addEventListener("click", (event) => this.#onClick(event), { signal });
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
    this.#attempt("That change was not made", async () => {
      await this.#send(this.#root.dataset.check, JSON.stringify(this.#draft.after(edit)));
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
    this.#draft.replace(this.#draft.after(edit), gesture);
  }

  /** @type {Record<string, (button: HTMLElement) => void>} */
  #acts = {
    listen: () => press(player, draftPiece(this.#draft, this.#root.dataset)),
    undo: () => this.#attempt("", async () => this.#draft.undo()),
    redo: () => this.#attempt("", async () => this.#draft.redo()),
    open: (button) => this.#open(button.dataset.url),
    save: () =>
      this.#attempt("Nothing was saved", async () => {
        const { rack } = this;
        await this.#send(this.#root.dataset.file, JSON.stringify(rack), "PUT");
        this.#draft.markSaved(rack);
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

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    const act = { z: shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key.toLowerCase()];
    if (!act || !(ctrlKey || metaKey) || !(target instanceof HTMLElement)) return;
    const isTyping = target.matches("textarea, input:is([type=number], :not([type]))");
    // Text keeps the browser's own undo, and is taken in before a save.
    if (isTyping && act !== "save") return;
    if (isTyping) target.blur();
    event.preventDefault();
    this.#acts[act](target);
  }

  /** @param {string | undefined} url */
  #open(url) {
    this.#attempt("That rack was not opened", async () => {
      this.#draft.replace(await this.#send(url, null, "GET"));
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
   * @param {string} failure What to say before the reason, if it is refused.
   * @param {() => Promise<unknown>} work May give the id of the element to focus afterwards.
   */
  #attempt(failure, work) {
    this.#queue = this.#queue.then(work).then(
      (focus) => this.#draw("", focus),
      (error) => this.#draw(`${failure}: ${messageOf(error)}.`),
    );
  }

  /**
   * @param {string | undefined} url
   * @param {BodyInit | null} body
   */
  async #send(url, body, method = "POST") {
    const headers = {
      "X-CSRFToken": this.#root.dataset.csrf ?? "",
      "Content-Type": "application/json",
    };
    const response = await fetch(url ?? "", { method, body, headers, redirect: "manual" }).catch(
      () => {
        throw new Error("the portal did not answer");
      },
    );
    if (response.ok) return response.json();
    if (response.status === 400) throw new Error((await response.json()).refusal);
    if (response.status === 404) throw new Error("this portal does not have it");
    if (response.status >= 500) throw new Error(`the portal answered ${response.status}`);
    throw new Error("you are no longer signed in. Reload the page, and your work will be here");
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
  #draw(refusal = "", focus = undefined) {
    const { modules } = this.rack;
    if (this.chosen !== SPEAKERS && !modules.some(({ id }) => id === this.chosen)) {
      this.chosen = modules.find(({ type }) => type === "PlaitsOscillator")?.id ?? SPEAKERS;
    }
    const focused = document.activeElement?.id ?? "";
    for (const [part, panel] of Object.entries(PANELS)) {
      this.#part(part).replaceChildren(...panel(this).filter((child) => !!child));
    }
    if (this.chosen !== this.#centredOn) centreChosen(this.#part("map"));
    this.#centredOn = this.chosen;
    if (typeof focus === "string") document.getElementById(focus)?.focus();
    else document.getElementById(focused)?.focus({ preventScroll: true });
    this.#part("refusal").textContent = refusal;
    this.#drawBar();
  }

  #drawBar() {
    const { rack, isSaved, canUndo, canRedo } = this.#draft;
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
