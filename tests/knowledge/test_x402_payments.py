"""Payments made by the SDK's client, on the dev chain."""

import base64
import json
import time

import pytest
from eth_account import Account
from hypothesis import given
from hypothesis import strategies as st
from x402.http import decode_payment_response_header

from apps.bazaar.collectors import wallet_linking
from apps.chain import contracts, guards, sync, usdc
from apps.chain.models import USDC, Transaction
from apps.chain.sending import dispatch, outbox
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Entry
from apps.knowledge import (
    audit,
    delivery,
    listings,
    payments,
    settlement,
    track_records,
    x402_messages,
)
from apps.knowledge.models import Payment
from apps.operations.personal_data import account_deletion
from apps.world import library
from tests.fixtures.commons import SLOW, believe
from tests.fixtures.golems import hatch, live_for
from tests.fixtures.knowledge import (
    PRICE,
    funded,
    leaks,
    member,
    payment_for,
    present,
    signed_in,
    sweep,
)


@pytest.fixture
def buyer(stall):
    """An account, with a linked wallet that could buy four entries."""
    user = member("buyer")
    user.account = funded()
    wallet_linking.link(user, user.account.address)
    return user


def spent(buyer):
    return 4 * PRICE - usdc.balance_of(buyer.account.address)


def token(stall):
    return stall.node.w3.eth.contract(usdc.address(), abi=contracts.factory(USDC).abi)


def edited(header, edit):
    payment = json.loads(base64.b64decode(header))
    edit(payment)
    return base64.b64encode(json.dumps(payment).encode()).decode()


def refusal(listing, header):
    response = present(listing, header)
    assert response.status_code == 402
    assert leaks(response, listing) == []
    return response.json()["error"]


def send_behind_our_back(stall, header):
    transfer = x402_messages.read_payment(header)
    payer, to, *numbers, nonce = transfer.authorization.model_dump().values()
    call = token(stall).functions.transferWithAuthorization(
        payer, to, *map(int, numbers), nonce, transfer.signature
    )
    return stall.node.send_as(Account.create().address, call)["transactionHash"].to_0x_hex()


def test_an_entry_arrives_at_half_confidence_and_its_seller_is_paid(stall, buyer):
    original = stall.listing.entry.lesson

    response = present(stall.listing, payment_for(stall.listing, buyer.account))
    sweep()

    copy, receipt = (
        buyer.library.get(),
        decode_payment_response_header(response["Payment-Response"]),
    )
    assert response.json()["entry"] == original.model_dump(mode="json")
    assert "no-store" in response["Cache-Control"]
    assert (original.confidence, copy.source) == (0.9, "bought")
    assert copy.lesson == original.model_copy(update={"confidence": 0.45})
    assert copy.provenance["record"].items() >= {"author": "Ember", "right": 6, "tests": 8}.items()
    assert receipt.success
    assert receipt.transaction == copy.provenance["transaction"]
    assert Transaction.objects.get(hash=receipt.transaction).state == "mined"
    assert spent(buyer) == usdc.balance_of(stall.listing.pay_to) == PRICE
    assert usdc.balance_of(stall.listing.till.address) == 0
    assert list(audit.problems()) == []

    moth = hatch("Moth", buyer, **SLOW)
    library.equip(moth, library.volumes(buyer.pk))
    live_for(1)
    (taken,) = (
        each for each in stored_records.newest(moth.pk, Entry) if each.origin.kind == "library"
    )
    assert (taken.claim, taken.peak_confidence) == (original.claim, 0.45)

    moth.loans.update(result="validated")
    record = track_records.card(stall.listing).record
    assert (record.sales, record.buyers_validated) == (1, 1)


def test_a_payment_replayed_or_read_off_the_chain_buys_nothing(stall, buyer):
    header = payment_for(stall.listing, buyer.account)
    sent = present(stall.listing, header).json()["provenance"]["transaction"]
    _, said = token(stall).decode_function_input(stall.node.w3.eth.get_transaction(sent)["input"])

    def as_on_the_chain(payment):
        signature = said["r"] + said["s"] + bytes([said["v"] - 27])
        payment["payload"]["signature"] = f"0x{signature.hex()}"
        payment["payload"]["authorization"] |= {
            "from": said["from"].lower(),
            "nonce": f"0x{said['nonce'].hex().upper()}",
        }

    for replay in (header, edited(header, as_on_the_chain)):
        assert refusal(stall.listing, replay).endswith("nonce_already_used")
        assert refusal(stall.other, replay).endswith("nonce_already_used")
    assert (spent(buyer), buyer.library.count(), Payment.objects.count()) == (PRICE, 1, 1)


def test_a_wrong_payment_buys_nothing_and_costs_nothing(stall, buyer):
    listing, account = stall.listing, buyer.account
    for_the_other = payment_for(stall.other, account)

    def relabelled(payment):
        payment["accepted"]["payTo"] = listing.till.address
        payment["resource"]["url"] = listing.get_absolute_url()

    def readdressed(payment):
        payment["payload"]["authorization"]["to"] = listing.till.address

    wrong = [
        ("value_mismatch", payment_for(listing, account, amount=str(PRICE - 1))),
        ("valid_before", payment_for(listing, account, max_timeout_seconds=-1)),
        ("lasts_too_long", payment_for(listing, account, max_timeout_seconds=86_400)),
        ("recipient_mismatch", for_the_other),
        ("recipient_mismatch", edited(for_the_other, relabelled)),
        ("signature", edited(for_the_other, readdressed)),
        ("recipient_mismatch", payment_for(listing, account, pay_to=listing.pay_to)),
        ("signature", payment_for(listing, account, network="eip155:1")),
        ("signature", payment_for(listing, account, asset=listing.pay_to)),
        ("insufficient_balance", payment_for(listing, Account.create())),
        ("invalid_payload", edited(for_the_other, lambda each: each.update(x402Version=1))),
        ("invalid_payload", base64.b64encode(b"[" * 9000).decode()),
        ("invalid_payload", "é"),
    ]

    for reason, header in wrong:
        assert refusal(listing, header).endswith(reason)
    sweep()
    assert (spent(buyer), buyer.library.count(), Payment.objects.count()) == (0, 0, 0)
    assert present(stall.other, for_the_other).status_code == 200


@given(st.text() | st.binary().map(lambda data: base64.b64encode(data).decode()))
def test_nonsense_is_declined(header):
    with pytest.raises(x402_messages.Declined):
        x402_messages.read_payment(header)


class Crash(BaseException):
    """Nothing catches it, as nothing catches a kill."""


def crash_at(monkeypatch, module, name):
    def crash(*arguments, **options):
        raise Crash

    monkeypatch.setattr(module, name, crash)
    return pytest.raises(Crash)


@pytest.mark.parametrize(
    "step",
    [(outbox, "sign"), (outbox, "broadcast"), (sync, "confirm"), (library, "shelve")],
    ids=["stored", "signed", "sent", "paid"],
)
def test_a_crash_between_payment_and_delivery_still_delivers_once(stall, buyer, monkeypatch, step):
    header = payment_for(stall.listing, buyer.account)
    with monkeypatch.context() as patch, crash_at(patch, *step):
        present(stall.listing, header)
    assert not buyer.library.exists()
    assert refusal(stall.listing, header).endswith("nonce_already_used")

    with monkeypatch.context() as patch, crash_at(patch, *step):
        sweep()
    sweep()
    delivery.shelve(Payment.objects.get().pk)

    assert Payment.objects.get().entry == buyer.library.get()
    assert spent(buyer) == usdc.balance_of(stall.listing.pay_to) == PRICE
    assert Payment.objects.get().due_at is None
    assert list(audit.problems()) == []


def test_a_crash_while_paying_the_seller_pays_once(stall, buyer, monkeypatch):
    present(stall.listing, payment_for(stall.listing, buyer.account))
    dispatch.deliver(usdc.faucet(key="stray", to=stall.listing.till.address, amount=PRICE))
    with monkeypatch.context() as patch, crash_at(patch, sync, "confirm"):
        sweep()

    sweep()

    assert usdc.balance_of(stall.listing.pay_to) == PRICE
    assert Payment.objects.get().payout_hash


def test_a_client_that_lost_its_answer_asks_again_and_is_not_charged(stall, monkeypatch):
    account = funded(PRICE)
    with monkeypatch.context() as patch, crash_at(patch, sync, "confirm"):
        present(stall.listing, payment_for(stall.listing, account))

    def posing_as_the_payer(payment):
        payment["payload"]["authorization"]["from"] = account.address

    again = payment_for(stall.listing, account)
    forged = edited(payment_for(stall.listing, Account.create()), posing_as_the_payer)

    assert refusal(stall.listing, forged).endswith("signature")
    assert present(stall.listing, again).json()["entry"]["text"] == stall.listing.entry.lesson.text
    assert refusal(stall.listing, again).endswith("nonce_already_used")
    assert sorted(Payment.objects.values_list("state", flat=True)) == ["paid", "waived"]

    latecomer = member("latecomer")
    wallet_linking.link(latecomer, account.address)
    sweep()
    assert latecomer.library.get().source == "bought"


def test_a_payment_that_someone_else_sends_first_still_delivers(stall, buyer):
    header, unseen = (payment_for(each, buyer.account) for each in (stall.listing, stall.other))
    payments.accept(stall.listing, x402_messages.read_payment(header))
    sent = send_behind_our_back(stall, header)
    send_behind_our_back(stall, unseen)

    sweep()

    assert buyer.library.get().provenance["transaction"] == sent
    assert usdc.balance_of(stall.listing.pay_to) == PRICE
    assert refusal(stall.other, unseen).endswith("nonce_already_used")


def test_a_nonce_that_is_spent_on_something_else_buys_nothing(stall, buyer, monkeypatch):
    monkeypatch.setattr("x402.mechanisms.evm.exact.client.create_nonce", lambda: "0x" + "ab" * 32)
    header = payment_for(stall.listing, buyer.account)
    payment = payments.accept(stall.listing, x402_messages.read_payment(header))
    send_behind_our_back(stall, payment_for(stall.listing, buyer.account, amount="1"))

    sweep()
    assert refusal(stall.listing, header)
    assert Payment.objects.get().is_pending

    later = time.time() + x402_messages.TIMEOUT_SECONDS + settlement.EXPIRY_MARGIN_SECONDS + 5
    monkeypatch.setattr(time, "time", lambda: later)
    sweep()
    payment.refresh_from_db()
    assert (payment.state, payment.lesson, payment.due_at) == ("lapsed", None, None)
    assert "nothing was charged" in signed_in(buyer).get(stall.listing.get_absolute_url()).text
    assert not buyer.library.exists()


def test_stopping_signing_closes_the_market_and_holds_what_is_in_flight(stall, buyer):
    first, second = (payment_for(each, buyer.account) for each in (stall.listing, stall.other))
    payments.accept(stall.listing, x402_messages.read_payment(first))

    guards.stop_signing()
    sweep()
    assert present(stall.other, second).status_code == 503
    assert "stopped all signing" in Payment.objects.get().trouble
    assert spent(buyer) == 0

    guards.resume_signing()
    sweep()
    assert spent(buyer) == usdc.balance_of(stall.listing.pay_to) == PRICE


def test_a_sale_in_flight_outlasts_its_listing_and_its_seller(stall, buyer):
    first, second = (payment_for(each, buyer.account) for each in (stall.listing, stall.other))
    payments.accept(stall.listing, x402_messages.read_payment(first))
    listings.delist(stall.other)
    with pytest.raises(x402_messages.Declined, match="changed or withdrawn"):
        payments.accept(stall.other, x402_messages.read_payment(second))

    account_deletion.depart(stall.seller)
    sweep()

    assert buyer.library.get().lesson.text == stall.listing.entry.lesson.text
    assert usdc.balance_of(stall.listing.pay_to) == PRICE


def test_what_the_buyer_knew_already_stays_as_it_was(stall, buyer):
    moth = hatch("Moth", buyer, **SLOW)
    believe(moth, stall.listing.entry.lesson.claim, confidence=0.7)
    library.copy_from_life(moth)
    before = list(buyer.library.values())

    assert present(stall.listing, payment_for(stall.listing, buyer.account)).status_code == 200

    assert list(buyer.library.values()) == before
    assert (Payment.objects.get().is_shelved, Payment.objects.get().entry) == (True, None)


def test_the_audit_finds_books_that_differ_from_the_chain(stall, buyer):
    present(stall.listing, payment_for(stall.listing, buyer.account))
    sweep()

    def found_after(**change):
        truth = Payment.objects.values(*change).get()
        Payment.objects.update(**change)
        found = " ".join(audit.problems())
        Payment.objects.update(**truth)
        return found

    assert "no such transfer" in found_after(amount=PRICE + 1)
    assert "no such transfer" in found_after(payout_hash="0x" + "1" * 64)
    assert "seller was never paid" in found_after(payout_hash="")
    assert "never delivered" in found_after(is_shelved=False)
    assert "has 0 payments" in found_after(state="lapsed")
