/** The eyes, which show feeling, and the pulse beneath them. They match `spectre/figure.py`. */

const EYE_HEIGHT = -0.04;
const OUTLINE_POINTS = 32;
const BLINK_EVERY_SECONDS = 7;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./cloud.js").Pose} pose
 * @param {number} gap
 * @param {number} now in seconds
 * @param {HTMLCanvasElement} glow
 */
export function drawEyes(pen, pose, gap, now, glow) {
  const blink = Math.min(1, 0.08 + Math.abs((now % BLINK_EVERY_SECONDS) - 0.15) / 0.15);
  const open = pose.eye_open * (pose.pulse_seconds > 1 ? blink : 1);
  const scan = 0.022 * pose.eye_scan * Math.sin(0.9 * now);
  pen.fillStyle = pen.strokeStyle = "#fff";
  pen.lineWidth = 0.008;
  pen.lineJoin = "round";
  for (const side of [-1, 1]) {
    pen.save();
    pen.translate(side * gap + scan, EYE_HEIGHT - pose.lift + (side > 0 ? pose.eye_skew : 0));
    pen.globalAlpha = 0.15 + 0.6 * pose.bloom;
    pen.drawImage(glow, -0.2, -0.2, 0.4, 0.4);
    pen.rotate(-side * pose.eye_tilt);
    pen.globalAlpha = pose.eye_light;
    trace(pen, pose.eye_size, open, pose.eye_point);
    pen.stroke();
    trace(pen, pose.eye_size * pose.pupil, open, pose.eye_point);
    pen.fill();
    pen.restore();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {import("./cloud.js").Pose} pose @param {number} breath */
export function drawPulse(pen, pose, breath) {
  const swell = Math.max(0, Math.sin(breath)) ** 4;
  pen.globalAlpha = Math.min(1, pose.pulse_seconds) * (0.25 + 0.55 * swell);
  for (let step = -8; step <= 8; step++) {
    const wave = (0.006 + 0.02 * swell) * Math.sin((Math.PI * step) / 8);
    pen.fillRect(0.011 * step - 0.003, 0.2 - pose.lift + wave, 0.006, 0.006);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} size @param {number} open @param {number} point */
function trace(pen, size, open, point) {
  pen.beginPath();
  for (let step = 0; step < OUTLINE_POINTS; step++) {
    const angle = (2 * Math.PI * step) / OUTLINE_POINTS;
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const reach = size / (1 + point * (Math.abs(x) + Math.abs(y) - 1));
    pen.lineTo(x * reach, y * reach * open);
  }
  pen.closePath();
}
