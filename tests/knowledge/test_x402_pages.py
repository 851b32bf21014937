"""Every route of the market, for its seller, a stranger and a visitor."""

import io
import json
import zipfile

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.accounts import moderation
from apps.accounts.models import User
from apps.bazaar.collectors import wallet_linking
from apps.bazaar.collectors.wallets import address_of, practice_wallet_of
from apps.chain import usdc
from apps.chain.sending import dispatcher
from apps.knowledge import listings, money, payments
from apps.knowledge.models import Listing, Payment
from apps.operations.personal_data import export
from tests.chain.helpers import ALICE
from tests.fixtures.commons import choose
from tests.fixtures.knowledge import PRICE, leaks, member, present, signed_in, sweep


@pytest.fixture
def stranger(stall):
    return member("stranger")


def url(name, *rows):
    return reverse(name, args=[row.pk for row in rows])


def given_practice_usdc(user):
    money.balances_of(user)
    dispatcher.sweep()


def order(user, price=PRICE):
    return {"wallet": address_of(user), "price": price}


def test_each_route_checks_who_is_asking(stall, stranger):
    listing = stall.listing
    expected = {
        ("get", url("knowledge:index")): (200, 200, 200),
        ("get", url("knowledge:listings-json")): (200, 200, 200),
        ("get", url("knowledge:listing", listing)): (200, 200, 200),
        ("get", url("knowledge:entry-json", listing)): (402, 402, 402),
        ("get", url("knowledge:mine")): ("sign in", 200, 200),
        ("get", url("knowledge:sell", listing.entry)): ("sign in", 404, 200),
        ("post", url("knowledge:sell", listing.entry)): ("sign in", 404, 200),
        ("post", url("knowledge:buy", listing)): ("sign in", 302, 302),
        ("post", url("knowledge:faucet")): ("sign in", 302, 302),
        ("post", url("knowledge:bar", listing)): ("sign in", 403, 403),
        ("post", url("knowledge:delist", listing)): ("sign in", 404, 302),
        ("get", url("knowledge:listing", listing) + "?now=delisted"): (404, 404, 200),
        ("get", url("knowledge:entry-json", listing) + "?now=delisted"): (404, 404, 404),
    }
    visitor, other, seller = Client(), signed_in(stranger), signed_in(stall.seller)

    for (method, path), wanted in expected.items():
        answers = [getattr(client, method)(path) for client in (visitor, other, seller)]
        outcomes = tuple(
            "sign in" if url("account_login") in each.get("Location", "") else each.status_code
            for each in answers
        )
        assert outcomes == wanted, path
        assert leaks(answers[0], listing) == leaks(answers[1], listing) == [], path
    assert leaks(seller.get(url("knowledge:listing", listing)), listing)


def test_a_search_tells_only_what_a_card_shows(stall):
    def found(**query):
        return [card.id for card in Client().get(url("knowledge:index"), query).context["cards"]]

    entry = stall.listing.entry
    listings.offer(entry, price=PRICE * 2, pay_to=stall.listing.pay_to, note="<b>Evenings</b>")

    assert found(text="evenings") == [stall.listing.pk]
    assert found(text="EMBER", order="cheapest") == [stall.other.pk, stall.listing.pk]
    assert found(text=entry.lesson.title) == found(text="america") == found(kind="warning") == []
    assert len(found(text="x" * 999, kind="x", order="subject")) == len(found(order="bought")) == 2
    assert "<b>Evenings" not in Client().get(url("knowledge:index")).text

    choose(entry.author, hidden=True)
    assert found(text="Ember") == []
    for path in (
        url("knowledge:index"),
        url("knowledge:listing", stall.listing),
        url("knowledge:listings-json"),
    ):
        assert "Ember" not in Client().get(path).text


def test_the_market_asks_as_much_for_two_listings_as_for_one(stall):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            Client().get(url("knowledge:index"))
        return len(asked)

    for_two = queries()
    listings.delist(stall.other)
    assert queries() == for_two


def test_a_practice_wallet_buys_once_and_only_at_the_price_that_was_shown(stall, stranger):
    client, buy = signed_in(stranger), url("knowledge:buy", stall.listing)
    given_practice_usdc(stranger)

    assert "The price is now $0.25" in client.post(buy, order(stranger, 1), follow=True).text
    assert "not yours" in client.post(buy, order(stall.seller), follow=True).text
    for _ in range(2):
        assert leaks(client.post(buy, order(stranger), follow=True), stall.listing)
    sweep()

    assert usdc.balance_of(address_of(stranger)) == money.GRANT - PRICE
    assert "for $0.25 of practice USDC. It came from Ember" in client.get(url("library:index")).text
    assert client.get(url("knowledge:sell", stranger.library.get())).status_code == 404
    takings = signed_in(stall.seller).get(url("knowledge:mine")).text
    assert "earned $0.25, in 1 sale." in takings
    assert "It has reached" in takings


def exported(user):
    export.write(user, file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_sale_is_in_the_seller_s_export_and_an_author_hidden_later_is_not_named(stall, stranger):
    client = signed_in(stranger)
    given_practice_usdc(stranger)
    client.post(url("knowledge:buy", stall.listing), order(stranger))
    sweep()

    sale = json.loads(exported(stall.seller)["knowledge.sales.jsonl"])
    assert (sale["amount"], sale["payer"]) == (PRICE, address_of(stranger))
    assert "buyer_id" not in sale
    assert exported(stranger)["knowledge.sales.jsonl"] == ""

    assert "Ember" in str(exported(stranger))
    choose(stall.listing.entry.author, hidden=True)
    assert "It came from a hidden Golem" in client.get(url("library:index")).text
    assert "Ember" not in str(exported(stranger))


def test_a_payment_that_is_on_its_way_shows_nothing(stall, stranger):
    given_practice_usdc(stranger)
    payments.pay_from(practice_wallet_of(stranger), stall.listing)
    export.write(stranger, file := io.BytesIO())

    for path in (url("knowledge:listing", stall.listing), url("knowledge:mine")):
        response = signed_in(stranger).get(path)
        assert "on its way" in response.text
        assert leaks(response, stall.listing) == []
    with zipfile.ZipFile(file) as archive:
        exported = archive.read("knowledge.payment.jsonl").decode()
    assert Payment.objects.get().nonce in exported
    assert stall.listing.entry.lesson.text not in exported


def test_a_seller_changes_the_price_delists_and_lists_again(stall):
    client, listing = signed_in(stall.seller), stall.listing

    def sell(price, pay_to=listing.pay_to):
        return client.post(url("knowledge:sell", listing.entry), {"price": price, "pay_to": pay_to})

    def asked():
        return present(listing).json()["accepts"][0]

    before = asked()
    for price in ("0", "0.001", "1001", "free", "NaN"):
        assert sell(price).context["form"].errors.keys() == {"price"}
    assert sell("1", ALICE).context["form"].errors.keys() == {"pay_to"}
    client.post(url("knowledge:delist", listing))
    sell("$1,50")
    assert asked() == before | {"amount": "1500000"}

    wallet_linking.link(stall.seller, ALICE)
    sell("1", ALICE)
    stall.seller.linked_wallets.all().delete()
    assert present(listing).status_code == 404


def test_a_suspended_seller_s_listings_stay_on_sale(stall, stranger):
    moderation.suspend(stall.seller)
    client = signed_in(stranger)
    given_practice_usdc(stranger)

    assert stall.listing in Listing.objects.on_sale()
    bought = client.post(url("knowledge:buy", stall.listing), order(stranger), follow=True)
    assert leaks(bought, stall.listing)


def test_the_operator_takes_a_listing_down(stall):
    operator = signed_in(User.objects.create_superuser("operator"))
    seller, terms = signed_in(stall.seller), {"price": "1", "pay_to": stall.listing.pay_to}

    response = operator.post(url("knowledge:bar", stall.listing), follow=True)

    assert leaks(response, stall.listing) == []
    assert (
        "taken this listing down"
        in seller.post(url("knowledge:sell", stall.listing.entry), terms).text
    )
    assert list(Listing.objects.on_sale()) == [stall.other]


def test_the_faucet_gives_practice_usdc_to_any_address(stall, stranger):
    signed_in(stranger).post(url("knowledge:faucet"), {"address": f" {ALICE.lower()} "})
    dispatcher.sweep()

    assert usdc.balance_of(ALICE) == money.GRANT
