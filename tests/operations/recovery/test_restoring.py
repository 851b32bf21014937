"""A home is restored, on a plain anvil that went on after its backup.

A rollback stands for the restoring. `test_two_homes.py` goes through the commands themselves.
"""

import json
import math
from contextlib import contextmanager, suppress

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from eth_account import Account

from apps.accounts.models import LinkedWallet
from apps.chain import contracts, fence, guards, health, sync, usdc, wallets
from apps.chain.calls import Call
from apps.chain.models import SERIES, USDC, Chain, Dispatch, Holding, Wallet
from apps.chain.sending import dispatcher
from apps.chain.wallets import KeyUnavailable, Series, Use, create_wallet
from apps.common.errors import Refusal
from apps.golems import hatching
from apps.golems.mind import Config
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.terms import DOLLAR
from apps.nfts import minting
from apps.nfts.models import Token
from apps.operations import audit
from apps.operations.recovery import resuming, returning, searching
from apps.purses import books, owner_actions, payouts, processing
from apps.purses.models import Movement, Purse
from tests.fixtures.golems import hatch, person
from tests.purses.conftest import _funded, _testnet, finish, market, tick  # noqa: F401
from tests.purses.helpers import (
    LANDLORD,
    OWNER,
    decide_to_buy,
    give,
    held_by,
    owner,
    send_as,
    serve_out,
)

NEWCOMER = Account.from_key(bytes([9]) * 32).address


@pytest.fixture(autouse=True)
def world(market, monkeypatch):  # noqa: F811
    monkeypatch.setattr(hatching, "create_wallet", create_wallet)  # with derived keys
    yield market
    fence.clear_restored()


@contextmanager
def another_copy():
    """The chain keeps what is done inside, and the database forgets it."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def restore(settings):
    fence.mark_restored(settings.HOME)
    resuming.resume(lambda line: None)


def work():
    """As the sweeps would."""
    searching.sweep(math.inf)
    for _ in range(4):
        returning.sweep()
        while Dispatch.objects.filter(state="pending").exists():
            dispatcher.sweep()
        for purse in Purse.objects.all():
            serve_out(purse)


def open_purse(user, payout, dollars, node):
    purse = owner_actions.open_purse(
        owner=user, payout=payout, name="New", config=Config(funding=100)
    )
    if dollars:
        give(USDC, payout, dollars * DOLLAR)
        send_as(node, payout, usdc.transfer(purse.wallet.address, dollars * DOLLAR))
        serve_out(purse)
    return purse.wallet.address


def mint(golem):
    intent = golem.intents.get(kind="mint")
    minting.capture(intent)
    token = Token.objects.get(intent=intent)
    # Rendering takes seconds, and has no part in this.
    arguments = token.pk, golem.wallet.address, 500, "ipfs://unrendered"
    data = "0x" + contracts.encode_call(SERIES, "mint", *arguments).hex()
    act = sync.send(
        f"m:{token.pk}", Chain.current().operator, Call(contracts.address_of(SERIES), data)
    )
    sync.wait_for(act, seconds=20)
    return token.pk


def test_purses_opened_since_the_backup_are_found_and_go_back_to_their_owners(world, settings):
    node, known = world.node, world.purse.owner
    with another_copy():
        never_funded = open_purse(known, OWNER, 0, node)
        half_funded = open_purse(known, OWNER, 40, node)
        hatched = open_purse(owner("newcomer", NEWCOMER), NEWCOMER, 150, node)
        birth = mint(Purse.objects.get(wallet__address=hatched).golem)

    restore(settings)
    work()

    for address, dollars in ((OWNER, 40), (NEWCOMER, 150)):
        # It pays for the ether that its refund needed, and for nothing else.
        top_ups = Movement.objects.filter(purse__payout=address, reason="top_up")
        gas = worth(sum(each.ether for each in top_ups), world.price)
        assert held_by(node, address).usdc == dollars * DOLLAR - gas > (dollars - 5) * DOLLAR
    returned = sum(held_by(node, each).usdc for each in (OWNER, NEWCOMER, LANDLORD))
    assert returned == 190 * DOLLAR
    assert held_by(node, half_funded) == held_by(node, hatched) == (0, 0, 0)
    assert Holding.objects.get(pk=birth).holder == NEWCOMER
    assert audit.problems() == []
    assert open_purse(known, OWNER, 0, node) not in (never_funded, half_funded, hatched)


def test_a_purse_that_nothing_names_is_found_when_its_owner_links_again(
    world, settings, capsys, client
):
    with another_copy():
        lost = open_purse(owner("newcomer", NEWCOMER), NEWCOMER, 0, world.node)
    give(USDC, lost, 60 * DOLLAR)  # as from an exchange
    restore(settings)
    work()
    assert held_by(world.node, lost).usdc == 60 * DOLLAR

    again = owner("the newcomer again", NEWCOMER)
    call_command("recover", "--json")
    work()

    assert json.loads(capsys.readouterr().out)["found"] == {lost: NEWCOMER}
    client.force_login(again)
    assert searching.PURSE_NAME in client.get(again.purses.get().get_absolute_url()).text
    assert again.purses.get().emptied_at
    assert held_by(world.node, NEWCOMER).usdc > 58 * DOLLAR


def test_what_paper_golems_and_tills_hold_goes_to_their_owners(world, settings):
    unlinked = person("unlinked")
    with another_copy():
        golems = [hatch(owner=each) for each in (world.purse.owner, unlinked, person("lost"), None)]
        tokens = list(map(mint, golems))
        till = create_wallet(Series(Use.TILL, OWNER)).address
        give(USDC, till, 3 * DOLLAR)
    world.node.call("anvil_setBalance", golems[1].wallet.address, hex(10**17))

    restore(settings)
    LinkedWallet.objects.create(user=unlinked, address=NEWCOMER)
    owner("given the lost one's id", LANDLORD)
    work()

    holders = [Holding.objects.get(pk=each).holder for each in tokens]
    assert holders == [OWNER, NEWCOMER, *(each.wallet.address for each in golems[2:])]
    assert searching.unknown_creators() == set()
    assert held_by(world.node, OWNER).usdc == 3 * DOLLAR
    assert held_by(world.node, NEWCOMER).ether > 0.99 * 10**17
    assert audit.problems() == []


def test_dues_that_another_copy_paid_are_not_charged_again(world, settings, monkeypatch):
    purse, node = world.purse, world.node
    for _ in range(5):
        tick(purse)
    owner_actions.withdraw(purse, amount=7 * DOLLAR, ticket="0" * 32)
    owed = books.balances(purse).dues
    monkeypatch.setattr(payouts, "LEAST_DUES", 1)
    with another_copy():
        decide_to_buy(purse)
        serve_out(purse)
        paid, held = held_by(node, LANDLORD).usdc, held_by(node, purse.wallet.address)
    assert paid >= owed > 0 < held.weth

    restore(settings)
    serve_out(purse)

    assert held_by(node, purse.wallet.address) == held == purse.assets
    assert (held_by(node, LANDLORD).usdc, held_by(node, OWNER).usdc) == (paid, 7 * DOLLAR)
    assert books.balances(purse).dues == owed - paid
    assert not purse.movements.filter(reason="undone").exclude(usdc=0).exists()
    finish(world)


def test_no_token_id_is_used_twice(world, settings):
    in_flight = hatch()
    minting.capture(in_flight.intents.get())
    with another_copy():
        theirs = [mint(in_flight), mint(hatch())]

    restore(settings)

    assert min(mint(in_flight), mint(hatch())) > max(theirs)
    assert Holding.objects.count() == 4


def test_only_the_copy_that_took_over_last_signs(world, settings):
    def sign(name):
        sync.send(name, Chain.current().operator, Call(OWNER, value_wei=1))

    with another_copy():
        fence.mark_restored(settings.HOME)
        with pytest.raises(guards.SigningStopped, match="has yet to take over"):
            sign("too soon")
        with pytest.raises(KeyUnavailable):
            hatch()
        resuming.resume(lambda line: None)
        sign("by the first copy")
        first = hatch().wallet.address

    with pytest.raises(guards.SigningStopped, match="has taken over"):
        sign("by the original")
    for act in (guards.resume_signing, lambda: owner_actions.check_funding(OWNER)):
        with pytest.raises(Refusal, match="has taken over"):
            act()
    assert health.status()[:2] == (False, fence.REPLACED)
    with pytest.raises(CommandError, match="--take-back"):
        call_command("recover")

    call_command("recover", "--take-back")
    sign("by the original again")
    assert (fence.takeovers(), health.status().ok) == (2, True)
    assert hatch().wallet.address != first


def test_a_replaced_copy_does_not_book_the_others_payments_as_losses(world, settings):
    purse = world.purse
    with another_copy():
        restore(settings)
        owner_actions.withdraw(purse, amount=7 * DOLLAR, ticket="0" * 32)
        serve_out(purse)

    processing.serve(purse.pk)

    assert Purse.objects.get().trouble == fence.REPLACED
    assert not purse.movements.filter(reason="undone").exists()


def test_a_takeover_that_is_cut_short_goes_on_and_counts_once(world, settings, monkeypatch):
    with monkeypatch.context() as patch, suppress(ZeroDivisionError):
        patch.setattr(searching, "begin", lambda *_: 1 / 0)
        restore(settings)
    assert fence.restored_copy()

    resuming.resume(lambda line: None)

    assert world.node.w3.eth.get_transaction_count(wallets.counting_address()) == 1
    assert (fence.restored_copy(), fence.takeovers()) == (None, 1)


def test_the_derivation_never_changes(settings, monkeypatch):
    monkeypatch.setattr(wallets, "_secret", lambda: "11" * 32)
    Wallet.objects.filter(chain__isnull=False).update(address=NEWCOMER)
    key = wallets.derive_key(Series(Use.PURSE, OWNER), 2, 3)
    assert (key.hex()[:16], wallets.counting_key().hex()[:16]) == (
        "5af5fc0024e5398a",
        "86a47940dc34e8b9",
    )
