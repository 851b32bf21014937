/** Moving between pages, and finding each as it was left. Filters and sorts are in the address. */

import { holdNotices } from "./notices.js";

const MOST_REMEMBERED = 50;
const UNBOOSTED = "#page svg a, .toast a, .sheet a, .honour a:not([download])";
const ERRORS = ".notice.error, .errorlist, .mistake > p";

const { navigation } = /** @type {any} */ (window);
/** @type {Map<string, {scroll: number, link: string | null}>} */
const places = new Map();
const address = () => location.pathname + location.search;
const first = address();
let shown = first;
let hasMoved = false;
/** @type {{selector: string, index: number, top: number, scroll: number} | undefined} */
let sentForm;
let wasRefused = false;

// Heard before the old page goes. On the way Back, the address has changed already.
document.addEventListener("htmx:before:request", () => {
  places.delete(shown);
  places.set(shown, {
    scroll: scrollY,
    link: document.activeElement?.getAttribute("href") ?? null,
  });
  if (places.size > MOST_REMEMBERED) places.delete([...places.keys()][0]);
});

// A form that leads back to its own page leaves the reader where they were.
document.addEventListener("htmx:before:swap", (event) => {
  const { request, response } = /** @type {CustomEvent} */ (event).detail.ctx;
  if (!request) return;
  sentForm = undefined;
  wasRefused = request.method === "POST" && !response.raw.redirected;
  if (request.method !== "POST" || !response.raw.redirected || request.anchor) return;
  if (new URL(response.raw.url).pathname !== location.pathname) return;
  const selector = `main form[action="${CSS.escape(request.action)}"]`;
  const index = [...document.querySelectorAll(selector)].indexOf(request.form);
  sentForm = { selector, index, top: request.form.getBoundingClientRect().top, scroll: scrollY };
});

/** @param {NonNullable<typeof sentForm>} sent */
function stayAt({ selector, index, top, scroll }) {
  const form = document.querySelectorAll(selector)[index];
  const to = form ? scrollY + form.getBoundingClientRect().top - top : scroll;
  // Even at the top of the page, or a second tap would land on what the notices pushed there.
  scrollTo({ top: to, behavior: "instant" });
  holdNotices();
  const button = form?.querySelector("button:not([type=button])") ?? document.querySelector("main");
  if (button instanceof HTMLElement) button.focus({ preventScroll: true });
}

/** @param {boolean} isReturn by Back or Forward @param {string | undefined} anchor */
export function settle(isReturn, anchor) {
  shown = address();
  hasMoved = true;
  if (sentForm) return stayAt(sentForm);
  const place = isReturn ? places.get(shown) : undefined;
  if (place) scrollTo(0, place.scroll);
  else if (!isReturn && !anchor) scrollTo(0, 0);
  if (wasRefused && !isReturn) showFirstError();
  // As a traversal ends, the Navigation API takes the focus away.
  const traversal = navigation?.transition?.finished;
  if (traversal) traversal.then(() => focusOn(place?.link)).catch(() => {});
  else focusOn(place?.link);
}

/** A refused form comes back as a new page, whose top may look unchanged. */
function showFirstError() {
  const errors = [...document.querySelectorAll(`main :is(${ERRORS}):not([hidden], :empty)`)];
  for (const error of errors) error.closest("details")?.setAttribute("open", "");
  const error = errors.find((each) => each.checkVisibility());
  if (error && error.getBoundingClientRect().bottom > 0.75 * innerHeight)
    error.scrollIntoView({ block: "center", behavior: "instant" });
}

/** @param {string | null | undefined} href of the link that was followed from this page */
function focusOn(href) {
  const link = href && document.querySelector(`main a[href="${CSS.escape(href)}"]:not([tabindex])`);
  const main = document.querySelector("main");
  if (link instanceof HTMLElement) link.focus({ preventScroll: true });
  // A field that has taken the focus keeps it.
  else if (!document.activeElement?.matches("main input")) main?.focus({ preventScroll: true });
}

/** As Back does, but never out of the portal. */
export function goBack() {
  if (navigation ? navigation.canGoBack : hasMoved && shown !== first) history.back();
}

/** Open a page as a link inside `#page` would, so that the player plays on. @param {string} url */
export function visit(url) {
  const link = Object.assign(document.createElement("a"), { href: url, hidden: true });
  document.getElementById("page")?.append(link);
  /** @type {any} */ (window).htmx.process(link);
  link.click();
}

// htmx leaves alone the links in a drawing, and those outside the page.
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest?.(UNBOOSTED);
  const url = link?.getAttribute("href");
  if (!url || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link?.closest("dialog")?.close();
  visit(url);
});
