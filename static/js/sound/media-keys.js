/** Media keys, headset buttons and the lock screen. */

import { wavFile } from "./wav.js";

const SILENCE_RATE = 8000;
/** Chromium offers no controls for anything shorter than five seconds. */
const SILENCE_SECONDS = 6;

/** @param {import("./player.js").Player} player */
export function bindMediaKeys(player) {
  const session = navigator.mediaSession;
  if (!session) return;
  // Browsers give the keys to a media element and not to Web Audio, so a silent one plays along.
  const silence = Object.assign(new Audio(), { loop: true });
  /** @type {typeof player.piece} */
  let shown;

  session.setActionHandler("play", () => player.resume());
  session.setActionHandler("pause", () => player.pause());
  session.setActionHandler("stop", () => player.stop());

  player.addEventListener("change", () => {
    const { piece, isActive } = player;
    if (isActive) {
      const samples = SILENCE_RATE * SILENCE_SECONDS;
      silence.src ||= URL.createObjectURL(wavFile(new Uint8Array(4 * samples), SILENCE_RATE));
      // Where it is refused, only the keys are lost.
      silence.play().catch(() => {});
    } else {
      silence.pause();
    }
    session.playbackState = isActive ? "playing" : piece ? "paused" : "none";
    if (piece === shown) return;

    shown = piece;
    const artwork = piece?.art && location.protocol !== "file:" ? [{ src: piece.art }] : [];
    session.metadata = piece
      ? new MediaMetadata({ title: piece.title, artist: "Bardo Portal", artwork })
      : null;
    const hasQueue = player.queue.length > 1;
    session.setActionHandler("nexttrack", hasQueue ? () => player.skip(1) : null);
    session.setActionHandler("previoustrack", hasQueue ? () => player.skip(-1) : null);
  });
}
