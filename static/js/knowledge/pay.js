/**
 * The action of a `<form data-wallet="pay">`. The portal writes the payment, the wallet signs it,
 * and it is then presented as any x402 client would present it.
 */

import { accountsOf, switchTo } from "../wallets/providers.js";

/** @typedef {import("../wallets/providers.js").Provider} Provider */

/** @param {HTMLFormElement} form @param {Provider} provider @param {(text: string) => void} say */
export async function pay(form, provider, say) {
  const order = await ask(form.action, { method: "POST", body: new FormData(form) });
  const { from } = order.typedData.message;
  const accounts = await accountsOf(provider);
  if (!accounts.some((account) => account.toLowerCase() === from.toLowerCase())) {
    throw new Error(`Choose the account ${from} in your wallet, and try again.`);
  }
  await switchTo(provider, order.chain);
  say("Sign the payment in your wallet.");
  order.payment.payload.signature = await provider.request({
    method: "eth_signTypedData_v4",
    params: [from, JSON.stringify(order.typedData)],
  });
  say("Waiting for the chain.");
  await ask(order.resource, {}, { "Payment-Signature": base64(JSON.stringify(order.payment)) });
  return location.pathname;
}

/** @param {string} url @param {RequestInit} request @param {Record<string, string>} [headers] */
async function ask(url, request, headers) {
  const response = await fetch(url, {
    ...request,
    headers: { Accept: "application/json", ...headers },
  });
  const answer = await response.json().catch(() => null);
  // The page follows a payment that is still on its way.
  if (answer && (response.ok || answer.error === "settlement_pending")) return answer;
  throw new Error(answer?.message ?? "Reload the page, and try again.");
}

/** @param {string} text */
const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
