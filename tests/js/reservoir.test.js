import assert from "node:assert/strict";
import { test } from "node:test";
import { Reservoir, SONG_RATE } from "../../static/js/sound/reservoir.js";

const BLOCK = 4800;
const QUANTUM = 128;

const tone = (hz) => (frame) => 0.5 * Math.cos((2 * Math.PI * hz * frame) / SONG_RATE);
const roughness = (samples) =>
  samples.reduce((most, x, at) => Math.max(most, Math.abs(x - (samples[at - 1] ?? 0))), 0);
const peak = (samples) => samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);

/** Plays `song` for a time, with an engine that answers a block a quantum unless it is `away`. */
function listen(song, seconds, { rate = SONG_RATE, lead = 0.1, origin = null, away, from = 0 }) {
  let asked = 0;
  let sent = 0;
  const port = { postMessage: () => asked++ };
  const reports = [];
  const reserves = [];
  const reservoir = new Reservoir({ lead, origin }, rate, port, (report) => reports.push(report));
  const left = new Float32Array(Math.ceil((seconds * rate) / QUANTUM) * QUANTUM);
  const right = new Float32Array(left.length);
  for (let at = 0; at < left.length; at += QUANTUM) {
    const time = from + at / rate;
    if (sent < asked && !away?.(time)) {
      const data = new Float32Array(2 * BLOCK);
      for (let frame = 0; frame < BLOCK; frame++) {
        data[2 * frame] = song(sent * BLOCK + frame);
        data[2 * frame + 1] = -data[2 * frame];
      }
      sent++;
      port.onmessage({ data });
    }
    reservoir.pull(left.subarray(at, at + QUANTUM), right.subarray(at, at + QUANTUM), time);
    reserves.push((sent * BLOCK) / SONG_RATE - at / rate);
  }
  return { left, right, reports, reserves, types: reports.map((report) => report.type) };
}

test("at 48 kHz the samples pass unchanged, on past the end of the ring", () => {
  const song = tone(331);
  const { left, right, types } = listen(song, 12, {});
  assert.deepEqual(types, ["flowing"]);
  for (let frame = 240; frame < left.length; frame++) {
    if (left[frame] !== Math.fround(song(frame)) || right[frame] !== -left[frame]) {
      assert.fail(`frame ${frame} differs`);
    }
  }
});

test("it joins a preview on the very sample that the preview has reached", () => {
  const song = (frame) => frame / 2 ** 22;
  const { left, reports } = listen(song, 2, { lead: 2, origin: 1, from: 21 });
  assert.equal(reports.length, 1);
  assert.equal(left.at(-1) * 2 ** 22, 20 * SONG_RATE + left.length - 1);
});

test("a live song is never rendered more than a fifth of a second ahead", () => {
  assert.ok(Math.max(...listen(tone(220), 5, {}).reserves) <= 0.2);
});

test("running dry fades out and in, and the same delay is absorbed next time", () => {
  const away = (time) => (time > 1 && time < 1.17) || (time > 3 && time < 3.17);
  const { left, types } = listen(tone(50), 5, { away });
  assert.deepEqual(types, ["flowing", "dropout", "flowing"]);
  assert.ok(roughness(left) < 0.006);
});

test("the reserve shrinks again after a calm spell", () => {
  const { reserves } = listen(tone(50), 40, { away: (time) => time > 1 && time < 1.17 });
  const at = (second) => Math.max(...reserves.slice(second * 375, (second + 2) * 375));
  assert.ok(at(10) - at(36) > 0.08);
});

test("an engine that never answers is reported", () => {
  assert.deepEqual(listen(tone(50), 21, { away: () => true }).types, ["stalled"]);
});

test("a slow engine that is far behind is waited for, as long as it is gaining", () => {
  const atTimes = (speed) => (time) => Math.round(time * 375) % Math.round(37.5 / speed) !== 0;
  const join = (speed) =>
    listen(() => 0, 28, { lead: 2, origin: 0, from: 25, away: atTimes(speed) });
  assert.deepEqual(join(2).types, ["flowing"]);
  assert.deepEqual(join(1).types, ["stalled"]);
});

for (const rate of [16000, 44100, 96000]) {
  test(`a device at ${rate} Hz hears the same pitch`, () => {
    const song = tone(1000);
    const { left, reports } = listen(song, 1, { rate });
    const start = Math.round(reports[0].time * rate);
    const errors = left.slice(start).map((x, frame) => x - song((frame * SONG_RATE) / rate));
    assert.ok(peak(errors.slice(500)) < 0.001);
  });
}

test("what a 16 kHz headset cannot carry is removed, not folded down", () => {
  assert.ok(peak(listen(tone(13000), 1, { rate: 16000 }).left.slice(2000)) < 0.0005);
});
