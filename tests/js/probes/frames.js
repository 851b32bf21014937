/** Puts a page's animation frames in a test's hands: `await turnFrames(seconds)` runs them. */
(() => {
  let waiting = [];
  let now = 1;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.framesWaiting = () => waiting.length;
  window.turnFrames = async (seconds, perSecond = 10, afterEach = () => {}) => {
    for (let frame = 0; frame < Math.round(seconds * perSecond); frame++) {
      now += 1000 / perSecond;
      const due = waiting;
      waiting = [];
      for (const callback of due) callback(now);
      await afterEach();
    }
  };
})();
