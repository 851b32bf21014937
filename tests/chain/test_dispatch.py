import pytest

from apps.chain import audit, contracts, sync, tasks
from apps.chain.calls import Call, read_address
from apps.chain.models import SERIES, Chain, Holding, Transaction
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import outbox, signer, treasury
from apps.chain.sending.dispatch import deliver, send
from apps.chain.wallets import create_wallet
from apps.common.errors import Refusal
from tests.chain.helpers import ALICE, BOB, mint
from tests.fixtures.portal import wait_until

ETH = 10**18


def series_call(signature, *arguments):
    return Call.of(contracts.address_of(SERIES), signature, *arguments, purpose="")


def test_the_treasury_funds_calls_in_order_and_takes_back_what_is_left(dev_chain):
    balance = dev_chain.w3.eth.get_balance
    wallet = create_wallet()
    mint(1, wallet.address)
    calls = [
        Call(BOB, value_wei=20 * ETH),
        series_call("transferFrom(address,address,uint256)", wallet.address, BOB, 1),
    ]
    spending = send(key="spend", wallet=wallet, calls=calls, funded=True)
    assert send(key="spend", wallet=wallet, calls=[]) == spending
    assert spending.is_pending
    tasks.sweep_dispatches()
    spending.refresh_from_db()
    assert (spending.state, spending.value_wei, balance(BOB)) == ("done", 20 * ETH, 20 * ETH)
    assert Holding.objects.get().holder == BOB
    funds = sum(act.value_wei for act in spending.transactions.exclude(wallet=wallet))
    assert funds - spending.value_wei - spending.gas_wei == balance(wallet.address) < ETH // 10**3

    again = deliver(send(key="more", wallet=wallet, calls=[Call(BOB)], funded=True))
    assert [act.wallet for act in again.transactions.all()] == [wallet]

    deliver(treasury.grant(key="income", to=wallet.address, amount_wei=ETH))
    before = balance(Chain.current().operator.address)
    swept = deliver(treasury.sweep(key="sweep", wallet=wallet))
    assert balance(Chain.current().operator.address) - before == swept.value_wei > ETH
    assert balance(wallet.address) == 0
    assert deliver(treasury.sweep(key="again", wallet=wallet, to=ALICE)).hash == ""

    left = balance(wallet.address)
    dev_chain.restart()
    assert list(audit.problems()) == []
    assert (balance(wallet.address), balance(BOB)) == (left, 20 * ETH)


def test_a_failure_names_its_cause_stops_its_calls_and_blocks_no_later_dispatch(dev_chain):
    wallet = create_wallet()
    gift = Call(BOB, value_wei=1)
    broke = send(key="broke", wallet=wallet, calls=[gift])
    calls = [gift, series_call("burn(uint256)", 9), gift]
    wrong = send(key="wrong", wallet=wallet, calls=calls, funded=True)
    assert deliver(send(key="fine", wallet=wallet, calls=[gift], funded=True)).state == "done"
    assert "holds 0 ETH and needs" in deliver(broke).trouble
    assert deliver(wrong).trouble == "the chain would refuse it: ERC721NonexistentToken(9)"
    assert (wrong.state, wrong.value_wei, wrong.gas_wei) == ("failed", 1, 21_000 * 50_000_000)
    assert dev_chain.w3.eth.get_balance(BOB) == 2
    with pytest.raises(Refusal, match="another wallet"):
        send(key="fine", wallet=create_wallet(), calls=[gift])


def test_a_dispatch_outlasts_an_outage_and_a_crash_at_each_step_and_pays_once(
    dev_chain, monkeypatch
):
    paying = send(key="pay", wallet=create_wallet(), calls=[Call(BOB, value_wei=ETH)], funded=True)
    dev_chain.kill()
    assert (deliver(paying).state, paying.trouble) == ("pending", "the dev chain cannot be reached")
    dev_chain.start()

    crashed = set()

    def crash_after(step):
        def crashing(*arguments, **options):
            result = step(*arguments, **options)
            if (place := (step, Transaction.objects.count())) not in crashed:
                crashed.add(place)
                raise SystemExit
            return result

        return crashing

    for module, name in [(outbox, "sign"), (outbox, "broadcast"), (sync, "confirm")]:
        monkeypatch.setattr(module, name, crash_after(getattr(module, name)))
    for _ in range(6):
        with pytest.raises(SystemExit):
            deliver(paying)
    assert deliver(paying).state == "done"
    assert (dev_chain.w3.eth.get_balance(BOB), paying.transactions.count()) == (ETH, 2)


def test_real_ether_pays_only_for_gas_and_only_under_the_cap(public_chain, settings):
    wallet = create_wallet()
    with pytest.raises(Refusal, match="is real"):
        treasury.grant(key="gift", to=BOB, amount_wei=1)
    with pytest.raises(Refusal, match="is real"):
        treasury.sweep(key="sweep", wallet=wallet)
    bid = send(key="bid", wallet=wallet, calls=[Call(BOB, value_wei=1)], funded=True)
    assert "gas and nothing else" in deliver(bid).trouble

    approval = [series_call("setApprovalForAll(address,bool)", BOB, True)]
    spent = sum(Transaction.objects.values_list("gas_cost_wei", flat=True))
    settings.GAS_CAP_ETH = str(spent / ETH + 0.0003)  # the transfer's gas fits, and its value not
    assert "CAP" in deliver(send(key="dear", wallet=wallet, calls=approval, funded=True)).trouble
    settings.GAS_CAP_ETH = "1"
    approving = send(key="approve", wallet=wallet, calls=approval, funded=True)
    while deliver(approving).is_pending:
        pass
    assert approving.state == "done"


def test_an_address_is_read_in_any_one_case_and_a_slip_is_caught():
    assert {read_address(text) for text in (f" {BOB}\n", BOB.lower(), "0x" + BOB[2:].upper())} == {
        BOB
    }
    with pytest.raises(Refusal, match="checksum"):
        read_address("0x" + BOB[2:].swapcase())
    for text in ("", BOB[2:], BOB[:-1], BOB + "0", "0x" + "g" * 40):
        with pytest.raises(Refusal, match="40 hexadecimal"):
            read_address(text)


@pytest.mark.parametrize(("mishap", "top_ups"), [("reorged", 1), ("spent", 2)])
def test_a_funded_call_outlasts_the_loss_of_its_top_up(public_chain, monkeypatch, mishap, top_ups):
    wallet, sign_new = create_wallet(), signer.sign_new
    funded = send(key="call", wallet=wallet, calls=[Call(BOB)], funded=True)

    def sign_only_top_ups(act, priority):
        if act.wallet == wallet:
            raise NodeDown("not yet")
        sign_new(act, priority)

    with monkeypatch.context() as outage:
        outage.setattr(signer, "sign_new", sign_only_top_ups)
        wait_until(lambda: deliver(funded).trouble == "not yet")
    if mishap == "reorged":
        public_chain.call("anvil_reorg", 1, [])
    else:
        public_chain.call("anvil_setBalance", wallet.address, "0x0")
    assert public_chain.w3.eth.get_balance(wallet.address) == 0

    wait_until(lambda: not deliver(funded).is_pending)

    assert (funded.state, funded.trouble) == ("done", "")
    assert funded.transactions.exclude(wallet=wallet).count() == top_ups
