// Takes the place of the portal's socket on the test site: `sing(snapshot)` is a new heartbeat.
const watchers = new Set();

export function watchSong(_golemId, callback) {
  watchers.add(callback);
  return () => watchers.delete(callback);
}

globalThis.sing = (snapshot) => {
  for (const watcher of watchers) watcher(snapshot);
  return watchers.size;
};
