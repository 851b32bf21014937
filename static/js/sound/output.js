/** The way to the speakers. Resume it inside a click: browsers refuse sound at any other time. */

import { feedByBuffers, feedByWorklet } from "./feed.js";
import { SONG_RATE } from "./reservoir.js";

const PAUSE_SECONDS = 0.08;

export class Output {
  context = new AudioContext({ sampleRate: SONG_RATE });
  /** Everything that plays connects here, and is seen before the volume applies. */
  bus = new AnalyserNode(this.context, { fftSize: 4096, smoothingTimeConstant: 0.85 });
  #level = new GainNode(this.context, { gain: 0 });
  #pausing = 0;
  #seenTime = -1;

  /** @param {string} workletUrl */
  constructor(workletUrl) {
    this.bus.connect(this.#level).connect(this.context.destination);
    const loaded = this.context.audioWorklet?.addModule(workletUrl) ?? Promise.reject();
    this.feed = loaded.then(
      () => feedByWorklet,
      () => feedByBuffers,
    );
  }

  /** @param {number} volume */
  resume(volume) {
    // Otherwise an iPhone's silent switch, or locking it, mutes Web Audio.
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
    if (audioSession) audioSession.type = "playback";
    clearTimeout(this.#pausing);
    this.#seenTime = -1;
    this.context.resume();
    this.setVolume(volume);
  }

  /** Stops the audio clock, and with it everything that is scheduled. */
  pause(afterSeconds = 2 * PAUSE_SECONDS) {
    this.setVolume(0);
    clearTimeout(this.#pausing);
    this.#pausing = setTimeout(() => this.context.suspend(), 1000 * afterSeconds);
  }

  /** @param {number} volume 0 to 1, as the ear judges it. */
  setVolume(volume, seconds = PAUSE_SECONDS) {
    this.#level.gain.setTargetAtTime(volume ** 2, this.context.currentTime, seconds / 5);
  }

  /** Whether the clock has moved since the last call. After a phone call, Safari's may not. */
  hasAdvanced() {
    const before = this.#seenTime;
    this.#seenTime = this.context.currentTime;
    return this.#seenTime > before;
  }

  close() {
    clearTimeout(this.#pausing);
    this.context.close();
  }
}

/**
 * Moves a gain in a straight line, starting at `time`.
 * @param {GainNode} node
 * @param {[number, number]} levels From and to.
 * @param {number} time
 * @param {number} seconds
 */
export function ramp(node, [from, to], time, seconds) {
  node.gain.setValueAtTime(from, time).linearRampToValueAtTime(to, time + seconds);
}

/**
 * Calls back at a time on the audio clock, which stops in a pause and is never throttled.
 * @param {BaseAudioContext} context
 * @param {number} time
 * @param {() => void} callback
 */
export function atAudioTime(context, time, callback) {
  const alarm = new ConstantSourceNode(context, { offset: 0 });
  alarm.onended = () => {
    alarm.disconnect();
    callback();
  };
  alarm.connect(context.destination);
  alarm.start();
  alarm.stop(time);
}
