"""`bardo audit` itself, after strangers' trades and after a reorg, with a real Golem's token."""

from django.core.management import call_command

from apps.chain import sync
from apps.nfts import minting, sales
from apps.nfts.models import Token
from apps.nfts.sales import MarketEvent, Payment
from tests.fixtures.golems import begin_world, hatch
from tests.nfts.sales.market import ETH, HOUR


def test_the_audit_is_clean_after_trades_outside_the_portal_and_after_a_reorg(public_chain):
    node, eth = public_chain, public_chain.w3.eth
    ann, bob = eth.accounts[:2]
    begin_world()
    wallet = hatch().wallet
    while (
        Token.objects.unfinished().update(due_at="2000-01-01T00:00Z") or not Token.objects.exists()
    ):
        minting.sweep()
    token = Token.objects.minted().get()

    def calls(who, act, *arguments):
        return act(sales.trader(who), sales.standing_of(token.pk), *arguments)

    def outside(who, act, *arguments):
        for call in calls(who, act, *arguments):
            sent = eth.send_transaction(call.for_wallet(who))
            assert eth.wait_for_transaction_receipt(sent, poll_latency=0.005)["status"]
        sync.sync()

    def finish(dispatch):
        while sales.deliver(dispatch).is_pending:
            pass
        return dispatch

    def golem(key, act, *arguments):
        sending = calls(wallet.address, act, *arguments)
        return finish(sales.send(key=key, wallet=wallet, calls=sending, funded=True))

    def reorg(snapshot):
        head = eth.block_number
        assert node.call("evm_revert", snapshot)
        node.call("anvil_mine", hex(head - eth.block_number + 1))
        sync.sync()

    outside(ann, sales.offer, ETH)
    before_the_listing = node.call("evm_snapshot")
    listing = golem("list", sales.start_reserve_auction, ETH, HOUR)
    opened = MarketEvent.objects.last()
    outside(ann, sales.bid, ETH)
    outside(bob, sales.bid, 2 * ETH)
    node.call("evm_mine", eth.get_block("latest")["timestamp"] + HOUR)
    outside(ann, lambda by, it: sales.settle(by._replace(now=it.ends_at), it))
    assert (sales.standing_of(token.pk).holder, Payment.objects.count()) == (bob, 3)
    call_command("audit")

    # The strangers' transactions are gone for good. Ours are sent again.
    reorg(before_the_listing)
    listing.refresh_from_db()
    assert (listing.state, Payment.objects.count()) == ("pending", 0)
    assert finish(listing).state == "done"
    standing = sales.standing_of(token.pk)
    assert (standing.holder, standing.auction, standing.bidder) == (wallet.address, "reserve", "")
    assert [event.kind for event in token.history.all()] == ["minted", "offered", "auction_opened"]
    assert token.history.last().key == opened.key
    call_command("audit")

    # In the new chain the offer is beaten first, so our acceptance, sent again, reverts.
    before_the_sale = node.call("evm_snapshot")
    sale = golem("accept", sales.accept_offer, ETH)
    assert sale.state == "done"
    higher = sales.offer(sales.trader(bob), standing, 2 * ETH)[0]
    head = eth.block_number
    node.call("evm_revert", before_the_sale)
    eth.wait_for_transaction_receipt(
        eth.send_transaction(higher.for_wallet(bob)), poll_latency=0.005
    )
    node.call("anvil_mine", hex(head - eth.block_number + 1))
    sync.sync()
    assert "was reverted" in finish(sale).trouble
    standing = sales.standing_of(token.pk)
    assert (standing.holder, standing.offerer, standing.last_sale_wei) == (
        wallet.address,
        bob,
        None,
    )
    call_command("audit")
