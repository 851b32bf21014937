/** Starts Python from the pack: every file of the engine, in one xz stream, in base 85. */

import { loadPyodide } from "pyodide";
import { XzReadableStream } from "xz-decompress";

const DIGITS =
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

/** @param {string} pack */
export async function boot(pack) {
  const files = await unpack(pack);
  /** @param {string} name */
  const take = (name) => {
    const content = files.get(name);
    files.delete(name);
    return content;
  };

  // Pyodide asks the network for its parts. Answering from memory also means that nothing in
  // this worker can reach a host.
  self.fetch = async (url) =>
    new Response(take(String(url).replace("pack://engine/", "")), {
      headers: { "Content-Type": "application/wasm" },
    });
  const glue = encodeURIComponent(new TextDecoder().decode(take("pyodide.asm.mjs")));

  return loadPyodide({
    indexURL: "pack://engine/",
    lockFileContents: new TextDecoder().decode(take("pyodide-lock.json")),
    createPyodideModule: (await import(`data:text/javascript,${glue}`)).default,
    env: { PYTHONPATH: "/lib/python3.14", PYTHONHASHSEED: "0" },
    async fsInit(fs) {
      for (const [name, content] of files) {
        if (!name.startsWith("lib/")) continue;
        fs.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
        fs.writeFile(`/${name}`, content);
      }
      files.clear();
    },
  });
}

/**
 * Unpacked, it is a line of JSON giving each file's name and size, and then the files.
 * @param {string} pack
 */
async function unpack(pack) {
  const stream = new XzReadableStream(new Blob([fromBase85(pack)]).stream());
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());

  let at = bytes.indexOf(0x0a) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (const [name, size] of Object.entries(sizes)) {
    files.set(name, bytes.subarray(at, at + size));
    at += size;
  }
  return files;
}

/** Undoes Python's b85encode: five digits to a big-endian word. @param {string} text */
function fromBase85(text) {
  const values = new Uint8Array(128);
  for (let value = 0; value < DIGITS.length; value++) values[DIGITS.charCodeAt(value)] = value;
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let at = 0, offset = 0; at < text.length; offset += 4) {
    let word = 0;
    for (let digit = 0; digit < 5; digit++) word = word * 85 + values[text.charCodeAt(at++)];
    words.setUint32(offset, word);
  }
  return words.buffer;
}
