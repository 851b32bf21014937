/** Keeps an engine warm between pieces, and remembers whether the listener wants one at all. */

import { Engine } from "./engine.js";
import { recall, remember } from "./memory.js";

/** An engine holds a Python interpreter, so only the one in use and the one before it stay. */
const KEPT = 2;

/** @type {Map<string, Promise<Engine>>} In order of last use. */
const warm = new Map();

// A tab that died while an engine was loading would die again: play previews until told otherwise.
if (recall("engine-loading", "tab")) remember("engine", "off");
remember("engine-loading", "", "tab");
addEventListener("pagehide", () => remember("engine-loading", "", "tab"));

export const isEngineWanted = () => recall("engine") !== "off";

/** @param {boolean} wanted */
export const wantEngine = (wanted) => remember("engine", wanted ? "on" : "off");

/**
 * @param {string} folders
 * @returns {Promise<Engine>}
 */
export async function warmEngine(folders) {
  const loading = warm.get(folders) ?? load(folders);
  warm.delete(folders);
  warm.set(folders, loading);
  for (const [old, engine] of [...warm].slice(0, -KEPT)) {
    warm.delete(old);
    engine.then((loaded) => loaded.close()).catch(() => {});
  }

  const forget = () => warm.get(folders) === loading && warm.delete(folders);
  const engine = await loading.catch((error) => {
    forget();
    throw error;
  });
  if (!engine.closed) return engine;
  forget();
  return warmEngine(folders);
}

/** @param {string} folders */
function load(folders) {
  remember("engine-loading", "yes", "tab");
  return Engine.load(folders).finally(() => remember("engine-loading", "", "tab"));
}
