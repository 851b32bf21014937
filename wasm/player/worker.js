/**
 * The engine's side of the protocol in docs/player.md. Minted tokens carry this code for ever,
 * so a change that an existing deck could not speak needs a new PROTOCOL.
 */

import { boot } from "./boot.js";

const PROTOCOL = 1;

/** @typedef {{song: any, port: MessagePort, revision?: string}} Stream */
/** @type {Map<number, Stream>} */
const streams = new Map();
/** @type {any} The Python module bardo_bridge. */
let bridge;

/** @type {Record<string, (request: any) => void>} */
const requests = {
  play({ id, snapshot, port }) {
    /** @type {Stream} */
    const stream = { song: bridge.open_song(snapshot), port };
    streams.set(id, stream);
    stream.port.onmessage = () => attempt(id, () => supply(id, stream));
  },

  // Kept until the next block, so that a flood of snapshots costs one change.
  follow({ id, snapshot }) {
    const stream = streams.get(id);
    if (stream) stream.revision = snapshot;
  },

  stop({ id }) {
    streams.get(id)?.port.close();
    streams.get(id)?.song.destroy();
    streams.delete(id);
  },

  render({ id, snapshot, seconds }) {
    /** @param {number} done */
    const progress = (done) => postMessage({ type: "progress", id, done });
    const [pcm, sha256] = copied(bridge.excerpt(snapshot, seconds, progress));
    postMessage({ type: "rendered", id, pcm, sha256 }, [pcm.buffer]);
  },
};

/**
 * @param {number} id
 * @param {Stream} stream
 */
function supply(id, stream) {
  const { song, port, revision } = stream;
  stream.revision = undefined;
  // A refused revision leaves the song playing as it was.
  if (revision) attempt(id, () => bridge.follow(song, revision), "refused");
  const samples = copied(bridge.next_block(song));
  port.postMessage(samples, [samples.buffer]);
}

/** Brings a Python value out of the interpreter's memory. @param {any} proxy */
function copied(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}

/**
 * @param {number} id
 * @param {() => void} work
 */
function attempt(id, work, type = "failed") {
  try {
    work();
  } catch (error) {
    postMessage({ type, id, reason: reasonFor(error) });
  }
}

/** The last line of a traceback, less the exception's name. @param {unknown} error */
function reasonFor(error) {
  const lines = String(error).trim().split("\n");
  return lines[lines.length - 1].replace(/^[\w.]+: /, "");
}

/** @param {string} pack */
export async function serve(pack) {
  try {
    bridge = (await boot(pack)).pyimport("bardo_bridge");
  } catch (error) {
    postMessage({ type: "failed", reason: reasonFor(error) });
    return;
  }
  self.onmessage = ({ data }) => attempt(data.id, () => requests[data.type](data));
  postMessage({ type: "ready", protocol: PROTOCOL, version: bridge.ENGINE_VERSION });
}
