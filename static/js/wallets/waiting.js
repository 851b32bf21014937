/**
 * Waiting for a wallet's transaction. "Speed up" and "Cancel" each send another with the same nonce
 * and a new hash, so it is the nonce that is followed.
 */

/** @typedef {import("./providers.js").Provider} Provider */
/** @typedef {{from: string, to: string, data?: string, value?: string}} Call */
/** @typedef {{hash: string, from: string, to: string | null, nonce: string, input: string, value: string}} Transaction */
/** @typedef {{hash: string, isOurs: boolean, succeeded: boolean}} Ending */
/** @typedef {{call: Call, hash: string, nonce: number, isNonceSure: boolean, nextBlock: number}} Sent */

const POLL_MS = 500;

/**
 * Send `call`, and wait until it or its replacement is mined.
 * @param {Provider} provider @param {Call & {chainId: string}} call
 * @param {{onSent: () => void, wanted: () => boolean}} page
 * @returns {Promise<string | null>} the hash that was mined, or null if the page was left first
 */
export async function sendAndWait(provider, call, { onSent, wanted }) {
  const nextBlock = Number(await ask(provider, "eth_blockNumber"));
  // A guess, for when the transaction is replaced before any node has told of it.
  const nonce = Number(await ask(provider, "eth_getTransactionCount", call.from, "pending"));
  const hash = await ask(provider, "eth_sendTransaction", call);
  onSent();
  const sent = { call, hash, nonce, isNonceSure: false, nextBlock };
  while (wanted()) {
    // A node's passing fault must not invite a second payment.
    const ending = await look(provider, sent).catch(() => null);
    if (ending?.isOurs && ending.succeeded) return ending.hash;
    if (ending?.isOurs) throw new Error("The chain refused it: someone may have been quicker.");
    if (ending) {
      throw new Error(
        sent.isNonceSure
          ? "Your wallet cancelled or replaced it, so it was not done."
          : "Your wallet sent something else in its place. Check there before you try again.",
      );
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return null;
}

/** @param {Provider} provider @param {Sent} sent @returns {Promise<Ending | null>} */
async function look(provider, sent) {
  const own = await endingOf(provider, sent.hash, true);
  if (own) return own;
  const known = sent.isNonceSure || (await ask(provider, "eth_getTransactionByHash", sent.hash));
  if (known?.nonce) Object.assign(sent, { nonce: Number(known.nonce), isNonceSure: true });
  const taker = await takerOfNonce(provider, sent);
  return taker ? endingOf(provider, taker.hash, isSame(taker, sent.call)) : null;
}

/** @param {Provider} provider @param {string} hash @param {boolean} isOurs */
async function endingOf(provider, hash, isOurs) {
  const receipt = await ask(provider, "eth_getTransactionReceipt", hash);
  if (!receipt) return null;
  return { hash: receipt.transactionHash, isOurs, succeeded: Number(receipt.status) === 1 };
}

/**
 * Blocks are read only once the nonce is spent, from the last in which it was not.
 * @param {Provider} provider @param {Sent} sent @returns {Promise<Transaction | null>}
 */
async function takerOfNonce(provider, sent) {
  const head = Number(await ask(provider, "eth_blockNumber"));
  const spent = Number(await ask(provider, "eth_getTransactionCount", sent.call.from, hex(head)));
  if (spent <= sent.nonce) sent.nextBlock = head + 1;
  for (; sent.nextBlock <= head; sent.nextBlock++) {
    const block = await ask(provider, "eth_getBlockByNumber", hex(sent.nextBlock), true);
    const taker = /** @type {Transaction[]} */ (block.transactions).find(
      (each) => equal(each.from, sent.call.from) && Number(each.nonce) === sent.nonce,
    );
    if (taker) return taker;
  }
  return null;
}

/** @param {Transaction} mined @param {Call} call */
const isSame = (mined, call) =>
  equal(mined.to ?? "", call.to) &&
  equal(mined.input, call.data ?? "0x") &&
  BigInt(mined.value) === BigInt(call.value ?? 0);

/** @param {Provider} provider @param {string} method @param {unknown[]} params */
const ask = (provider, method, ...params) => provider.request({ method, params });

/** @param {string} one @param {string} other */
const equal = (one, other) => one.toLowerCase() === other.toLowerCase();

/** @param {number} number */
const hex = (number) => `0x${number.toString(16)}`;
