/** Keeps a painter for each canvas. All news is heard, but only the latest is painted. */

/**
 * `paint` returns true while its picture is unfinished.
 * @typedef {{hear: (news: any) => void, paint: () => boolean | void}} Painter
 */

/** @type {Map<number, Promise<Painter | undefined>>} */
const painters = new Map();
/** @type {Map<number, Painter>} */
const due = new Map();
/** @type {WeakSet<Painter>} */
const announced = new WeakSet();

addEventListener("message", ({ data: { id, painter, subject, surface, news } }) => {
  if (painter) painters.set(id, loadPainter(painter, surface, subject));
  else if (news) pass(id, news).catch(reportError);
  else {
    painters.delete(id);
    due.delete(id);
  }
});

/** If its module cannot be fetched, the page keeps its still. @param {string} url */
async function loadPainter(
  url,
  /** @type {OffscreenCanvas} */ surface,
  /** @type {unknown} */ subject,
) {
  const module = await import(url).catch(console.warn);
  return /** @type {Painter | undefined} */ (module && new module.default(surface, subject));
}

/** @param {number} id @param {object} news */
async function pass(id, news) {
  const painter = await painters.get(id);
  if (!painter || !painters.has(id)) return;
  painter.hear(news);
  ask(id, painter);
}

/** @param {number} id @param {Painter} painter */
function ask(id, painter) {
  if (!due.size) requestAnimationFrame(paint);
  due.set(id, painter);
}

function paint() {
  const turn = [...due];
  due.clear();
  for (const [id, painter] of turn) {
    if (painter.paint()) ask(id, painter);
    else if (!announced.has(painter)) {
      announced.add(painter);
      postMessage(id);
    }
  }
}
