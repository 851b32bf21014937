/** Reading a reply as it arrives, and writing it out at the pace of speech. */

const WORD_MS = 28;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {ReadableStream<any>} body lines of JSON
 * @returns {AsyncGenerator<{text: string, html?: string, memories?: string}>}
 */
export async function* framesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const each of lines) yield JSON.parse(each);
  }
}

export class Quill {
  #wanted = "";
  #writing = Promise.resolve();
  #target;

  /** @param {HTMLElement} target */
  constructor(target) {
    this.#target = target;
  }

  /**
   * Write on towards `text`, or start again if it does not continue what is there.
   * @param {string} text
   * @returns {Promise<void>} once all of it shows
   */
  write(text) {
    this.#wanted = text;
    this.#writing = this.#writing.then(() => this.#catchUp());
    return this.#writing;
  }

  async #catchUp() {
    const target = this.#target;
    while (target.textContent !== this.#wanted) {
      const shown = target.textContent ?? "";
      const kept = this.#wanted.startsWith(shown) ? shown.length : 0;
      const next = this.#wanted.indexOf(" ", kept + 1);
      const atOnce = next < 0 || stillness.matches || document.hidden || !target.isConnected;
      target.textContent = atOnce ? this.#wanted : this.#wanted.slice(0, next);
      if (!atOnce) await new Promise((resolve) => setTimeout(resolve, WORD_MS));
    }
  }
}
