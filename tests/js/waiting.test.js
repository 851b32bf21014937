import assert from "node:assert/strict";
import test from "node:test";
import { sendAndWait } from "../../static/js/wallets/waiting.js";

const CALL = { from: "0xAb", to: "0xCd", data: "0x12", value: "0x5", chainId: "0x1" };
const SAME = { hash: "0xnew", from: "0xab", to: "0xcd", nonce: "0x7", input: "0x12", value: "0x5" };

/** A wallet whose node never hears of the first transaction, and fails the first `faults` times. */
function replacedAtOnce(taker, { status = "0x1", faults = 0 } = {}) {
  let head = 10;
  const answers = {
    eth_blockNumber: () => head,
    eth_getTransactionCount: () => (head > 10 ? 8 : 7),
    eth_sendTransaction: () => {
      head = 13;
      return "0xold";
    },
    eth_getTransactionByHash: () => null,
    eth_getBlockByNumber: (number) => ({
      transactions: Number(number) === 12 ? [{ ...SAME, from: "0xee" }, taker] : [],
    }),
    eth_getTransactionReceipt: (hash) => {
      if (faults-- > 0) throw new Error("Internal error");
      return hash === taker.hash ? { transactionHash: hash, status } : null;
    },
  };
  const provider = { request: async ({ method, params }) => answers[method](...params) };
  return sendAndWait(provider, CALL, { onSent() {}, wanted: () => true });
}

test("one that is sped up before any node knows it is found, though the node falters", async () => {
  assert.equal(await replacedAtOnce(SAME, { faults: 1 }), "0xnew");
});

test("a replacement that reverts, or that does something else, is not a success", async () => {
  await assert.rejects(replacedAtOnce(SAME, { status: "0x0" }), /chain refused/);
  for (const change of [{ to: "0xab" }, { input: "0x" }, { value: "0x0" }]) {
    await assert.rejects(replacedAtOnce({ ...SAME, ...change }), /something else in its place/);
  }
});
