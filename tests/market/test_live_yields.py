"""Reading Uniswap's published pool, and a vault, from a real node."""

import logging
from math import sqrt
from types import SimpleNamespace

import pytest
from django.utils import timezone
from eth_utils import function_signature_to_4byte_selector

from apps.chain import contracts, uniswap
from apps.chain.models import FACTORY, MAKER, USDC, VAULT, WETH
from apps.common.errors import Refusal
from apps.common.redaction import redact
from apps.market import clock, history, live_yields, node, past, venues
from apps.market.candles import Candle
from apps.market.models import WorldClock, YieldFeed
from apps.market.yields import FRESH_SECONDS, YEAR_SECONDS
from apps.operations import health
from tests.fixtures.chain import start_plain_anvil
from tests.fixtures.ports import free_port

LIQUIDITY, DOLLAR, KEY = 1e6, 10**6, "a-providers-secret-key"


class Chain:
    """Pools at $2,000 with ETH as each of the two tokens, and a vault of $1,000."""

    def __init__(self, anvil):
        self.anvil, self.w3, self.pools = anvil, anvil.w3, {}
        self.owner = self.w3.eth.accounts[0]
        self.factory = self.deploy(FACTORY)
        while len(self.pools) < 2:
            usdc, weth = self.deploy(USDC), self.deploy(WETH)
            if (order := uniswap.is_first(weth.address, usdc.address)) not in self.pools:
                self.pools[order] = self.open_pool(usdc, weth)
        self.usdc, self.vault = usdc, self.deploy(VAULT, usdc.address)
        self.ether_vault = self.deploy(VAULT, weth.address)
        self.send(usdc.functions.mint(self.owner, 1_000 * DOLLAR))
        self.send(usdc.functions.approve(self.vault.address, 1_000 * DOLLAR))
        self.send(self.vault.functions.deposit(1_000 * DOLLAR, self.owner))

    def send(self, call):
        sent = call.transact({"from": self.owner, "gas": 15_000_000})
        receipt = self.w3.eth.wait_for_transaction_receipt(sent, poll_latency=0.01)
        assert receipt["status"]
        return receipt

    def deploy(self, name, *arguments):
        built = contracts.factory(name)
        contract = self.w3.eth.contract(abi=built.abi, bytecode=built.bytecode)
        return contract(self.send(contract.constructor(*arguments))["contractAddress"])

    def open_pool(self, usdc, weth):
        maker, tokens = self.deploy(MAKER), (usdc.address, weth.address)
        self.send(usdc.functions.mint(maker.address, 10**20))
        self.send(weth.functions.mint(maker.address, 10**30))
        terms = (500, uniswap.root_price(2_000, *tokens), int(LIQUIDITY) * 10**12)
        self.send(maker.functions.open(self.factory.address, *tokens, *terms))
        return SimpleNamespace(
            address=maker.functions.pool().call(),
            move=lambda to: self.send(maker.functions.moveTo(uniswap.root_price(to, *tokens))),
        )


@pytest.fixture(scope="module")
def _chain():
    anvil = start_plain_anvil("--timestamp", "1700000000")
    try:
        yield Chain(anvil)
    finally:
        anvil.kill()


@pytest.fixture
def chain(_chain, db, wall, settings):
    """`later` passes time, reads the node, and closes the next candle."""

    def close_candle():
        now = int(timezone.now().timestamp()) // 60 * 60 + 60
        history.record([Candle(now - 60, now, 2_000, 2_000, 2_000, 2_000, 1)])
        WorldClock.objects.update(now=now)

    def later(seconds, *, mines=True):
        wall.pass_time(seconds)
        if mines:
            _chain.anvil.call("evm_mine", int(timezone.now().timestamp()))
        live_yields.poll_if_due()
        close_candle()
        return venues.status()

    snapshot = _chain.anvil.call("evm_snapshot")
    settings.YIELD_NODE_URL = _chain.anvil.url
    settings.YIELD_POOL, settings.YIELD_VAULT = _chain.pools[True].address, _chain.vault.address
    WorldClock.objects.create(id=1, now=0, market="live", speed=1, paced_at=timezone.now())
    close_candle()
    _chain.later = later
    yield _chain
    _chain.anvil.call("evm_revert", snapshot)


def fees_of_a_round_trip(to):
    """For each unit of liquidity, in ETH and in dollars, from $2,000 up to `to` and back."""
    share = 0.0005 / 0.9995
    return pytest.approx(
        (share * (1 / sqrt(2_000) - 1 / sqrt(to)), share * (sqrt(to) - sqrt(2_000)))
    )


def test_each_selector_is_that_of_its_function():
    for signature, selector in node._SELECTORS.items():
        assert function_signature_to_4byte_selector(signature).hex() == selector


@pytest.mark.parametrize("ether_is_first", [True, False])
def test_a_pool_is_read_in_the_units_of_a_pool_file(chain, settings, ether_is_first):
    pool = chain.pools[ether_is_first]
    settings.YIELD_POOL = pool.address
    first = chain.later(60).pool.row
    pool.move(2_100)
    assert chain.later(300).pool.row.price == pytest.approx(2_100)
    pool.move(2_000)
    row = chain.later(300).pool.row

    assert first[1:] == (pytest.approx(2_000), LIQUIDITY, 0, 0)
    assert row[3:] == fees_of_a_round_trip(2_100)


def test_fee_growth_that_wraps_around_still_rises(chain):
    pool = chain.pools[True]
    for slot in (1, 2):
        chain.anvil.call("anvil_setStorageAt", pool.address, hex(slot), hex(2**256 - 5))
    chain.later(60)
    pool.move(2_100)
    pool.move(2_000)

    assert chain.later(300).pool.row[3:] == fees_of_a_round_trip(2_100)
    assert max(node.Block().pool(pool.address).fee_growth) < 2**200


def test_fees_that_are_undone_or_of_another_pool_are_never_counted(chain, settings):
    chain.later(60)
    before = chain.anvil.call("evm_snapshot")
    chain.pools[True].move(2_100)
    row = chain.later(300).pool.row
    chain.anvil.call("evm_revert", before)
    assert chain.later(300).pool.row == row
    assert "fee growth has fallen" in YieldFeed.objects.get(venue="pool").last_error

    chain.pools[False].move(2_150)
    settings.YIELD_POOL = chain.pools[False].address
    other = chain.later(300).pool.row
    assert (other.price, other[3:]) == (pytest.approx(2_150), row[3:])


def test_the_rate_is_the_change_in_a_shares_price_over_an_hour_and_may_be_a_loss(chain):
    assert "first hour" in chain.later(60).lending.why_closed
    chain.send(chain.usdc.functions.mint(chain.vault.address, 5_000))
    assert not chain.later(1_800).lending.is_open
    assert chain.later(1_800).lending.row.rate == pytest.approx(5e-6 * YEAR_SECONDS / 3_600)

    chain.send(chain.vault.functions.writeOff(10 * DOLLAR))
    assert chain.later(3_600).lending.row.rate * 3_600 / YEAR_SECONDS == pytest.approx(-0.01, 1e-4)
    assert chain.later(3_600).lending.row.rate == 0


def test_a_late_reading_is_dated_after_every_candle_and_is_nobodys_past_yet(chain, wall):
    chain.later(60)
    ahead = clock.now() + 600
    history.record([Candle(ahead - 60, ahead, 2_000, 2_000, 2_000, 2_000, 1)])
    WorldClock.objects.update(now=ahead)
    lived = history.yields_between(0, ahead)
    wall.pass_time(300)
    live_yields.poll_if_due()

    assert history.yields_between(0, ahead) == lived
    assert history.last_pool_row(2**40).at == ahead + 1
    assert past.read().yields[-1] == venues.status().pool.row == lived[-1]
    assert past.read().candles[0].opens_at == 1_704_067_200


def test_a_silent_node_closes_both_venues_and_its_key_is_told_to_nobody(
    chain, settings, caplog, monkeypatch
):
    chain.later(60)
    chain.later(3_600)
    assert health.parts()["yields"].ok
    settings.YIELD_NODE_URL = f"http://127.0.0.1:{free_port()}/v2/{KEY}"
    monkeypatch.setenv("BARDO_YIELD_NODE_URL", settings.YIELD_NODE_URL)
    with caplog.at_level(logging.WARNING):
        for _ in range(3):
            assert chain.later(300).pool.is_open
    part = health.parts()["yields"]

    assert (part.ok, part.facts) == (False, {"pool": True, "lending": True})
    assert "pool: the node does not answer" in part.detail
    assert [venue.why_closed for venue in chain.later(FRESH_SECONDS)] == [
        f"The {record} cannot be read: the node does not answer."
        for record in ("pool", "lending rate")
    ]
    assert "does not answer" in caplog.text
    assert KEY not in caplog.text + redact(settings.YIELD_NODE_URL)

    settings.YIELD_NODE_URL = chain.anvil.url
    assert all(venue.is_open for venue in chain.later(60))
    assert health.parts()["yields"].ok


def test_a_wrong_node_or_contract_opens_nothing(chain, settings):
    def errors(seconds=300, **how):
        assert not any(venue.is_open for venue in chain.later(seconds, **how))
        return list(YieldFeed.objects.order_by("-venue").values_list("last_error", flat=True))

    chain.pools[True].move(3_000)
    settings.YIELD_VAULT = chain.ether_vault.address
    assert errors() == [
        "the pool's price, 3000, is not the exchange's, 2000",
        "the vault's asset is not a dollar",
    ]
    settings.YIELD_POOL, settings.YIELD_VAULT = chain.vault.address, chain.owner
    assert errors() == [
        f"the contract does not answer {name}() on chain 31337" for name in ("token0", "asset")
    ]
    assert errors(1_800, mines=False) == ["the node's newest block is 30 minutes from now"] * 2


@pytest.mark.parametrize(
    ("url", "pool", "cause"),
    [
        ("", "0x" + "1" * 40, "must be the http or https address"),
        ("http://127.0.0.1:1", "0x12", "BARDO_YIELD_POOL must be an address"),
        ("http://127.0.0.1:1", "", "needs BARDO_YIELD_POOL or"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, url, pool, cause):
    settings.YIELD_NODE_URL, settings.YIELD_POOL = url, pool
    with pytest.raises(Refusal, match=cause):
        live_yields.check_settings()
