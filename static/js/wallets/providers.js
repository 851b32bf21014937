/** Finding the browser's wallets (EIP-6963), and speaking to one (EIP-1193). */

/** @typedef {{request: (request: {method: string, params?: unknown[]}) => Promise<any>}} Provider */
/** @typedef {{info: {uuid: string, name: string}, provider: Provider}} Wallet */
/** @typedef {{chainId: string, rpcUrls?: string[]}} Chain */

const DECLINED = 4001;

/** @type {Map<string, Wallet>} */
const announced = new Map();

/** @param {(wallets: Wallet[]) => void} onChange called now, and whenever one more announces itself */
export function discover(onChange) {
  addEventListener("eip6963:announceProvider", (event) => {
    const wallet = /** @type {CustomEvent<Wallet>} */ (event).detail;
    announced.set(wallet.info.uuid, wallet);
    onChange(wallets());
  });
  dispatchEvent(new Event("eip6963:requestProvider"));
  onChange(wallets());
}

export const wallets = () => [...announced.values()];

/** @param {Provider} provider @returns {Promise<string[]>} the chosen account first */
export const accountsOf = (provider) => provider.request({ method: "eth_requestAccounts" });

/** @param {Provider} provider @param {Chain} chain */
export async function switchTo(provider, chain) {
  const isThere = async () =>
    Number(await provider.request({ method: "eth_chainId" })) === Number(chain.chainId);
  const change = { method: "wallet_switchEthereumChain", params: [{ chainId: chain.chainId }] };
  if (await isThere()) return;
  try {
    await provider.request(change);
  } catch (error) {
    // Wallets do not agree on the code for a chain that they have never heard of.
    if (wasDeclined(error)) throw error;
    if (chain.rpcUrls) {
      await provider.request({ method: "wallet_addEthereumChain", params: [chain] });
      if (!(await isThere())) await provider.request(change);
    }
  }
  if (!(await isThere())) {
    throw new Error(`Switch your wallet to chain ${Number(chain.chainId)}, and try again.`);
  }
}

/** @param {Provider} provider @param {string} address @param {string} message */
export function sign(provider, address, message) {
  const bytes = [...new TextEncoder().encode(message)];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return provider.request({ method: "personal_sign", params: [`0x${hex}`, address] });
}

/** @param {any} error */
export const wasDeclined = (error) => error?.code === DECLINED;
