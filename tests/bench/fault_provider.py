"""The fault run's public chain: an anvil that mines each second, behind the test provider."""

import time
from contextlib import contextmanager
from types import SimpleNamespace

from tests.fixtures.provider import provider

A_DAY_IN_JUNE = 1_718_000_000 // 60 * 60
CONFIRMATIONS = 3
L1_FEE_WEI = 10**12
PATIENCE_SECONDS = 3
DECK = {
    "receipts are preconfirmed": 30,
    "a backend lags": 60,
    "log queries lag": 30,
    "log queries are limited to 2 blocks": 10,
    "requests are limited to 5 a second": 30,
    "calls meet an internal error": 50,
    "answers are lost": 30,
    "USDC is paused": 10,
    "USDC bars an owner": 6,
    "two blocks are reorged": 20,
}


@contextmanager
def public_chain(folder):
    # These load Django's models.
    from tests.fixtures.chain import start_plain_anvil
    from tests.fixtures.exchange import Exchange, serving

    node = start_plain_anvil("--block-time", "1", "--cache-path", str(folder / "anvil"))
    exchange = Exchange(time.time, int(time.time()) // 60 * 60 - A_DAY_IN_JUNE)
    try:
        with provider(node.url) as proxy, serving(exchange) as exchange_url:
            proxy.l1_fee = L1_FEE_WEI
            environment = {
                "BARDO_RPC_URL": proxy.url,
                "BARDO_EXCHANGE_URL": exchange_url,
                "BARDO_CONFIRMATIONS": str(CONFIRMATIONS),
                "BARDO_GAS_CAP_ETH": "9",
            }
            yield SimpleNamespace(node=node, proxy=proxy, environment=environment, owners=[])
    finally:
        node.kill()


def strike(name, chain, dice):
    """It lasts until the burst ends, and counts only if it changed the answer to some request."""
    proxy = chain.proxy
    if name == "two blocks are reorged":
        chain.node.call("anvil_reorg", CONFIRMATIONS - 1, [])
        return True

    def lose_some(request, answer):
        if dice.random() > 0.1:
            return 200, answer
        proxy.felt["tamper"] += 1
        return 504, {}

    habits = {
        "receipts are preconfirmed": {"preconfirms": "0x" + dice.choice(["00", "ab"]) * 32},
        "a backend lags": {"lag": dice.randint(1, 20), "lags": lambda _: dice.random() < 0.3},
        "log queries lag": {"lag": 20, "lags": lambda method: method == "eth_getLogs"},
        "log queries are limited to 2 blocks": {"most_blocks": 2},
        "requests are limited to 5 a second": {"per_second": 5},
        "calls meet an internal error": {"errs": lambda _: dice.random() < 0.1},
        "answers are lost": {"tamper": lose_some},
        "USDC is paused": {"paused": True},
        "USDC bars an owner": {"barred": {dice.choice(chain.owners)}},
    }[name]
    habit = next(iter(habits))
    before, deadline = proxy.felt[habit], time.monotonic() + PATIENCE_SECONDS
    vars(proxy).update(habits)
    while proxy.felt[habit] == before and time.monotonic() < deadline:
        time.sleep(0.02)
    return proxy.felt[habit] > before
