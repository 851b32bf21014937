/** Holds the engine's samples until the speakers want them, and asks for more. */

export const SONG_RATE = 48000;

const CAPACITY = 1 << 18;
/** Blocks asked for and not yet received. Few, so that one stream cannot keep the worker busy. */
const IN_FLIGHT = 4;
/** Running dry is a 5 ms fade, never a click. */
const FADE_FRAMES = 240;
const PRIME_FRAMES = SONG_RATE / 2;
/** After a dropout the reserve grows by this much, and gives it back after a calm spell. */
const CAUTION_FRAMES = 4096;
const CALM_SECONDS = 30;
/** An engine that gains nothing on the song in this long is hung, or too slow for the device. */
const PATIENCE_SECONDS = 20;
const SINC_LOBES = 8;

/**
 * @typedef {object} Plan
 * @property {number} lead Seconds of sound to keep in reserve.
 * @property {number | null} origin When the song began, by the audio clock, if it is to be joined
 *   in step with its preview; null to start from its first sample.
 *
 * @typedef {{type: "flowing" | "dropout" | "stalled", time: number}} Report
 */

export class Reservoir {
  #ring = new Float32Array(CAPACITY * 2);
  #received = 0;
  #block = CAPACITY;
  #inFlight = 0;
  /** In the song's frames, with a fraction if the device runs at another rate. */
  #position = 0;
  #flowing = false;
  #fade = 0;
  #caution = 0;
  /** @type {number | null} */
  #changedAt = null;
  #receivedThen = 0;
  #origin;
  #lead;
  #step;
  #reach;
  #engine;
  #report;

  /**
   * @param {Plan} plan
   * @param {number} rate The device's.
   * @param {MessagePort} engine Answers each message with a block of interleaved samples.
   * @param {(report: Report) => void} report
   */
  constructor({ lead, origin }, rate, engine, report) {
    this.#lead = lead * SONG_RATE;
    this.#origin = origin;
    this.#step = SONG_RATE / rate;
    this.#reach = this.#step === 1 ? 0 : Math.ceil(SINC_LOBES * Math.max(1, this.#step));
    this.#report = report;
    this.#engine = engine;
    engine.onmessage = ({ data }) => this.#store(data);
    this.#ask();
  }

  /**
   * Fills silent buffers with the sound that is due at `time`.
   * @param {Float32Array} left
   * @param {Float32Array} right
   * @param {number} time
   */
  pull(left, right, time) {
    this.#changedAt ??= time;
    const settled = time - this.#changedAt;
    if (this.#flowing) {
      if (this.#caution && settled > CALM_SECONDS) {
        this.#caution -= CAUTION_FRAMES;
        this.#changedAt = time;
      }
    } else if (this.#isPrimed(time)) {
      this.#flowing = true;
      this.#origin = null;
      this.#announce("flowing", time);
    } else if (settled > PATIENCE_SECONDS) {
      const isGaining = this.#received - this.#receivedThen > 1.2 * settled * SONG_RATE;
      if (!isGaining) this.#report({ type: "stalled", time });
      this.#mark(time);
    }

    const lastSafe = this.#lastSafe;
    for (let frame = 0; frame < left.length && (this.#flowing || this.#fade); frame++) {
      if (this.#flowing && this.#position >= lastSafe) {
        this.#flowing = false;
        this.#caution = Math.min(this.#caution + CAUTION_FRAMES, 12 * CAUTION_FRAMES);
        this.#announce("dropout", time);
      }
      this.#fade = this.#flowing ? Math.min(this.#fade + 1, FADE_FRAMES) : this.#fade - 1;
      left[frame] = (this.#sample(0) * this.#fade) / FADE_FRAMES;
      right[frame] = (this.#sample(1) * this.#fade) / FADE_FRAMES;
      this.#position += this.#step;
    }
    this.#ask();
  }

  /** Whether pulling this many frames now would be a dropout. @param {number} frames */
  wouldRunDry(frames) {
    return this.#flowing && this.#position + frames * this.#step >= this.#lastSafe;
  }

  close() {
    this.#engine.close();
  }

  /** The last position from which there is still room to fade out. */
  get #lastSafe() {
    return this.#received - (FADE_FRAMES + 1) * this.#step - this.#reach;
  }

  /** @param {number} time */
  #isPrimed(time) {
    if (this.#origin !== null) {
      this.#position = Math.max(0, Math.round((time - this.#origin) * SONG_RATE));
    }
    return this.#received - this.#position >= Math.min(this.#lead + this.#caution, PRIME_FRAMES);
  }

  /**
   * @param {Report["type"]} type
   * @param {number} time
   */
  #announce(type, time) {
    this.#mark(time);
    this.#report({ type, time });
  }

  /** @param {number} time */
  #mark(time) {
    this.#changedAt = time;
    this.#receivedThen = this.#received;
  }

  #ask() {
    const wanted = this.#position + this.#lead + this.#caution;
    while (this.#inFlight < IN_FLIGHT && this.#received + this.#inFlight * this.#block < wanted) {
      this.#inFlight++;
      this.#engine.postMessage(null);
    }
  }

  /** @param {Float32Array} samples */
  #store(samples) {
    const at = (this.#received % CAPACITY) * 2;
    const room = this.#ring.length - at;
    this.#ring.set(samples.subarray(0, room), at);
    this.#ring.set(samples.subarray(room));
    this.#block = samples.length / 2;
    this.#received += this.#block;
    this.#inFlight--;
    this.#ask();
  }

  /** One channel at the present position, through a Lanczos filter if the rates differ. */
  #sample(/** @type {number} */ channel) {
    const whole = Math.floor(this.#position);
    if (!this.#reach) return this.#ring[(whole & (CAPACITY - 1)) * 2 + channel];
    const width = Math.max(1, this.#step);
    let sum = 0;
    for (let frame = whole - this.#reach + 1; frame <= whole + this.#reach; frame++) {
      const weight = lanczos((frame - this.#position) / width);
      sum += weight * this.#ring[(frame & (CAPACITY - 1)) * 2 + channel];
    }
    return sum / width;
  }
}

/** @param {number} distance */
function lanczos(distance) {
  if (distance === 0) return 1;
  if (Math.abs(distance) >= SINC_LOBES) return 0;
  const angle = Math.PI * distance;
  return (SINC_LOBES * Math.sin(angle) * Math.sin(angle / SINC_LOBES)) / (angle * angle);
}
