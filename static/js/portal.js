/** Every page's entry point. It runs once: pages are swapped in beneath it. */

import "./bazaar/countdown.js";
import "./layout/commands.js";
import "./layout/flash.js";
import "./layout/keys.js";
import { settle } from "./layout/navigation.js";
import { contextOf } from "./layout/requests.js";
import "./layout/toasts.js";
import "./layout/zone.js";
import "./achievements/index.js";
import { followPage } from "./layout/refresh.js";
import "./pace/presence.js";
import "./spectre/element.js";
import { showFailure } from "./layout/status.js";

document.addEventListener("htmx:after:swap", (event) => {
  const context = contextOf(event);
  if (!context.request) return; // a live region, and not a new page
  settle(Boolean(context.request.headers["HX-History-Restore-Request"]), context.request.anchor);
  showFailure("");
  arrive();
});

const showMissingPart = () => showFailure("Part of this page could not be loaded. Reload it.");

/** @type {Set<string>} */
const loaded = new Set();

// A module binds once. It hears `bardo:page` when it has loaded, and after each swap or refresh.
document.addEventListener("bardo:page", () => {
  for (const element of document.querySelectorAll("[data-module]")) {
    const name = element.getAttribute("data-module") ?? "";
    if (loaded.has(name)) continue;
    loaded.add(name);
    const announce = () => document.dispatchEvent(new Event("bardo:page"));
    import(`./${name}/index.js`).then(announce, showMissingPart);
  }
});

function arrive() {
  followPage();
  if (document.querySelector("rack-editor")) import("./rack/element.js").catch(showMissingPart);
  if (document.querySelector("[data-wallet]")) import("./wallets/forms.js").catch(showMissingPart);
  document.dispatchEvent(new Event("bardo:page"));
}

arrive();
