"""Checks the Bazaar's rows against the index, and what they come to against the contract."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db import models
from django.db.models import Count
from web3 import Web3

from apps.chain import bazaar_terms, contracts
from apps.chain.amounts import exact_eth
from apps.chain.audit import compare
from apps.chain.indexing import log_index
from apps.chain.models import BAZAAR, SERIES, ZERO_ADDRESS, Chain, Deployment, Log, Transaction
from apps.chain.rpc import access
from apps.common.consistent_reads import one_moment
from apps.nfts.models import BazaarAccount, MarketEvent, Payment, Standing
from apps.nfts.sales.index_rows import IndexRows, derive
from apps.nfts.sales.sale_index import LATEST_START

Kind = MarketEvent.Kind
Facts = dict[str, dict[str, Any]]


def problems() -> Iterator[str]:
    yield from row_problems()
    if Deployment.objects.filter(name=BAZAAR, transaction__state=Transaction.State.MINED).exists():
        yield from _contract_problems()


def row_problems() -> Iterator[str]:
    with one_moment():
        true = derive(Log.objects.all())
        parts: list[tuple[str, str, type[models.Model], Iterable[models.Model]]] = [
            ("the standing of token", "token_id", Standing, true.standings),
            ("market event", "key", MarketEvent, true.events),
            ("payment", "key", Payment, true.payments),
            ("the Bazaar account of", "address", BazaarAccount, true.accounts.values()),
        ]
        doubled = [
            f"{noun} {name} is doubled in the index"
            for noun, key, model, _ in parts
            for name, times in model._default_manager.values_list(key).annotate(n=Count("*"))
            if times > 1
        ]
        facts = [
            (noun, _facts(model._default_manager.all(), key), _facts(rows, key))
            for noun, key, model, rows in parts
        ]
    yield from doubled
    for noun, ours, reckoned in facts:
        yield from compare(noun, ours, reckoned)


def listing_problems(standings: Iterable[Standing], block: int) -> Iterator[str]:
    """Asks the contracts themselves, so it would catch an index that mistook their rules."""
    series, bazaar = contracts.deployed(SERIES), contracts.deployed(BAZAAR)

    def ask(function: str, token: Standing, *rest: str) -> Any:
        question = bazaar.functions[function](series.address, token.pk, *rest)
        return question.call(block_identifier=block)

    for token in standings:
        offerer, offer, *_ = ask("tokenCurrentOffers", token, ZERO_ADDRESS)
        pricer, _, price = ask("tokenSalePrices", token, ZERO_ADDRESS)
        seller, _, start, duration, _, reserve, _ = ask("tokenAuctions", token)
        bidder, _, bid, _ = ask("auctionBids", token)
        at_auction = seller != ZERO_ADDRESS and (start or seller == token.holder)
        true = {
            "offerer": offerer if offer else "",
            "offer_wei": offer or None,
            "price_wei": price if price and pricer == token.holder else None,
            "seller": seller if start else token.holder,
            "reserve_wei": reserve if at_auction else None,
            "duration": duration if at_auction else None,
            "starts_at": min(start, LATEST_START) or None,
            "bidder": bidder if bid else "",
            "bid_wei": bid or None,
        }
        ours = {name: getattr(token, name) for name in true}
        yield from compare("the standing of token", {str(token.pk): ours}, {str(token.pk): true})


def _contract_problems() -> list[str]:
    with access.ready() as w3:
        # Read afresh to the head, as a node may keep no state of the block that we have reached.
        head = w3.eth.block_number
        logs = log_index.read(w3, Chain.current().first_block, head)
        if not w3.eth.get_code(contracts.deployed(BAZAAR).address):
            return []  # the chain's own audit says so
        books = derive(logs)
        traded = {log.token_id for log in logs if log.contract.name == BAZAAR}
        return [
            *listing_problems((each for each in books.standings if each.pk in traded), head),
            *_money_problems(w3, books, head),
        ]


def _money_problems(w3: Web3, books: IndexRows, block: int) -> Iterator[str]:
    bazaar = contracts.deployed(BAZAAR)
    owed = 0
    for address, account in books.accounts.items():
        true = bazaar.get_function_by_signature("payments(address)")(address)
        if (true_wei := true.call(block_identifier=block)) != account.owed_wei:
            yield f"the Bazaar owes {address} {true_wei} wei, and the index has {account.owed_wei}"
        owed += account.owed_wei
    stakes = (wei for token in books.standings for wei in (token.bid_wei, token.offer_wei) if wei)
    staked = sum(map(bazaar_terms.with_fee, stakes))
    paying = (
        event for event in books.events if event.kind in (Kind.OFFERED, Kind.BID, Kind.BOUGHT)
    )
    taken = sum(bazaar_terms.with_fee(event.amount_wei or 0) for event in paying)
    left = taken - sum(payment.amount_wei for payment in books.payments)
    if left != staked:
        yield f"the Bazaar's history leaves {left} wei, and its bids and offers come to {staked}"
    # It may hold more: ether can be forced on any contract.
    if (held := w3.eth.get_balance(bazaar.address, block)) < staked + owed:
        yield f"the Bazaar holds {exact_eth(held)}, and owes {exact_eth(staked + owed)}"


def _facts(rows: Iterable[models.Model], key: str) -> Facts:
    return {
        str(getattr(row, key)): {
            field.attname: getattr(row, field.attname)
            for field in row._meta.concrete_fields
            if field.name != "id"
        }
        for row in rows
    }
