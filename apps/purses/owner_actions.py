"""What an owner asks of a purse. Each act only writes rows, and the sweep does the rest."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import guards, purse_switch, usdc
from apps.chain.models import SERIES, Deployment
from apps.chain.rpc import endpoint, polling
from apps.chain.wallets import Series, Use, create_wallet
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems import hatching, inbox
from apps.golems.mind import Config
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.letters import Retire, Venues
from apps.golems.models import Golem
from apps.purses import books
from apps.purses.models import Purse, Withdrawal
from apps.purses.venues import consent
from apps.world import prologue

MOST_UNFUNDED = 3
OPENINGS = Limit(20, "new purses", "a day")
MOVES = Limit(60, "deposits and withdrawals", "an hour")
SWITCHES = Limit(20, "changes of where a purse may put its money", "a day")
STRAYS = Limit(20, "returns of stray tokens", "a day")
# Time for an owner to notice, if it was someone else who had their account.
WALLET_WAIT = timedelta(days=2)
# A token may bar a transfer for good, and an account must not wait for ever to be erased.
LONGEST_REFUND = timedelta(days=30)


def open_purse(
    *,
    owner: User,
    payout: str,
    name: str,
    config: Config,
    parent: Golem | None = None,
    shares_dreams: bool | None = None,
    venues: Venues | None = None,
) -> Purse:
    """The Golem hatches when the wallet holds its funding."""
    if not purse_switch.is_on():
        raise Refusal("This portal does not offer on-chain purses.")
    if prologue.progress():
        raise Refusal("An on-chain purse must wait until the world's first days are over.")
    _check_is_theirs(owner, payout)
    check_funding(payout)
    OPENINGS.spend(owner.pk)
    with transaction.atomic():
        hatching.check_may_hatch(owner, parent)
        if owner.purses.filter(golem=None, closed_at=None).count() >= MOST_UNFUNDED:
            raise Refusal(f"You have {MOST_UNFUNDED} purses unfunded. Fund one, or cancel it.")
        return owner.purses.create(
            wallet=create_wallet(Series(Use.PURSE, payout), is_purse=True),
            payout=payout,
            name=name,
            config=config.model_dump(mode="json"),
            shares_dreams=shares_dreams,
            parent=parent,
            usdc_token=usdc.address(),
            **(consent.fields_for(venues) if venues else {}),
        )


def check_funding(payout: str) -> None:
    """Nobody is invited to send money while the portal could not use it, or send it back."""
    guards.check_real_money(payout)
    if guards.signing_stopped_at():
        raise Refusal("The operator has stopped all signing, so nothing could be sent back.")


def withdraw(purse: Purse, *, amount: int, ticket: UUID) -> None:
    """It waits for no heartbeat, so it works while the world is paused."""
    MOVES.spend(purse.owner_id)
    _ask_to_withdraw(purse, amount, ticket)


@transaction.atomic
def _ask_to_withdraw(purse: Purse, amount: int, ticket: UUID) -> None:
    purse = Purse.objects.select_for_update(no_key=True).get(pk=purse.pk)
    if Withdrawal.objects.filter(ticket=ticket).exists():
        return
    if purse.closed_at or not purse.golem_id:
        raise Refusal("Only a living Golem's purse can be drawn on in part.")
    asked = sum(purse.withdrawals.filter(is_pending=True).values_list("amount", flat=True))
    cash = min(books.balances(purse).cash, purse.usdc)
    if amount > (spare := max(0, cash + purse.lent - asked)):
        where = "in cash and in the vault" if purse.lent else "in cash"
        raise Refusal(f"It has {words.dollars(spare)} {where}. To take more, withdraw everything.")
    purse.withdrawals.create(ticket=ticket, amount=amount)
    hasten(purse)


def choose_venues(purse: Purse, venues: Venues) -> None:
    """Money in one that is switched off is brought back, with no wait for a heartbeat."""
    if purse.closed_at:
        raise Refusal("This purse is closed.")
    fields = consent.fields_for(venues)
    SWITCHES.spend(purse.owner_id)
    purse.change(**fields, due_at=timezone.now())


@transaction.atomic
def close(purse: Purse) -> None:
    """Send everything back. A living Golem is let go."""
    purse = Purse.objects.select_for_update(no_key=True).get(pk=purse.pk)
    if purse.closed_at is None:
        purse.change(closed_at=timezone.now())
        if purse.golem and purse.golem.is_alive:
            inbox.post(purse.golem.pk, Retire())
    hasten(purse)


def close_all(owner: User) -> bool:
    """True once all that they held has gone back, or cannot."""
    for purse in owner.purses.filter(closed_at=None):
        close(purse)
    lately = timezone.now() - LONGEST_REFUND
    return not owner.purses.filter(emptied_at=None, closed_at__gt=lately).exists()


@transaction.atomic
def name_wallet(purse: Purse, address: str) -> None:
    """Where its money is to go back. Naming the present wallet cancels a change."""
    purse = Purse.objects.select_for_update(no_key=True).get(pk=purse.pk)
    if address == purse.payout:
        purse.change(next_payout="", next_payout_at=None)
    elif address != purse.next_payout:
        _check_is_theirs(purse.owner, address)
        if address in guards.DEVELOPMENT_ADDRESSES and not endpoint.is_dev():
            raise Refusal(f"{address} has a development key, which everyone knows.")
        purse.change(next_payout=address, next_payout_at=timezone.now() + WALLET_WAIT)
        hasten(purse)


@transaction.atomic
def return_stray(purse: Purse, *, token: str, token_id: int | None) -> None:
    purse = Purse.objects.select_for_update(no_key=True).get(pk=purse.pk)
    if token in (purse.usdc_token, purse.weth_token):
        raise Refusal("That is the purse's own money. Withdraw it.")
    if not purse.closed_at and Deployment.objects.filter(name=SERIES, address=token).exists():
        raise Refusal("Its Golem deals in those tokens while it lives.")
    if not purse.strays.filter(token=token, token_id=token_id, is_pending=True).exists():
        STRAYS.spend(purse.owner_id)
        purse.strays.create(token=token, token_id=token_id)
    hasten(purse)


def watch(purse: Purse) -> None:
    """Its owner is looking at it, so for a while the portal does too."""
    now = timezone.now()
    if purse.watched_until is None or purse.watched_until < now + polling.CLOSE_WATCH / 2:
        purse.change(watched_until=now + polling.CLOSE_WATCH, due_at=now)


def hasten(purse: Purse) -> None:
    purse.change(due_at=timezone.now())


def _check_is_theirs(owner: User, address: str) -> None:
    if address not in addresses_of(owner):
        raise Refusal("Money can go back only to a wallet that you have linked.")
