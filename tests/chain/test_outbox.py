from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from eth_account import Account
from hypothesis import given
from hypothesis import strategies as st

from apps.chain import audit, health, setup, sync
from apps.chain.models import Chain, Transaction
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import outbox
from apps.chain.sending.fees import Fee
from apps.chain.wallets import create_wallet, unseal_key
from apps.common.errors import Refusal
from tests.chain.helpers import BOB, mint, series, sign_mint


def age(field, minutes):
    Transaction.objects.update(**{field: F(field) - timedelta(minutes=minutes)})


def test_signing_sends_nothing_and_a_key_is_signed_once(dev_chain):
    act = sign_mint(1)
    assert dev_chain.call("eth_getTransactionByHash", act.hash) is None
    assert sign_mint(1) == act
    sync.wait_for(act, seconds=10)
    assert sign_mint(1) == act
    outbox.broadcast(act)
    act.refresh_from_db()
    assert (act.state, act.signings.count(), series().totalSupply().call()) == ("mined", 1, 1)


@pytest.mark.both_stacks
@pytest.mark.django_db(transaction=True)
def test_senders_at_once_get_a_nonce_each(public_chain):
    def sign(token_id):
        try:
            return sign_mint(token_id).nonce
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        nonces = list(threads.map(sign, [1, 1, 2, 2, 3, 4]))
    assert (nonces[0], nonces[2], set(nonces)) == (nonces[1], nonces[3], {2, 3, 4, 5})
    sync.wait_for(Transaction.objects.get(nonce=5), seconds=10)
    assert series().totalSupply().call() == 4


def test_what_would_revert_is_refused_by_name_and_takes_no_nonce(dev_chain):
    mint(1)
    with pytest.raises(Refusal, match=r"would refuse it: SeriesIdUnavailable\(1\)"):
        sign_mint(1, key="again")
    assert mint(2).nonce == 4


def test_ether_moves_to_the_wei_and_never_beyond_the_balance(dev_chain):
    wallet, amount = create_wallet(), 2**70 + 1
    with pytest.raises(Refusal, match=r"holds 0 ETH and needs 1\.5 ETH") as refusal:
        outbox.sign(key="broke", wallet=wallet, to=BOB, data=b"", value_wei=15 * 10**17)
    assert not isinstance(refusal.value, NodeDown)
    treasury = Chain.current().operator
    act = outbox.sign(key="gift", wallet=treasury, to=wallet.address, data=b"", value_wei=amount)
    sync.wait_for(act, seconds=10)
    assert dev_chain.w3.eth.get_balance(wallet.address) == act.value_wei == amount


def test_a_revert_in_the_block_is_recorded_and_frees_the_name_for_another_try(dev_chain):
    sign_mint(1)
    key = outbox.key_for_try("rival")
    loser = sign_mint(1, key=key)
    assert outbox.key_for_try("rival") == key
    sync.wait_for(loser, seconds=10)
    assert loser.state == "reverted"
    assert outbox.key_for_try("rival") != key


def test_a_send_that_the_node_already_has_counts_as_sent(public_chain):
    act = sign_mint(1)
    public_chain.w3.eth.send_raw_transaction(bytes(act.signings.get().raw))
    public_chain.w3.eth.wait_for_transaction_receipt(act.hash, poll_latency=0.01)
    outbox.broadcast(act)
    act.refresh_from_db()
    assert (act.state, act.complaint) == ("sent", "")


@pytest.mark.parametrize("winner", [0, 1], ids=["first fee", "raised fee"])
def test_a_stuck_transaction_is_replaced_at_its_nonce_and_either_may_be_mined(public_chain, winner):
    public_chain.call("evm_setAutomine", False)
    act = sign_mint(1)
    sync.sync()
    sync.sync()
    assert act.signings.count() == 1
    age("priced_at", 2)
    sync.sync()
    signings = list(act.signings.order_by("id"))
    assert signings[1].tip_wei > signings[0].tip_wei * 1.1
    if winner == 0:
        public_chain.call("anvil_dropAllTransactions")
        public_chain.w3.eth.send_raw_transaction(bytes(signings[0].raw))
    public_chain.call("evm_mine")
    sync.wait_for(act, seconds=0)
    assert (act.state, act.hash) == ("mined", signings[winner].hash)
    assert list(audit.problems()) == []


def test_a_leap_in_the_base_fee_is_met_but_only_within_the_cap(public_chain, settings):
    act = sign_mint(1)
    public_chain.call("anvil_setNextBlockBaseFeePerGas", hex(200 * 10**9))
    public_chain.call("evm_mine")
    age("priced_at", 2)
    age("created_at", 20)
    sync.wait_for(act, seconds=0)
    assert (act.is_open, act.signings.count()) == (True, 1)
    assert "is overdue: max fee per gas less than block base fee" in health.status().detail

    settings.GAS_CAP_ETH = "0.5"
    age("priced_at", 2)
    sync.wait_for(act, seconds=10)
    assert (act.state, act.signings.count()) == ("mined", 2)


def test_the_days_cap_counts_gas_spent_and_gas_at_stake(public_chain, settings):
    spent = sum(Transaction.objects.values_list("gas_cost_wei", flat=True))
    first = sign_mint(1)
    settings.GAS_CAP_ETH = f"{spent + first.gas_cost_wei * 3 // 2}e-18"
    with pytest.raises(Refusal, match="BARDO_GAS_CAP_ETH allows"):
        sign_mint(2)
    age("priced_at", 25 * 60)
    assert sign_mint(2).nonce == 3


def test_a_nonce_used_elsewhere_ends_the_transaction_and_it_is_never_signed_anew(public_chain):
    act = sign_mint(1)
    rival = {"chainId": 31337, "nonce": act.nonce, "to": BOB, "gas": 21_000, "gasPrice": 10**10}
    signed = Account.sign_transaction(rival, unseal_key(Chain.current().operator))
    public_chain.w3.eth.send_raw_transaction(signed.raw_transaction)
    public_chain.w3.eth.wait_for_transaction_receipt(signed.hash, poll_latency=0.01)
    sync.wait_for(act, seconds=0)
    sync.wait_for(act, seconds=0)
    assert act.is_open
    age("overtaken_at", 6)
    sync.wait_for(act, seconds=0)
    assert (act.state, act.signings.count()) == ("displaced", 1)
    assert mint(2).nonce == act.nonce + 1


def test_a_silent_node_is_named_without_its_key_and_nothing_stands_in(bare_node, settings):
    bare_node.kill()
    settings.RPC_URL += "/v3/secret-key"
    with pytest.raises(NodeDown) as refusal:
        setup.prepare_chain()
    assert str(refusal.value) == "the node at 127.0.0.1 cannot be reached"
    assert refusal.value.__context__ is None
    assert not Chain.objects.exists()


def test_a_home_keeps_to_its_chain(public_chain, settings):
    public_chain.call("anvil_setChainId", 5)
    with pytest.raises(Refusal, match="answers as chain 5, and this home is on 31337"):
        sign_mint(1)
    settings.RPC_URL = ""
    with pytest.raises(Refusal, match="tokens are on chain 31337: set BARDO_RPC_URL"):
        setup.prepare_chain()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("GAS_CAP_ETH", "0,05", "not a number from 0 to 9"),
        ("GAS_CAP_ETH", "nan", "not a number from 0 to 9"),
        ("RPC_URL", "127.0.0.1:1", "must begin with http"),
    ],
)
def test_a_mistyped_setting_is_named(db, settings, name, value, message):
    setattr(settings, name, value)
    with pytest.raises(Refusal, match=message):
        setup.prepare_chain()


FEES = st.builds(lambda base, tip: Fee(base + tip, tip), st.integers(0, 10**12), st.integers(1))


@given(FEES, FEES)
def test_a_replacement_beats_the_old_fee_by_a_tenth_and_meets_the_rate(rate, old):
    new = rate.outbidding(old)
    assert 10 * new.most > 11 * old.most
    assert 10 * new.tip > 11 * old.tip
    assert new.most >= max(rate.most, new.tip)
