"""Where a Golem's money came from and went: as a statement, and as the lines of its ledger."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from apps.golems.mind.protocol.money import MEMOS
from apps.golems.mind.protocol.terms import Account
from apps.golems.models import Golem, LedgerLine

# Every account but the owner's and those that make up its worth or its trading.
_LABELS: dict[Account, str] = {
    "patrons": "Given by others",
    "sales": "Art sold",
    "royalties": "Royalties",
    "rent": "Rent",
    "thinking": "Thinking",
    "dreaming": "Dreaming",
    "art": "Making and dealing in art",
    "collection": "Art bought",
    "wallet": "Out on bids",
    "exchange": "ETH's moves during bids",
    "ether": "Held as ether, for gas",
    "reserve": "Kept for its death",
}


class Item(NamedTuple):
    label: str
    amount: int  # what it added to the Golem's worth


def statement(golem: Golem) -> list[Item]:
    """They add up to its net asset value. Those at zero are left out."""
    vitals = golem.vitals
    paid_back = _posted(golem).filter(target="owner").aggregate(all=Sum("amount", default=0))["all"]
    items = [
        Item("Funded with", vitals.funding),
        Item("Fed by you", paid_back - vitals.accounts.get("owner", 0) - vitals.funding),
        Item("Trading and lending, after their costs", vitals.pnl),
        *(Item(label, -vitals.accounts.get(name, 0)) for name, label in _LABELS.items()),
        Item("Paid back to you", -paid_back),
    ]
    return [item for item in items if item.amount]


def ledger(golem: Golem) -> Iterator[LedgerLine]:
    """Every posting, and then unsaved lines for what has run up since, so that it is whole."""
    yield from _posted(golem).order_by("pk").iterator()
    vitals = golem.vitals
    accrued: list[tuple[Account, Account, int, str]] = [
        ("purse", account, amount, MEMOS[account]) for account, amount in vitals.unposted.items()
    ]
    accounts, portfolio = vitals.accounts, vitals.portfolio
    fees = portfolio.sources.pool_fees + accounts.get("pool_fees", 0)
    pooled_gain = portfolio.in_ranges - fees - accounts.get("ranges", 0)
    accrued += [
        ("market", "position", portfolio.ether - accounts.get("position", 0), "Price change"),
        ("pool_fees", "ranges", fees, "Fees from a range"),
        ("market", "ranges", pooled_gain, "Price change"),
    ]
    for source, target, amount, memo in accrued:
        if amount:
            yield LedgerLine(
                tick=vitals.tick,
                at=vitals.at,
                source=source if amount > 0 else target,
                target=target if amount > 0 else source,
                amount=abs(amount),
                memo=f"{memo}, not yet posted",
            )


def _posted(golem: Golem) -> QuerySet[LedgerLine]:
    """A heartbeat may have landed since its vitals were read."""
    return golem.ledger.filter(tick__lte=golem.vitals.tick)
