/** The sound as dust: pitch runs left to right, and loudness lifts motes off a dotted line. */

const LOWEST_HZ = 45;
const HIGHEST_HZ = 9000;
const QUIETEST_DB = -88;
const LOUDEST_DB = -30;
const BANDS = 96;
const PIXELS_PER_MOTE = 9;
const MOST_MOTES = 2400;
const FRAME_MS = 30;
/** Dim to bright: ROSEDUST's rose-dim, rose, rose-bright and bone. */
const TONES = ["#7a5060", "#aa7088", "#cc90a8", "#c8b890"];

/** Fixed places, crowded towards the line. Only their light changes, so nothing flickers. */
const MOTES = Array.from({ length: MOST_MOTES }, () => ({
  across: Math.random(),
  out: Math.random() ** 1.6 * (Math.random() < 0.5 ? 1 : -1),
  size: 0.7 + Math.random() ** 3,
  phase: Math.random() * 2 * Math.PI,
}));

/** @param {import("./player.js").Player} player */
export function bindVisualisers(player) {
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const levels = new Float32Array(BANDS + 1);
  const spectrum = new Float32Array(2048);
  let request = 0;
  let drawnAt = 0;

  /** Animation frames stop by themselves in a hidden tab. @param {number} now */
  function frame(now) {
    const moving = player.isActive && !stillness.matches;
    request = moving ? requestAnimationFrame(frame) : 0;
    if (moving && now - drawnAt < FRAME_MS) return;
    drawnAt = now;
    if (moving && player.output) measure(player.output.bus, spectrum, levels);
    else levels.fill(0);
    for (const canvas of document.querySelectorAll("canvas[data-visualiser]")) {
      draw(/** @type {HTMLCanvasElement} */ (canvas), levels, now / 1000);
    }
  }

  const refresh = () => {
    if (!request) request = requestAnimationFrame(frame);
  };
  player.addEventListener("change", refresh);
  stillness.addEventListener("change", refresh);
  document.addEventListener("bardo:page", refresh);
  addEventListener("resize", refresh);
  refresh();
}

/**
 * Eases each band's level, from 0 to 1, towards what is sounding.
 * @param {AnalyserNode} analyser
 * @param {Float32Array<ArrayBuffer>} spectrum
 * @param {Float32Array} levels
 */
function measure(analyser, spectrum, levels) {
  analyser.getFloatFrequencyData(spectrum);
  const binsPerHz = analyser.fftSize / analyser.context.sampleRate;
  /** @param {number} band */
  const binOf = (band) => LOWEST_HZ * (HIGHEST_HZ / LOWEST_HZ) ** (band / BANDS) * binsPerHz;
  for (let band = 0; band <= BANDS; band++) {
    const bins = spectrum.subarray(
      Math.round(binOf(band - 0.5)),
      Math.round(binOf(band + 0.5)) + 1,
    );
    const level = (Math.max(...bins) - QUIETEST_DB) / (LOUDEST_DB - QUIETEST_DB);
    levels[band] += 0.25 * (Math.min(1, Math.max(0, level)) ** 1.5 - levels[band]);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Float32Array} levels
 * @param {number} seconds
 */
function draw(canvas, levels, seconds) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const pen = canvas.getContext("2d");
  if (!pen || !width) return;
  const scale = Math.min(devicePixelRatio, 2);
  const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  pen.setTransform(scale, 0, 0, scale, 0, down / 2);
  pen.clearRect(0, -height / 2, width, height);

  pen.fillStyle = TONES[0];
  for (let x = 1; x < width; x += 7) pen.fillRect(x, -0.5, 1, 1);

  const count = Math.min(MOST_MOTES, (width * height) / PIXELS_PER_MOTE);
  for (let index = 0; index < count; index++) {
    const { across, out, size, phase } = MOTES[index];
    const band = Math.floor(across * BANDS);
    const level = levels[band] + (levels[band + 1] - levels[band]) * (across * BANDS - band);
    const light = level - Math.abs(out);
    if (light <= 0.02) continue;
    const side = size * Math.min(1.5, 0.3 + 5 * light);
    const drift = Math.sin(0.6 * seconds + phase);
    pen.fillStyle = TONES[Math.min(TONES.length - 1, Math.floor(light * 4.2))];
    pen.fillRect(across * width + 2 * drift, out * (height / 2 - 2) - side / 2, side, side);
  }
}
