"""Where a Golem's money came from and went: as a statement, and as the lines of its ledger."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from apps.golems.mind.protocol.money import MEMOS
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import Account
from apps.golems.models import Golem, LedgerLine

TRADING = "Trading and lending, after their costs"
# Every account but the owner's and those that make up its worth or its trading.
_LABELS: dict[Account, str] = {
    "patrons": "Given by others",
    "sales": "Art sold",
    "royalties": "Royalties",
    "rent": "Rent",
    "thinking": "Thinking",
    "dreaming": "Dreaming",
    "speech": "Speech, by a language model",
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
    return between(golem, None, None)


def between(golem: Golem, first: Hour | None, last: Hour | None) -> list[Item]:
    """They add up to the change in its worth from one hour, or its birth, to another, or now."""
    after = _by_hour(golem, last) if last else _by_now(golem)
    before = _by_hour(golem, first) if first else dict.fromkeys(after, 0)
    items = (Item(label, amount - before[label]) for label, amount in after.items())
    return [item for item in items if item.amount]


def _by_now(golem: Golem) -> dict[str, int]:
    vitals = golem.vitals
    return _totals(golem, vitals.tick, vitals.accounts) | {TRADING: vitals.pnl}


def _by_hour(golem: Golem, hour: Hour) -> dict[str, int]:
    """The ledger is whole at each hour, but for the prices' moves, which are all the rest."""
    balances: Counter[Any] = Counter()
    lines = golem.ledger.filter(tick__lte=hour.tick).values_list("source", "target")
    for source, target, amount in lines.annotate(all=Sum("amount")):
        balances[source] -= amount
        balances[target] += amount
    totals = _totals(golem, hour.tick, balances)
    return totals | {TRADING: hour.nav - sum(totals.values())}


def _totals(golem: Golem, tick: int, balances: Mapping[Account, int]) -> dict[str, int]:
    """By label, with its trading left at zero."""
    funding, to_owner = golem.vitals.funding, golem.ledger.filter(tick__lte=tick, target="owner")
    paid_back = to_owner.aggregate(all=Sum("amount", default=0))["all"]
    return {
        "Funded with": funding,
        "Fed by you": paid_back - balances.get("owner", 0) - funding,
        TRADING: 0,
        **{label: -balances.get(name, 0) for name, label in _LABELS.items()},
        "Paid back to you": -paid_back,
    }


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
