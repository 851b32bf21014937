/**
 * A canvas that a worker paints. The page decides what is to be shown, and its own thread is left
 * free to scroll and answer keys, with or without a graphics card.
 */

/** @type {Worker | undefined} */
let sharedWorker;
let count = 0;
/** @type {Map<number, () => void>} */
const awaited = new Map();

function open() {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data: id }) => {
    awaited.get(id)?.();
    awaited.delete(id);
  };
  return worker;
}

export class WorkerCanvas {
  #id = ++count;
  canvas = document.createElement("canvas");
  /** Settles once it shows a whole picture. @type {Promise<void>} */
  painted = new Promise((done) => awaited.set(this.#id, done));

  /**
   * @param {URL} painter a module whose default export is a `Painter`
   * @param {unknown} [subject] for the painter's constructor
   */
  constructor(painter, subject) {
    this.canvas.ariaHidden = "true";
    const surface = this.canvas.transferControlToOffscreen();
    sharedWorker ??= open();
    sharedWorker.postMessage({ id: this.#id, painter: painter.href, subject, surface }, [surface]);
  }

  /** @param {object} news for the painter, which paints at its next frame */
  tell(news) {
    sharedWorker?.postMessage({ id: this.#id, news });
  }

  close() {
    awaited.delete(this.#id);
    sharedWorker?.postMessage({ id: this.#id });
  }
}
