"""Keeps the Bazaar's rows in step with the index, inside the indexer's own transaction."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from django.db.models import Exists, OuterRef, Q

from apps.chain.models import BAZAAR, Deployment, Log
from apps.nfts.models import BazaarAccount, MarketEvent, Payment, Standing
from apps.nfts.sales.sale_index import TokenHistory

# The logs that are about an address, and the argument that names it.
ACCOUNT_LOGS = {"ApprovalForAll": "owner", "Owed": "payee"}

Row = TypeVar("Row", MarketEvent, Payment)


@dataclass
class IndexRows:
    """Unsaved rows."""

    standings: list[Standing] = field(default_factory=list)
    events: list[MarketEvent] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)
    accounts: dict[str, BazaarAccount] = field(default_factory=dict)


def derive(logs: Iterable[Log]) -> IndexRows:
    """The rows of the tokens and addresses whose whole histories these are."""
    bazaar = Deployment.objects.filter(name=BAZAAR).values_list("address", flat=True).first() or ""
    books = IndexRows()
    histories: dict[int, list[Log]] = defaultdict(list)
    for log in logs:
        if log.token_id:
            histories[log.token_id].append(log)
        elif address := _address_in(log):
            account = books.accounts.setdefault(address, BazaarAccount(address=address))
            if log.name == "Owed":
                account.owed_wei = log.arguments["amount"]
            elif log.arguments["operator"] == bazaar:
                account.approved = log.arguments["approved"]
    approving = {address for address, account in books.accounts.items() if account.approved}
    for token_id, history in histories.items():
        reckoning = TokenHistory(token_id, history, bazaar)
        if reckoning.standing.holder:
            reckoning.standing.approved = reckoning.standing.seller in approving
            books.standings.append(reckoning.standing)
        books.events += reckoning.events
        books.payments += reckoning.payments
    return books


def refresh(logs: Sequence[Log]) -> None:
    """Rewrite whatever these logs, just added or just lost, bear on."""
    token_ids = {log.token_id for log in logs if log.token_id}
    addresses = {address for log in logs if (address := _address_in(log))}
    if not (token_ids or addresses):
        return
    concerned = Q(token_id__in=token_ids)
    for name, argument in ACCOUNT_LOGS.items():
        concerned |= Q(token_id=None, name=name, **{f"arguments__{argument}__in": list(addresses)})
    books = derive(Log.objects.filter(concerned))

    BazaarAccount.objects.filter(address__in=addresses).delete()
    BazaarAccount.objects.bulk_create(books.accounts.values())
    Standing.objects.filter(pk__in=token_ids).delete()
    Standing.objects.bulk_create(books.standings)
    approving = BazaarAccount.objects.filter(address=OuterRef("seller"), approved=True)
    touched = Standing.objects.filter(Q(pk__in=token_ids) | Q(seller__in=addresses))
    touched.update(approved=Exists(approving))

    # Rows of lost logs went with them, and the rest keep their ids.
    MarketEvent.objects.bulk_create(_made_from(logs, books.events))
    Payment.objects.bulk_create(_made_from(logs, books.payments))


def _made_from(logs: Sequence[Log], rows: list[Row]) -> list[Row]:
    """In the order of the chain."""
    by_log = {row.log_id: row for row in rows}
    return [by_log[log.pk] for log in logs if log.pk in by_log]


def _address_in(log: Log) -> str | None:
    return log.arguments[ACCOUNT_LOGS[log.name]] if log.name in ACCOUNT_LOGS else None
