// Runs before a page's own scripts, and listens to whatever the page sends to the speakers.
(() => {
  const connect = AudioNode.prototype.connect;
  const blocks = [];
  let analyser;

  function listenTo(context) {
    analyser = new AnalyserNode(context, { fftSize: 256 });
    // Deprecated, but the only recorder that also works over plain http and under a CSP.
    const recorder = context.createScriptProcessor(16384, 2, 1);
    recorder.onaudioprocess = ({ inputBuffer }) => {
      if (ear.recording) blocks.push(inputBuffer.getChannelData(0).slice());
    };
    connect.call(analyser, recorder);
    connect.call(recorder, context.destination);
    ear.contexts.push(context);
  }

  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      if (analyser?.context !== this.context) listenTo(this.context);
      connect.call(this, analyser);
    }
    return connect.call(this, target, ...rest);
  };

  globalThis.ear = {
    contexts: [],
    recording: true,
    clickedAt: 0,
    seconds: () => (blocks.length * 16384) / (analyser?.context.sampleRate ?? 1),

    peak() {
      const samples = new Float32Array(256);
      analyser?.getFloatTimeDomainData(samples);
      return Math.max(...samples.map(Math.abs));
    },

    /** When a level is first passed at the speakers, by `performance.now()`. */
    async heard(level) {
      while (ear.peak() < level) await new Promise((wake) => setTimeout(wake, 2));
      const { baseLatency, outputLatency } = analyser.context;
      return performance.now() + 1000 * (baseLatency + outputLatency);
    },

    /** The left channel so far, as base64. */
    recorded: () =>
      new Promise((resolve) => {
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result.split(",")[1]);
        reader.readAsDataURL(new Blob(blocks));
      }),
  };
  addEventListener("click", (event) => Object.assign(ear, { clickedAt: event.timeStamp }), true);
})();
