/**
 * Runs before the deck's scripts, and puts its audio clock in a test's hands. The clock waits for
 * the engine, so what is heard does not depend on how busy the machine is.
 */
(() => {
  const RATE = 48000;
  const STEP_FRAMES = 2048;
  const FRAMES = 160 * STEP_FRAMES;
  const { resume, suspend } = OfflineAudioContext.prototype;
  const rest = () => new Promise((wake) => setTimeout(wake, 2));
  let context;
  let rendering;
  let frame = 0;
  let blocksOwed = 0;

  globalThis.AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(2, FRAMES, RATE);
      context = this;
    }
    resume() {}
    suspend() {}
  };

  async function advanceTo(end) {
    while (frame < end) {
      do await rest();
      while (blocksOwed);
      frame += STEP_FRAMES;
      const stopped = frame < FRAMES ? suspend.call(context, frame / RATE) : rendering;
      if (rendering) resume.call(context);
      else rendering = context.startRendering();
      await stopped;
    }
  }

  /** A port that passes everything to and from the engine, and counts what is still owed. */
  function counted(engine) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      blocksOwed++;
      engine.postMessage(data);
    };
    engine.onmessage = ({ data }) => {
      blocksOwed--;
      port1.postMessage(data);
    };
    return port2;
  }

  globalThis.offline = {
    /** Keeps the engine from the speakers until `admitEngine` is called. */
    async holdEngine() {
      const { player } = await import("/static/js/sound/deck.js");
      player.prepare();
      const { output } = player;
      const feed = await output.feed;
      output.hasAdvanced = () => true;
      output.feed = new Promise((admit) => {
        offline.admitEngine = () =>
          new Promise((fed) =>
            admit((feeding) => fed(feed({ ...feeding, engine: counted(feeding.engine) }))),
          );
      });
    },

    play: (seconds) => advanceTo(frame + seconds * RATE),

    /** Plays to the end of its 6.8 seconds, and gives the left channel as base64. */
    async finish() {
      await advanceTo(FRAMES);
      return new Uint8Array((await rendering).getChannelData(0).buffer).toBase64();
    },
  };
})();
