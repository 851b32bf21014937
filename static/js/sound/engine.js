/** The deck's side of the protocol in docs/player.md. Every token plays through its own engine. */

const PROTOCOL = 1;
/** Some Pyodide releases hang on some phones, and a token keeps its release for ever. */
const LOADING_DEADLINE_MS = 60_000;
const REHEARSAL_BLOCKS = 40;
const NOT_LOADED = "it could not be loaded";

/** @typedef {{pcm: Uint8Array<ArrayBuffer>, sha256: string}} Excerpt */

export class Engine {
  /** @type {Map<number, (message: any) => void>} */
  #listeners = new Map();
  #lastId = 0;
  #worker;
  /** @type {Promise<void> | undefined} */
  #rehearsal;
  closed = false;

  /**
   * @param {string} folders Where the engine's folder is. Several, between spaces, are tried in turn.
   * @returns {Promise<Engine>}
   */
  static async load(folders) {
    const [folder, ...others] = folders.split(" ");
    try {
      const url = new URL(`${folder.replace(/\/$/, "")}/worker.js`, location.href);
      return new Engine(await workerAt(url));
    } catch (error) {
      if (!others.length) throw error;
      return Engine.load(others.join(" "));
    }
  }

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#listeners.get(data.id)?.(data);
    worker.onerror = () => this.close();
  }

  /**
   * Starts a song, whose samples are drawn through the port.
   * @param {string} snapshot
   * @param {(trouble: {type: "failed" | "refused", reason: string}) => void} onTrouble
   * @param {AbortSignal} signal Ends it.
   */
  play(snapshot, onTrouble, signal) {
    const id = ++this.#lastId;
    const { port1: port, port2 } = new MessageChannel();
    this.#listeners.set(id, onTrouble);
    this.#worker.postMessage({ type: "play", id, snapshot, port: port2 }, [port2]);
    signal.addEventListener("abort", () => {
      this.#listeners.delete(id);
      this.#worker.postMessage({ type: "stop", id });
    });
    /** @param {string} snapshot */
    const follow = (snapshot) => this.#worker.postMessage({ type: "follow", id, snapshot });
    return { port, follow };
  }

  /**
   * Plays a little to nobody, once. Until the browser has compiled the engine's busy parts, a
   * block can take longer than a live song has in reserve.
   * @param {string} snapshot
   * @returns {Promise<void>}
   */
  rehearse(snapshot) {
    const over = new AbortController();
    this.#rehearsal ??= new Promise((done) => {
      const { port, follow } = this.play(snapshot, done, over.signal);
      let left = REHEARSAL_BLOCKS;
      port.onmessage = () => {
        if (!--left) return done(null);
        if (left % 5 === 0) follow(snapshot);
        port.postMessage(null);
      };
      port.postMessage(null);
    }).then(() => over.abort());
    return this.#rehearsal;
  }

  /**
   * The song's beginning as 16-bit samples. The worker does nothing else meanwhile.
   * @param {string} snapshot
   * @param {number} seconds
   * @param {(done: number) => void} [onProgress]
   * @returns {Promise<Excerpt>}
   */
  render(snapshot, seconds, onProgress) {
    const id = ++this.#lastId;
    this.#worker.postMessage({ type: "render", id, snapshot, seconds });
    return new Promise((resolve, reject) => {
      this.#listeners.set(id, (message) => {
        if (message.type === "progress") return onProgress?.(message.done);
        this.#listeners.delete(id);
        if (message.type === "rendered") resolve(message);
        else reject(new Error(message.reason));
      });
    });
  }

  close() {
    this.closed = true;
    this.#worker.terminate();
    for (const listener of this.#listeners.values()) {
      listener({ type: "failed", reason: "the engine stopped" });
    }
    this.#listeners.clear();
  }
}

/**
 * A module must be served as JavaScript, which some servers do not do. A script need not be.
 * @param {URL} url
 */
async function workerAt(url) {
  if (origin !== "null" && origin === url.origin) {
    try {
      return await readyWorker(async () => new Worker(url, { type: "module" }));
    } catch (error) {
      if (/** @type {Error} */ (error).message !== NOT_LOADED) throw error;
    }
  }
  return readyWorker(() => startByScript(url));
}

/**
 * @param {() => Promise<Worker>} start
 * @returns {Promise<Worker>}
 */
function readyWorker(start) {
  return new Promise((resolve, reject) => {
    /** @type {Worker | undefined} */
    let worker;
    let failed = false;
    /** @param {string} reason */
    const fail = (reason) => {
      failed = true;
      clearTimeout(deadline);
      worker?.terminate();
      reject(new Error(reason));
    };
    const deadline = setTimeout(fail, LOADING_DEADLINE_MS, "it took too long to load");

    start().then(
      (started) => {
        if (failed) return started.terminate();
        worker = started;
        worker.onerror = () => fail(NOT_LOADED);
        worker.onmessage = ({ data }) => {
          if (data.type !== "ready") return fail(data.reason);
          if (data.protocol !== PROTOCOL) return fail("it is newer than this player");
          clearTimeout(deadline);
          resolve(started);
        };
      },
      () => fail(NOT_LOADED),
    );
  });
}

/** Run as a script, the same file starts the worker itself, even in a sandbox. @param {URL} url */
async function startByScript(url) {
  const script = Object.assign(document.createElement("script"), { src: url.href });
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(script, { onload, onerror }));
  }).finally(() => script.remove());
  return /** @type {{startWorker(): Worker}} */ (/** @type {unknown} */ (script)).startWorker();
}
