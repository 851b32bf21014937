// Notes what the deck has played from, which may change faster than a test can look.
(() => {
  globalThis.deckSources = [];
  new MutationObserver((changes) => {
    const { source } =
      changes.find(({ target }) => target.matches("[data-deck]"))?.target.dataset ?? {};
    if (source && source !== deckSources.at(-1)) deckSources.push(source);
  }).observe(document, { subtree: true, attributeFilter: ["data-source"] });

  globalThis.buffersStarted = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    buffersStarted++;
    return start.apply(this, when);
  };
})();
