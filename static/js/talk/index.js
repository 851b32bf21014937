/** The conversation page: sends what is said, and shows the reply as it comes. */

import { KEY_FIELD, newKey } from "../layout/form-keys.js";
import { visit } from "../layout/navigation.js";
import { framesOf, Quill } from "./stream.js";

const UNREACHABLE = "No answer came. It is safe to send it again: it will be heard only once.";

/** One at a time, so that a follow-up is answered after what it follows. */
let line = Promise.resolve();
/** @type {Map<string, FormData>} the request of each saying whose answer was lost */
const unanswered = new Map();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.id !== "say") return;
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("say"));
  const body = new FormData(form, event.submitter);
  const command = event.submitter?.querySelector("code")?.textContent;
  const said = String(command ?? body.get("offered") ?? input.value);
  if (!command && !body.has("offered")) input.value = "";
  body.delete("offered");
  body.set("say", said);
  body.set(KEY_FIELD, newKey());
  // An offer is taken once: a double click must not feed it twice.
  if (event.submitter?.matches(".offer")) {
    event.submitter.setAttribute("disabled", "");
    input.focus();
  }
  showRefusal(input, "");
  const turn = begin(said);
  line = line.then(async () => {
    body.set("seen", document.querySelector(".turn[id]")?.id.replace("turn-", "") ?? "0");
    // Whatever is tried again comes from the box, and must be the same request.
    const request = unanswered.get(said) ?? body;
    unanswered.delete(said);
    const refusal = await converse(form.action, request, turn).catch(() => UNREACHABLE);
    if (!refusal) return;
    if (refusal === UNREACHABLE) unanswered.set(said, request);
    turn.remove();
    if (refusal === UNREACHABLE || !command) input.value ||= said;
    showRefusal(input, refusal);
  });
});

document.addEventListener("bardo:events", catchUp);

/** @param {string} said */
function begin(said) {
  const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("turn-begun"));
  const turn = /** @type {HTMLElement} */ (blank.content.children[0].cloneNode(true));
  turn.querySelector(".said")?.append(said);
  document.getElementById("turns")?.prepend(turn);
  turn.scrollIntoView({ block: "nearest" });
  return turn;
}

/**
 * @param {string} url @param {FormData} body @param {HTMLElement} turn
 * @returns {Promise<string>} why there is no reply, if there is none
 */
async function converse(url, body, turn) {
  const headers = { Accept: "text/html", "Bardo-Stream": "1" };
  const response = await fetch(url, { method: "POST", headers, body });
  const type = response.headers.get("Content-Type") ?? "";
  if (response.redirected && response.url === location.href) {
    visit(location.pathname); // a repeat: the page has the first one's reply
    return "";
  }
  if (response.status >= 500) return UNREACHABLE;
  if (response.redirected) return "You have been signed out. Reload the page to sign in.";
  if (type.startsWith("text/plain")) return response.text();
  if (!response.ok || !response.body) return `The portal answered ${response.status}.`;

  const quill = new Quill(/** @type {HTMLElement} */ (turn.querySelector(".voice")));
  for await (const { text, html, memories } of framesOf(response.body)) {
    if (!html) {
      quill.write(text);
      continue;
    }
    showMemories(memories ?? "");
    const sent = parsed(html);
    const cost = sent.getElementById("model-cost");
    if (cost) document.getElementById("model-cost")?.replaceWith(cost);
    const finished = sent.querySelector(".turn");
    if (finished?.querySelector(".voice")) await quill.write(text);
    if (finished) {
      if (finished.querySelector(".offer code, .notice")) withdrawOffers();
      settle(turn, finished);
    }
    catchUp();
    return "";
  }
  return UNREACHABLE;
}

/** @param {string} html */
function showMemories(html) {
  const section = parsed(html).getElementById("memories");
  if (!section) return;
  document.getElementById("memories")?.replaceWith(section);
  /** @type {any} */ (window).htmx.process(section);
}

function withdrawOffers() {
  for (const offer of document.querySelectorAll(".offer[name=accept]"))
    offer.parentElement?.remove();
}

/** A command is read at a later heartbeat, and only then has its answer. */
async function catchUp() {
  if (!document.querySelector("[data-unanswered]")) return;
  const headers = { Accept: "text/html", "Bardo-Refresh": "1" };
  const response = await fetch(location.pathname, { headers, cache: "no-store" }).catch(() => null);
  if (!response?.ok) return;
  const fresh = parsed(await response.text());
  for (const turn of document.querySelectorAll("[data-unanswered]")) {
    const newer = fresh.getElementById(turn.id);
    if (newer && !newer.hasAttribute("data-unanswered")) settle(turn, newer);
  }
}

/** @param {Element} turn @param {Element} finished */
function settle(turn, finished) {
  if (!turn.isConnected) return; // the reader has gone to another page
  turn.replaceWith(finished);
  /** @type {any} */ (window).htmx.process(finished);
  const spoken = finished.querySelector(".voice") ?? finished.querySelector(".notice");
  document.getElementById("said-aloud")?.replaceChildren(spoken?.textContent ?? "");
}

/** @param {HTMLInputElement} input @param {string} text */
function showRefusal(input, text) {
  input.ariaInvalid = text ? "true" : null;
  document.getElementById("say-refusal")?.replaceChildren(text);
}

/** @param {string} html */
function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
