/**
 * Watches a Spectre's brightness and a page's tears while `turnFrames` runs. The sharedWorker would skip
 * frames that come so fast, so a second SpectrePainter paints every one here.
 */
window.countFlashes = async (seconds, eachFrame) => {
  const perSecond = 60;
  const spectre = document.querySelector("bardo-spectre");
  const { creature } = spectre;
  const { default: SpectrePainter } = await import("/static/js/spectre/painter.js");
  const canvas = new OffscreenCanvas(1, 1);
  const painter = new SpectrePainter(canvas, creature.subject);
  const advance = creature.advance.bind(creature);
  creature.advance = (step) => {
    const scene = advance(step);
    painter.hear(scene);
    return scene;
  };
  const small = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
  small.imageSmoothingQuality = "high";
  const flashes = [];
  let [frame, low, high, isRising] = [0, Infinity, 0, true];

  const brightness = () => {
    small.clearRect(0, 0, 64, 64);
    painter.paint();
    small.drawImage(canvas, 0, 0, 64, 64);
    const { data } = small.getImageData(0, 0, 64, 64);
    let sum = 0;
    for (let at = 3; at < data.length; at += 4) sum += data[at];
    return sum / 64 ** 2 + 20 * creature.lamp;
  };
  const tears = new MutationObserver((records) => {
    const added = records.flatMap((record) => [...record.addedNodes]);
    if (added.some((node) => node.className === "decay-tear")) flashes.push(frame);
  });
  tears.observe(document.body, { childList: true });

  await turnFrames(seconds, perSecond, () => {
    frame++;
    const level = brightness();
    // A flash is a rise and a fall, each of a twentieth of its own brightness.
    [low, high] = [Math.min(low, level), Math.max(high, level)];
    if (isRising && level < 0.95 * high) {
      flashes.push(frame);
      [isRising, low] = [false, level];
    } else if (!isRising && level > 1.05 * low) [isRising, high] = [true, level];
    eachFrame(frame);
  });
  tears.disconnect();
  const within = (start) => flashes.filter((at) => at >= start && at < start + perSecond).length;
  return { all: flashes.length, most: Math.max(0, ...flashes.map(within)) };
};
