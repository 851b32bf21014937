/** The command bar. It goes to any page of the menus, or takes words to a Golem. */

import { visit } from "./navigation.js";

/** @typedef {{label: string, hint: string, url: string}} Choice */

const MOST_LISTED = 8;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("commands"));
const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
const list = /** @type {HTMLElement} */ (dialog.querySelector("ul"));
const status = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
/** @type {Choice[]} */
let choices = [];
let chosen = 0;

export function openCommands() {
  input.value = "";
  offer();
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  if (/** @type {Element} */ (event.target).closest?.("[data-commands]")) openCommands();
});
input.addEventListener("input", offer);
input.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !choices.length) return;
  event.preventDefault();
  choose((chosen + step + choices.length) % choices.length);
});
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  go(choices[chosen]);
});

/** @param {Choice | undefined} choice */
function go(choice) {
  if (!choice) return;
  dialog.close();
  visit(choice.url);
}

/** @returns {HTMLAnchorElement[]} the reader's living Golems */
export function ownGolems() {
  const template = /** @type {HTMLTemplateElement | null} */ (
    document.querySelector("#own-golems")
  );
  return [...(template?.content.querySelectorAll("a") ?? [])];
}

/** @returns {HTMLAnchorElement[][]} the pages of each menu, a Golem's before the portal's */
export function directories() {
  const templates = /** @type {NodeListOf<HTMLTemplateElement>} */ (
    document.querySelectorAll("template.directory")
  );
  return [...templates].map((template) => [...template.content.querySelectorAll("a")]);
}

/** @returns {Choice[]} */
function places() {
  const others = document.querySelectorAll(".sections a, .colophon nav a");
  return [...directories().flat(), ...others, ...ownGolems()].map((link) => ({
    label: link.textContent ?? "",
    hint: link.getAttribute("title") ?? "",
    url: link.getAttribute("href") ?? "",
  }));
}

/** On a Golem's own pages words go to that Golem, and elsewhere to any. @param {string} text */
function listeners(text) {
  const all = ownGolems();
  const here = all.filter((link) => location.pathname.startsWith(link.getAttribute("href") ?? ""));
  return (here.length ? here : all).map((link) => ({
    label: `${text.startsWith("/") ? "Tell" : "Say to"} ${link.textContent}`,
    hint: text,
    url: `${link.dataset.talk}?${new URLSearchParams({ say: text })}`,
  }));
}

const isFound = (/** @type {number} */ index) => index >= 0;

function offer() {
  const text = input.value.trim();
  const wanted = text.toLowerCase();
  // A hint begins with the page's other name, so the nearer either's start a match is, the better.
  const place = (/** @type {Choice} */ { label, hint }) =>
    Math.min(...[label, hint].map((name) => name.toLowerCase().indexOf(wanted)).filter(isFound));
  const found = places()
    .filter((choice) => place(choice) < Infinity)
    .sort((one, other) => place(one) - place(other));
  choices = [...found.slice(0, MOST_LISTED), ...(text ? listeners(text) : [])];
  list.replaceChildren(...choices.map(option));
  list.hidden = !choices.length;
  input.setAttribute("aria-expanded", String(!list.hidden));
  status.textContent = choices.length ? "" : "No place has that name, and no Golem of yours lives.";
  choose(0);
}

/** @param {Choice} choice @param {number} at */
function option(choice, at) {
  const item = Object.assign(document.createElement("li"), { id: `command-${at}`, role: "option" });
  const hint = Object.assign(document.createElement("span"), { textContent: choice.hint });
  item.append(choice.label, " ", hint);
  item.addEventListener("click", () => go(choice));
  return item;
}

/** @param {number} at */
function choose(at) {
  chosen = at;
  for (const item of list.children) item.ariaSelected = String(item === list.children[at]);
  input.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
  list.children[at]?.scrollIntoView({ block: "nearest" });
}
