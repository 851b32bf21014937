/** A living Golem's song: what it is now, and then each change. */

import { watchSong } from "../live.js";
import { fetchText } from "./fetching.js";

/**
 * @param {number} golemId
 * @param {string} url Gives the present snapshot.
 * @returns {import("./rendition.js").Piece["score"]}
 */
export function liveScore(golemId, url) {
  return async (hear, signal) => {
    let pushed = false;
    const stop = watchSong(golemId, (/** @type {object} */ snapshot) => {
      pushed = true;
      hear(JSON.stringify(snapshot));
    });
    signal.addEventListener("abort", stop);
    const first = await fetchText(url, signal);
    if (!pushed) hear(first);
  };
}
