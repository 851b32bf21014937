/**
 * `<form data-wallet="prove|send|pay" data-label>` gets a button for each wallet in the browser.
 * The portal writes every message and call; this only carries them to the wallet and back.
 */

import { pay } from "../knowledge/pay.js";
import { accountsOf, discover, sign, switchTo, wallets, wasDeclined } from "./providers.js";
import { sendAndWait } from "./waiting.js";

/** @typedef {import("./providers.js").Provider} Provider */
/** @typedef {(form: HTMLFormElement, provider: Provider, say: (text: string) => void) => Promise<string>} Action */

/** @type {Action} */
async function prove(form, provider, say) {
  say("Choose an account in your wallet.");
  const [address = ""] = await accountsOf(provider);
  const { message, chain } = await post(form, form.dataset.challenge ?? "", { address });
  // A key signs the same on any chain, so a wallet that cannot reach ours may still sign in.
  await switchTo(provider, chain).catch(() => {});
  say("Sign the message in your wallet. It costs nothing.");
  const signature = await sign(provider, address, message);
  return (await post(form, form.action, { signature })).next;
}

/** @type {Action} */
async function send(form, provider, say) {
  const { chain, steps, next } = await post(form, form.action, {});
  const { from } = steps[0].call;
  const accounts = await accountsOf(provider);
  if (!accounts.some((account) => account.toLowerCase() === from.toLowerCase())) {
    throw new Error(`Choose the account ${from} in your wallet, and try again.`);
  }
  await switchTo(provider, chain);
  let hash = null;
  for (const [index, { purpose, call }] of steps.entries()) {
    const step = steps.length > 1 ? `${purpose} (${index + 1} of ${steps.length})` : purpose;
    say(`${step}: confirm it in your wallet.`);
    // With the chain named, a wallet that was switched meanwhile refuses and pays nobody.
    hash = await sendAndWait(
      provider,
      { ...call, chainId: chain.chainId },
      { onSent: () => say(`${step}: waiting for the chain.`), wanted: () => form.isConnected },
    );
    if (!hash) break;
  }
  return `${next}?sent=${hash}`;
}

/** @type {Record<string, Action>} */
const ACTIONS = { prove, send, pay };

/** @param {HTMLFormElement} form @param {string} url @param {Record<string, string>} more */
async function post(form, url, more) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(more)) body.set(name, value);
  const response = await fetch(url, {
    method: "POST",
    body,
    headers: { Accept: "application/json" },
  });
  const answer = await response.json().catch(() => ({ error: "Reload the page, and try again." }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {HTMLFormElement} form @param {Provider} provider */
async function run(form, provider) {
  const [buttons, output] = [form.querySelector("fieldset"), form.querySelector("output")];
  if (!buttons || !output) return;
  const say = (/** @type {string} */ text, tone = "notice") => {
    output.className = tone;
    output.textContent = text;
  };
  buttons.disabled = true;
  try {
    const next = await (ACTIONS[form.dataset.wallet ?? ""] ?? prove)(form, provider, say);
    if (form.isConnected) go(form, next);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    say(wasDeclined(error) ? "You declined it in your wallet." : message, "notice error");
    buttons.disabled = false;
  }
}

/** By a boosted link, so that the music plays on. @param {Element} from @param {string} href */
function go(from, href) {
  const link = Object.assign(document.createElement("a"), { href, hidden: true });
  from.after(link);
  /** @type {any} */ (window).htmx.process(link);
  link.click();
}

function offerWallets() {
  for (const form of document.querySelectorAll("form[data-wallet]")) {
    const row = form.querySelector("fieldset");
    if (!(form instanceof HTMLFormElement) || !row) continue;
    for (const { info, provider } of wallets().slice(row.querySelectorAll("button").length)) {
      const button = document.createElement("button");
      button.type = "button";
      button.className = form.dataset.wallet === "prove" ? "button" : "button primary";
      button.textContent = `${form.dataset.label} ${info.name}`;
      button.addEventListener("click", () => run(form, provider));
      row.append(button);
    }
  }
}

discover(offerWallets);
document.addEventListener("bardo:page", offerWallets);
