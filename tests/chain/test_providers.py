"""The index and the outbox behind a provider that behaves as real ones do."""

import json
from io import StringIO
from itertools import count

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from apps.chain import audit, browser_wallets, health, sync, tasks
from apps.chain.indexing import confirmations
from apps.chain.models import Bookmark, Chain, Holding, Log, Priority, Transaction
from apps.chain.rpc import log_queries, node_query, polling, transport
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import gas_budget, outbox
from apps.chain.wallets import create_wallet
from apps.common.errors import Refusal
from tests.chain.helpers import ALICE, BOB, mint, sign_mint, transfer
from tests.fixtures.portal import Portal

ZERO_HASH = "0x" + "0" * 64
ETH = 10**18


def holders():
    return dict(Holding.objects.values_list("token_id", "holder"))


def grow_old():
    Chain.objects.update(seen_at=F("seen_at") - polling.LONGEST_LAG)


def command(*words):
    out = StringIO()
    call_command("chain", *words, "--json", stdout=out)
    return json.loads(out.getvalue())


def lose_a_transfer(node, proxy):
    """Token 1 goes to Bob, and then a backend that lacks the block is asked for its logs."""
    mint(1)
    transfer(node, 1)
    proxy.lag, proxy.lags = 1, lambda method: method == "eth_getLogs"
    sync.sync()
    proxy.behave()
    assert (holders(), Bookmark.newest_number()) == ({1: ALICE}, node.w3.eth.block_number)


@pytest.mark.parametrize("block_hash", [ZERO_HASH, "0x" + "ab" * 32], ids=["zero", "provisional"])
def test_a_preconfirmed_receipt_closes_nothing(public_chain, proxy, block_hash):
    proxy.preconfirms = block_hash
    act = mint(1)
    assert act.block_hash == public_chain.w3.eth.get_block(act.block_number)["hash"].to_0x_hex()
    assert (act.overtaken_at, list(audit.problems())) == (None, [])


def test_logs_that_a_lagging_backend_left_out_are_found_by_the_second_reading(public_chain, proxy):
    lose_a_transfer(public_chain, proxy)
    mint(2)
    for _ in range(2):  # the first notes how far the chain has got
        grow_old()
        tasks.sweep_chain()
    assert holders() == {1: BOB, 2: ALICE}
    assert list(audit.problems()) == []


def test_a_second_reading_that_lags_takes_nothing_away(public_chain, proxy):
    mint(1)
    grow_old()
    sync.sync()
    grow_old()
    proxy.lag, proxy.lags = 1, lambda method: method == "eth_getLogs"
    with pytest.raises(NodeDown, match="unknown block"):
        sync.sync()
    assert holders() == {1: ALICE}


def test_our_own_mint_is_indexed_when_it_closes_though_every_log_query_lags(proxy):
    proxy.lag, proxy.lags = 5, lambda method: method == "eth_getLogs"
    mint(1)
    assert holders() == {1: ALICE}


def test_a_backend_that_lacks_a_block_is_not_taken_for_a_reorg(proxy):
    act = mint(1)
    proxy.lag, proxy.lags = 2, lambda method: method == "eth_getBlockByNumber"
    with pytest.raises(NodeDown, match="is behind"):
        sync.sync()
    act.refresh_from_db()
    assert (act.state, holders()) == ("mined", {1: ALICE})


def test_a_wallet_is_not_called_empty_on_the_word_of_a_lagging_backend(proxy):
    wallet, operator = create_wallet(), Chain.current().operator
    gift = outbox.sign(key="gas", wallet=operator, to=wallet.address, data=b"", value_wei=10**15)
    sync.wait_for(gift, seconds=10)
    proxy.lag = 1
    with pytest.raises(NodeDown, match="header not found"):
        outbox.sign(key="pay", wallet=wallet, to=BOB, data=b"", value_wei=1)


def test_reindexing_mends_logs_and_block_hashes_and_changes_nothing_twice(public_chain, proxy):
    lose_a_transfer(public_chain, proxy)
    false = Log.objects.first()
    false.pk, false.position = None, 99
    false.save()
    Transaction.objects.filter(key="test:1").update(block_hash=ZERO_HASH)
    assert "run `bardo chain reindex`" in "\n".join(audit.problems())

    mended = command("reindex")
    assert (mended["logs"], mended["transactions"], holders()) == (2, 1, {1: BOB})
    assert list(audit.problems()) == []
    ids = list(Log.objects.values_list("pk", flat=True))
    assert (command("reindex")["logs"], list(Log.objects.values_list("pk", flat=True))) == (0, ids)
    with pytest.raises(CommandError, match="cannot start again at 999"):
        command("reindex", "--from", "999")


def test_catching_up_on_a_free_tier_keeps_its_progress(public_chain, proxy, monkeypatch):
    mint(1)
    public_chain.call("anvil_mine", hex(1999))
    transfer(public_chain, 1)
    monkeypatch.setattr(transport, "RETRY_PAUSES", ())
    monkeypatch.setattr(transport, "FIRST_REST_SECONDS", 0.01)
    proxy.most_blocks, asked, reached = 10, count(1), []
    proxy.tamper = lambda request, answer: (200, answer) if next(asked) % 40 else (429, {})
    proxy.asked.clear()
    while holders() != {1: BOB}:
        try:
            sync.sync()
        except transport.Unreachable:
            reached.append(Bookmark.newest_number())
    assert len(set(reached)) > 5
    assert log_queries.span() in (10, 50)
    assert proxy.asked["eth_getLogs"] < 2 * 200


def test_a_provider_that_says_slow_down_is_left_alone_for_ever_longer(proxy, monkeypatch):
    now, slept = [0.0], []
    fake_time = type("time", (), {"monotonic": lambda: now[0], "sleep": slept.append})
    monkeypatch.setattr(transport, "time", fake_time)
    proxy.tamper = lambda request, answer: (429, {})
    asked_at = []
    for now[0] in range(70):
        proxy.asked.clear()
        with pytest.raises(NodeDown, match="limiting our requests"):
            sync.sync()
        asked_at += [now[0]] * bool(proxy.asked)
    assert (asked_at, slept[:4]) == ([0, 2, 6, 14, 30, 62], [0.25, 0.5, 1, 2])


def test_an_idle_portal_asks_nothing_between_looks_until_someone_acts(public_chain, proxy):
    mint(1)
    transfer(public_chain, 1)
    proxy.asked.clear()
    for _ in range(5):
        tasks.sweep_chain()
        tasks.sweep_dispatches()
    assert (proxy.asked, holders()) == ({}, {1: ALICE})
    browser_wallets.show_time()
    tasks.sweep_chain()
    assert holders() == {1: BOB}


def test_an_idle_portal_still_follows_the_chain_and_reads_each_block_once(public_chain, proxy):
    mint(1)
    grow_old()
    tasks.sweep_chain()
    transfer(public_chain, 1)
    for _ in range(2):
        proxy.asked.clear()
        grow_old()
        tasks.sweep_chain()
    assert (holders(), proxy.asked["eth_getLogs"]) == ({1: BOB}, 1)
    assert health.status().ok
    Chain.objects.update(seen_at=F("seen_at") - health.OVERDUE)
    assert "the index is catching up" in health.status().detail


def test_a_passing_internal_error_is_an_outage_and_a_revert_is_still_a_refusal(proxy):
    proxy.errs = lambda method: method in ("eth_estimateGas", "eth_call")
    with pytest.raises(NodeDown, match="Internal error"):
        sign_mint(1)
    with pytest.raises(NodeDown):
        node_query.call(ALICE, b"", gas=50_000)
    proxy.behave()
    mint(1)
    with pytest.raises(Refusal, match="SeriesIdUnavailable") as refusal:
        sign_mint(1, key="again")
    assert not isinstance(refusal.value, NodeDown)


@given(st.sampled_from([None, {}, {"trace": "x"}, "0x", "try later"]), st.integers(-32700, -32000))
def test_no_shape_of_data_makes_an_error_a_revert(data, code):
    assert not transport.is_revert({"code": code, "message": "Internal error", "data": data})
    assert transport.is_revert({"code": code, "message": "execution reverted", "data": data})


def test_the_l1_fee_is_at_stake_and_then_spent_under_the_cap(proxy, settings):
    proxy.l1_fee = 10**16
    settings.GAS_CAP_ETH = "0.025"
    with pytest.raises(gas_budget.NotEnoughGas, match="BARDO_GAS_CAP_ETH"):
        sign_mint(1)
    settings.GAS_CAP_ETH = "1"
    before = proxy.balance_of(Chain.current().operator.address)
    act = mint(1)
    assert act.gas_cost_wei == before - proxy.balance_of(act.wallet.address) > 10**16


def test_the_days_last_gas_and_the_wallets_last_ether_are_kept_for_refunds(public_chain, settings):
    operator, purse, keys = Chain.current().operator, create_wallet(is_purse=True), count()

    def allowed(value_wei):
        found = []
        for priority in Priority:
            terms = {"to": purse.address, "data": b"", "value_wei": value_wei, "priority": priority}
            try:
                act = outbox.sign(key=f"gas:{next(keys)}", wallet=operator, **terms)
            except gas_budget.NotEnoughGas:
                continue
            found.append(priority)
            act.signings.all().delete()
            act.delete()
        return found

    settings.GAS_CAP_ETH = "0.9"
    assert allowed(ETH // 4) == ["low", "usual", "essential"]
    assert allowed(ETH // 2) == ["usual", "essential"]
    assert allowed(ETH * 8 // 10) == ["essential"]
    public_chain.call("anvil_setBalance", operator.address, hex(5 * 10**14))
    assert allowed(1) == ["essential"]


def test_the_operator_sweeps_its_earnings_past_the_cap_and_keeps_a_days_gas(public_chain):
    operator, balance = Chain.current().operator.address, public_chain.w3.eth.get_balance
    with pytest.raises(CommandError, match="name a wallet of yours"):
        command("sweep")
    with pytest.raises(CommandError, match="only you hold"):
        command("sweep", "--to", public_chain.w3.eth.accounts[0])
    swept = command("sweep", "--to", BOB.lower())
    assert (balance(operator), balance(BOB)) == (5 * 10**16, swept["wei"])
    assert swept["wei"] > 9 * 10**17
    with pytest.raises(CommandError, match=r"is to keep 0\.05 ETH"):
        command("sweep", "--to", BOB)
    mint(1)
    assert list(audit.problems()) == []


def test_status_names_the_node_without_its_key(public_chain, proxy, settings):
    settings.RPC_URL = proxy.url.replace("//", "//me:password@") + "?key=secret"
    status = command("status")
    assert (status["rpc_url"], status["ok"]) == (proxy.url.rpartition("/")[0], True)


def test_the_depth_suits_the_chain_unless_the_operator_names_one(public_chain, settings):
    for chain_id, depth in {31337: 1, 1: 12, 8453: 6, 42161: 48, 999_999: 12}.items():
        Chain.objects.update(chain_id=chain_id)
        assert confirmations.depth() == depth
    settings.CONFIRMATIONS = " 3 "
    assert confirmations.deep_enough(10) == 8
    settings.CONFIRMATIONS = "0"
    with pytest.raises(Refusal, match="not a number of blocks from 1"):
        confirmations.depth()


def test_deploying_is_a_new_homes_first_command(bare_node, tmp_path):
    refused = Portal(tmp_path / "new", BARDO_RPC_URL=bare_node.url).run("chain", "deploy")
    assert "send it some" in refused.stderr
