/** A token's own page. All that it knows comes from token.js, which sits beside it. */

import { bindControls } from "../../../static/js/sound/controls.js";
import { Player } from "../../../static/js/sound/player.js";

/** @param {string} selector */
const the = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {string} tag
 * @param {string | number} text
 */
const made = (tag, text) => Object.assign(document.createElement(tag), { textContent: `${text}` });

const token = bardoToken;

// On a gateway the engine also has an address of its own, which every token shares and the
// browser has probably cached.
const onGateway = /^\/ipfs\/[^/]+\/(index\.html)?$/.test(location.pathname);
const sound = {
  title: token.name,
  key: "token",
  snapshot: `data:application/json,${encodeURIComponent(token.snapshot)}`,
  engine: onGateway ? `../${token.engine.cid}/ engine/` : "engine/",
};
const preview = token.preview ? `data:audio/ogg;base64,${token.preview}` : "";
Object.assign(the("[data-play]").dataset, sound, { preview, art: "image.png" });
const { key: _, ...proof } = sound;
Object.assign(the("[data-verify]").dataset, proof, { expected: token.pcm_sha256 });
Object.assign(the("[data-wav]").dataset, proof);

document.title = the("h1").textContent = token.name;
the(".character").textContent = JSON.parse(token.snapshot).sonic_character ?? "";
the(".description").textContent = token.description;
the(".licence").textContent = `Engine ${token.engine.version}. Licence: ${token.licence}.`;
for (const { trait_type, value } of token.attributes) {
  const row = the("dl").appendChild(document.createElement("div"));
  row.append(made("dt", trait_type), made("dd", value));
}
the("[data-play]").hidden = the(".more").hidden = false;
the(".engine").hidden = !token.preview;
// A sandboxed frame swallows downloads without a word.
the("[data-wav]").hidden = origin === "null" && top !== self;

bindControls(new Player(`data:text/javascript,${encodeURIComponent(WORKLET_SOURCE)}`));
