"""A purse that lends to an ERC-4626 vault, on a chain that is not the portal's own."""

from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db.models import F
from django.urls import reverse

from apps.chain import addresses
from apps.chain.models import MANAGER, QUOTER, USDC, VAULT, WETH, Transaction
from apps.common.errors import Refusal
from apps.golems import inbox
from apps.golems.mind.protocol.intents import Lend
from apps.golems.mind.protocol.letters import Pause, Venues
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses import audit, books, owner_actions
from apps.purses.models import Purse
from tests.fixtures.kubo import pins  # noqa: F401
from tests.purses.conftest import FUNDING, die
from tests.purses.helpers import LANDLORD, OWNER, give, held_by, serve, serve_out
from tests.purses.test_uniswap import check, mine_again
from tests.purses.venues import (
    NEITHER,
    allowances,
    assert_books_hold,
    fill,
    lend,
    place,
    recall,
    serve_until,
    set_vault,
    sign_and_hold,
    tokens_of,
    usdc_with_dues,
)


def an_hour_passes():
    Purse.objects.update(marked_at=F("marked_at") - timedelta(hours=1))


def withdraw(purse, dollars):
    owner_actions.withdraw(purse, amount=dollars * DOLLAR, ticket=uuid4())
    serve_out(purse)
    return purse.withdrawals.latest("pk").trouble


def test_interest_and_a_fall_are_booked_hourly_and_what_is_left_comes_back(market, purse):
    assert lend(purse, 1000) == ""
    lent = purse.lent
    assert lent == FUNDING - usdc_with_dues(market) == pytest.approx(1000 * DOLLAR, rel=2e-4)
    assert_books_hold(market.node, purse)

    give(USDC, addresses.of(VAULT), 10 * DOLLAR)
    serve_out(purse)
    assert purse.lent == lent
    an_hour_passes()
    market.node.call("evm_mine")
    serve_out(purse)
    mark = purse.movements.last().letter
    assert (mark.reason, mark.usdc) == ("vault", 0)
    assert mark.lent == pytest.approx(lent + 10 * DOLLAR, abs=1)

    set_vault("writeOff(uint256)", 110 * DOLLAR)
    assert (recall(purse, 200), recall(purse)) == ("", "")
    assert (purse.shares, purse.lent) == (0, 0)
    assert usdc_with_dues(market) == pytest.approx(FUNDING - 100 * DOLLAR, abs=2)
    assert_books_hold(market.node, purse)


def test_a_vault_that_is_capped_lent_out_or_paused_does_what_it_can(market, purse):
    set_vault("setCap(uint256)", 600 * DOLLAR)
    assert lend(purse, 1000) == ""
    assert purse.lent == pytest.approx(600 * DOLLAR, rel=2e-4)
    set_vault("setLentOut(uint256)", 400 * DOLLAR)
    assert recall(purse) == ""
    assert purse.lent == pytest.approx(400 * DOLLAR, abs=2)
    signed = purse.wallet.transactions.count()
    assert "lent out or paused" in recall(purse)
    set_vault("setLentOut(uint256)", 399_990_000)
    assert "less than the gas" in recall(purse)
    set_vault("setPaused(bool)", True)
    assert "full or paused" in lend(purse, 100)
    assert purse.wallet.transactions.count() == signed
    assert_books_hold(market.node, purse)


def test_an_empty_vault_that_would_round_the_money_away_is_refused(purse):
    give(USDC, addresses.of(VAULT), 10**21)
    assert "would give shares worth $0.00" in lend(purse, 500)
    assert purse.usdc == FUNDING


def test_shares_that_grow_dearer_before_the_block_are_not_bought(market, purse):
    assert lend(purse, 500) == ""
    usdc, intent = purse.usdc, place(purse, Lend, amount=500 * DOLLAR)
    sign_and_hold(market, intent)
    assert allowances(purse) == [500 * DOLLAR, 0, 0, 0]
    market.node.call("anvil_dropAllTransactions")
    market.node.call("evm_setAutomine", True)
    market.node.call("anvil_dealERC20", addresses.of(VAULT), purse.usdc_token, hex(600 * DOLLAR))
    assert fill(purse, intent) == "The transaction was reverted."
    assert purse.usdc == usdc
    assert_books_hold(market.node, purse)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda purse: owner_actions.choose_venues(purse, NEITHER), "no longer have leave"),
        (lambda purse: inbox.post(purse.golem_id, Pause()), "paused"),
    ],
    ids=["opted out", "paused"],
)
def test_its_owners_word_is_asked_again_at_signing(market, purse, change, reason):
    intent = place(purse, Lend, amount=500 * DOLLAR)
    serve_until(
        market, Transaction.objects.filter(wallet=purse.wallet, key__contains="allow").exists
    )
    change(purse)
    mine_again(market)
    assert reason in fill(purse, intent)
    assert purse.shares == 0
    assert_books_hold(market.node, purse)


@pytest.mark.thorough
def test_a_reorged_loan_that_then_fails_is_taken_off_the_books(market, purse):
    before = market.node.w3.eth.block_number
    assert lend(purse, 500) == ""
    loan = Transaction.objects.get(key__contains=":lend:")
    market.node.call("anvil_reorg", market.node.w3.eth.block_number - loan.block_number + 1, [])
    assert loan.block_number > before
    market.node.call("anvil_dealERC20", addresses.of(VAULT), purse.usdc_token, hex(DOLLAR))
    serve_out(purse)
    assert (usdc_with_dues(market), purse.shares, purse.lent) == (FUNDING, 0, 0)
    assert_books_hold(market.node, purse)


def test_a_withdrawal_draws_on_the_vault_or_says_why_it_cannot(market, purse):
    assert lend(purse, 1500) == ""
    with pytest.raises(Refusal, match="in cash and in the vault"):
        owner_actions.withdraw(purse, amount=FUNDING, ticket=uuid4())
    assert withdraw(purse, 1000) == ""
    assert held_by(market.node, OWNER).usdc == 1000 * DOLLAR
    set_vault("setLentOut(uint256)", purse.lent - 100 * DOLLAR)
    assert withdraw(purse, 500) == "The vault gives back only $100.00 now."

    shares = purse.shares
    owner_actions.return_stray(purse, token=purse.vault_token, token_id=None)
    serve_out(purse)
    assert (tokens_of(OWNER, VAULT), purse.lent) == (shares, 0)
    assert purse.movements.last().letter.reason == "withdrawal"
    assert_books_hold(market.node, purse)


def test_opting_out_needs_no_heartbeat_and_waits_out_a_pause_and_a_stop(market, purse):
    assert lend(purse, 1000) == ""
    set_vault("setPaused(bool)", True)
    owner_actions.choose_venues(purse, NEITHER)
    assert "It is tried again, or can be sent to you as it is" in serve(purse)
    assert purse.golem.inbox.latest("pk").letter == NEITHER
    set_vault("setPaused(bool)", False)
    call_command("chain", "stop", stdout=StringIO())
    assert serve(purse) == "the operator has stopped all signing"
    call_command("chain", "resume", stdout=StringIO())
    serve_out(purse)
    assert (purse.shares, usdc_with_dues(market)) == (0, FUNDING)
    assert_books_hold(market.node, purse)


@pytest.mark.thorough
def test_leave_to_lend_lapses_when_the_operator_names_another_vault(
    market, purse, settings, client
):
    assert lend(purse, 1000) == ""
    settings.VAULT_ADDRESS = addresses.of(WETH)
    serve_out(purse)
    assert (purse.shares, usdc_with_dues(market)) == (0, FUNDING)
    assert purse.golem.inbox.filter(kind="venues").last().letter == Venues(vault=False, ranges=True)

    client.force_login(purse.owner)
    assert "has named another vault since" in client.get(purse.get_absolute_url()).text
    url = reverse("purses:choose-venues", args=[purse.pk])
    assert "Reload the page" in client.post(url, {"lends": "on", "vault": ""}, follow=True).text
    client.post(url, {"lends": "on", "vault": settings.VAULT_ADDRESS})
    serve_out(purse)
    assert "does not answer asset" in lend(purse, 1000)


def test_closing_sends_the_shares_that_a_vault_will_not_redeem(market, purse):
    assert lend(purse, 1000) == ""
    set_vault("setLentOut(uint256)", 300 * DOLLAR)
    set_vault("setPaused(bool)", True)
    owner_actions.close(purse)
    die(purse)
    serve_until(market, lambda: purse.trouble.startswith("Its shares in the vault cannot be sent"))
    mine_again(market)
    assert (purse.usdc, purse.emptied_at) == (0, None)

    set_vault("setPaused(bool)", False)
    serve_out(purse)
    assert purse.emptied_at
    assert tokens_of(OWNER, VAULT) == 300 * 10**18
    paid = sum(held_by(market.node, each).usdc for each in (OWNER, LANDLORD))
    assert (paid, books.balances(purse)) == (FUNDING - 300 * DOLLAR, (0, 0))
    assert_books_hold(market.node, purse)


@pytest.mark.thorough
def test_the_audit_finds_shares_that_have_drifted(purse):
    assert lend(purse, 1000) == ""
    Purse.objects.update(shares=purse.shares + 1, lent=purse.lent + 1)
    places = [problem.rpartition(", and ")[2].partition(" ")[2] for problem in audit.problems()]
    assert places == ["by its movements", "in its Golem's ledger", "on the chain"]


def test_check_names_a_wrong_vault_and_a_wrong_manager(purse, settings, pins):  # noqa: F811
    assert check() == {}
    set_vault("setPaused(bool)", True)
    settings.UNISWAP_POSITIONS = addresses.of(QUOTER)
    found = check()
    assert "takes no deposits" in found["vault"]["detail"]
    assert "of some other kind" in found["ranges"]["detail"]
    settings.UNISWAP_POSITIONS = ""
    settings.USDC_ADDRESS, settings.UNISWAP_FACTORY = addresses.of(WETH), addresses.of(MANAGER)
    found = check()
    assert "and not USDC" in found["vault"]["detail"]
    assert "belongs to another factory" in found["ranges"]["detail"]
