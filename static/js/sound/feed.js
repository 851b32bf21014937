/** Carries the engine's samples into the audio graph. */

import { Reservoir, SONG_RATE } from "./reservoir.js";

/**
 * @typedef {object} Feeding
 * @property {import("./reservoir.js").Plan} plan
 * @property {MessagePort} engine
 * @property {AudioNode} into
 * @property {(report: import("./reservoir.js").Report) => void} report
 * @property {AbortSignal} signal Ends the feed.
 */

const PUMP_FRAMES = 1024;
const LONGEST_HORIZON_SECONDS = 0.7;

/** @param {Feeding} feeding */
export function feedByWorklet({ plan, engine, into, report, signal }) {
  const shape = { numberOfInputs: 0, outputChannelCount: [2] };
  const node = new AudioWorkletNode(into.context, "feed", shape);
  node.port.onmessage = ({ data }) => report(data);
  node.port.postMessage(plan, [engine]);
  node.connect(into);
  signal.addEventListener("abort", () => {
    node.port.onmessage = null;
    node.port.postMessage(null);
    node.disconnect();
  });
}

/**
 * Where there are no worklets, as over plain http, short buffers are scheduled end to end.
 * Each one's end schedules more, because timers are slowed in a hidden tab.
 * @param {Feeding} feeding
 */
export function feedByBuffers({ plan, engine, into, report, signal }) {
  const { context } = into;
  const rate = context.sampleRate;
  // What is scheduled is a reserve too, so the two share the lead.
  let horizon = Math.min(plan.lead - (2 * PUMP_FRAMES) / SONG_RATE, LONGEST_HORIZON_SECONDS);
  const lead = Math.max(plan.lead - horizon, (1.5 * PUMP_FRAMES) / rate);
  const reservoir = new Reservoir({ ...plan, lead }, rate, engine, report);
  let frame = 0;

  function pump() {
    if (signal.aborted) return;
    const now = context.currentTime;
    if (frame <= now * rate) {
      if (frame) {
        horizon = Math.min(horizon * 2, LONGEST_HORIZON_SECONDS);
        report({ type: "dropout", time: now });
      }
      frame = Math.ceil(now * rate) + 2 * PUMP_FRAMES;
    }
    for (; frame < (now + horizon) * rate; frame += PUMP_FRAMES) {
      const canWait = frame > now * rate + 2 * PUMP_FRAMES;
      if (canWait && reservoir.wouldRunDry(PUMP_FRAMES)) return;
      const buffer = context.createBuffer(2, PUMP_FRAMES, rate);
      reservoir.pull(buffer.getChannelData(0), buffer.getChannelData(1), frame / rate);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.onended = pump;
      source.connect(into);
      source.start(frame / rate);
    }
  }

  pump();
  signal.addEventListener("abort", () => reservoir.close());
}
