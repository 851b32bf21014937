import pytest
from django.db.models import F

from apps.chain import audit, contracts, sync
from apps.chain.models import Bookmark, Chain, Holding, JournalEntry, Log, Transaction, Wallet
from apps.chain.rpc import log_queries, polling
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import outbox
from apps.chain.wallets import create_wallet
from tests.chain.helpers import ALICE, BOB, mint, series, sign_mint, transfer


def holders():
    return dict(Holding.objects.values_list("token_id", "holder"))


def test_transfers_revisions_and_burns_made_outside_the_portal_are_followed(public_chain):
    mint(1)
    mint(2)
    transfer(public_chain, 1)
    assert list(audit.problems()) == []
    outside = public_chain.w3.eth.contract(
        contracts.address_of("Series"), abi=contracts.factory("Series").abi
    ).functions
    public_chain.send_as(ALICE, outside.updateTokenMetadata(1, "ipfs://rated\0"))
    public_chain.send_as(ALICE, outside.burn(2))
    sync.sync()
    one, two = Holding.objects.order_by("pk")
    assert (one.holder, one.creator, one.is_burned, two.is_burned) == (BOB, ALICE, False, True)
    assert (one.minted_uri, one.uri) == ("ipfs://1", "ipfs://rated\ufffd")
    assert list(audit.problems()) == []


def test_a_reorg_undoes_a_transfer_and_our_lost_mint_is_sent_again(public_chain):
    mint(1)
    transfer(public_chain, 1)
    lost = mint(2)
    assert holders() == {1: BOB, 2: ALICE}
    first_hash, first_block = lost.hash, lost.block_number

    public_chain.call("anvil_reorg", 2, [])
    assert list(audit.problems()) == []
    sync.wait_for(lost, seconds=10)

    assert holders() == {1: ALICE, 2: ALICE}
    assert (lost.state, lost.hash, lost.block_number) == ("mined", first_hash, first_block + 1)
    assert series().totalSupply().call() == 2
    assert list(audit.problems()) == []


def test_a_reorg_past_every_bookmark_is_mended_by_reading_it_all_again(public_chain):
    mint(1)
    transfer(public_chain, 1)
    sync.sync()
    Bookmark.objects.filter(number__lt=Bookmark.objects.first().number).delete()
    public_chain.call("anvil_reorg", 1, [])
    sync.sync()
    assert holders() == {1: ALICE}
    assert not Transaction.objects.filter(state__in=Transaction.OPEN).exists()
    assert list(audit.problems()) == []


def test_a_node_that_falls_behind_is_waited_for_and_then_believed(public_chain):
    before = public_chain.call("evm_snapshot")
    act = mint(1)
    transfer(public_chain, 1)
    sync.sync()
    public_chain.call("evm_revert", before)
    sync.sync()
    assert holders() == {1: BOB}
    Bookmark.objects.update(read_at=F("read_at") - polling.LONGEST_LAG)
    sync.wait_for(act, seconds=10)
    assert holders() == {1: ALICE}
    assert list(audit.problems()) == []


def too_wide(request, answer):
    if request["method"] == "eth_getLogs":
        query = request["params"][0]
        if int(query["toBlock"], 16) - int(query["fromBlock"], 16) >= 2:
            error = {"code": -32005, "message": "try a smaller range"}
            return 200, {"jsonrpc": "2.0", "id": request["id"], "error": error}
    return 200, answer


def too_wide_by_http(request, answer):
    return (200 if "result" in too_wide(request, answer)[1] else 413), answer


def cut_short(request, answer):
    if request["method"] == "eth_getLogs":
        answer["result"] = answer["result"][: log_queries.ROUND_COUNT]
    return 200, answer


@pytest.mark.parametrize("rule", [too_wide, too_wide_by_http, cut_short])
def test_a_node_that_limits_log_queries_hides_nothing(public_chain, proxy, rule):
    count = log_queries.ROUND_COUNT // 2 + 1 if rule is cut_short else 5
    for token_id in range(1, count + 1):
        act = sign_mint(token_id)
        outbox.broadcast(act)
        public_chain.w3.eth.wait_for_transaction_receipt(act.hash, poll_latency=0.002)
    proxy.tamper = rule
    sync.sync()
    assert len(holders()) == count


def test_a_send_whose_answer_is_lost_still_happens_once(public_chain, proxy):
    act = sign_mint(1)
    proxy.tamper = lambda asked, answer: (504 if "sendRaw" in asked["method"] else 200, answer)
    with pytest.raises(NodeDown, match="answered HTTP 504"):
        outbox.broadcast(act)
    public_chain.w3.eth.wait_for_transaction_receipt(act.hash, poll_latency=0.01)
    sync.wait_for(act, seconds=0)
    assert (act.state, act.signings.count(), holders()) == ("mined", 1, {1: ALICE})


def test_a_chain_without_a_base_fee_gets_plain_gas_prices(proxy):
    def before_london(request, answer):
        if request["method"] == "eth_getBlockByNumber":
            del answer["result"]["baseFeePerGas"]
        return 200, answer

    proxy.tamper = before_london
    assert mint(1).signings.get().tip_wei is None


def swap_keys():
    Wallet.objects.filter(pk=Chain.current().operator_id).update(
        sealed_key=create_wallet().sealed_key
    )


DAMAGE = {
    "has holder": lambda: Holding.objects.update(holder=BOB),
    "token 1 is on the chain, and not in the index": lambda: Holding.objects.all().delete(),
    "token 9 is in the index": lambda: Holding.objects.create(token_id=9),
    "log 0 of block 4 is on the chain": lambda: Log.objects.filter(name="Transfer").delete(),
    "is marked reverted in block 4": lambda: Transaction.objects.update(state="reverted"),
    "the chain does not have it": lambda: Transaction.objects.update(hash="0x" + "1" * 64),
    "journal has 3 of its 4": lambda: JournalEntry.objects.first().delete(),
    "does not follow block 4": lambda: Bookmark.objects.update(hash="0x"),
    "we have read to 7": lambda: Bookmark.objects.create(number=7, hash="0x"),
    "cannot be unsealed, or is another's": swap_keys,
}


def test_the_audit_names_each_kind_of_damage(dev_chain, undone):
    mint(1)
    sign_mint(2)  # in flight, and no problem
    assert list(audit.problems()) == []
    for words, plant in DAMAGE.items():
        with undone():
            plant()
            assert words in "\n".join(audit.problems())
