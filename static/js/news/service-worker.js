/**
 * Shows each push, and opens its page. It has no `fetch` listener and no cache, so every page comes
 * from the portal, and none outlasts a sign-out. It is served as /service-worker.js.
 */

const worker = /** @type {any} */ (globalThis);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  // Safari ends a subscription whose push shows nothing.
  const { title = "Bardo Portal", body, path, tag } = read(event.data);
  const pictures = { icon: "/icons/small.png", badge: "/icons/badge.png" };
  // A repeat has the same tag, so it takes the place of the first.
  const options = { body, tag, data: { path }, ...pictures };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.path));
});

/** @param {any} data @returns {Record<string, string | undefined>} */
function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

/** A tab on another page is left alone, as it may hold a form or a song. @param {string} [path] */
async function openPage(path) {
  const wanted = new URL(path || "/", location.origin);
  const address = wanted.origin === location.origin ? wanted.href : location.origin;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((/** @type {{url: string}} */ each) => each.url === address);
  await (tab ? tab.focus() : worker.clients.openWindow(address));
}
