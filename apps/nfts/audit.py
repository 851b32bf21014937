"""Checks tokens against their intents, the content store and the chain."""

from collections.abc import Iterator
from functools import cache

from django.db.models import Count, Max, Min, Q

from apps.chain import contracts, setup
from apps.chain.models import SERIES, Holding, Log, Takeover, Transaction
from apps.chain.rpc import access
from apps.common.consistent_reads import one_moment
from apps.golems.models import Intent
from apps.nfts import ratings, store
from apps.nfts.models import MarketEvent, Revision, Token
from apps.nfts.sales import audit as sales_audit

State = Token.State


def problems() -> Iterator[str]:
    yield from _intent_problems()
    yield from _holding_problems()
    yield from _store_problems()
    yield from _revision_problems()
    yield from sales_audit.problems()


def chain_problems(token: Token) -> list[str]:
    """Asks the contract itself, and not our index of it."""
    with setup.reachable_chain(), access.ready() as w3:
        contract = contracts.deployed(SERIES)
        if not w3.eth.get_code(contract.address):
            return [f"the chain has no {SERIES} contract at {contract.address}"]
        series = contract.functions
        uri, creator = series.mintedURI(token.pk).call(), series.tokenCreator(token.pk).call()
    if not uri:
        return [f"the chain has no {token}"]
    found = []
    if uri != token.token_uri:
        found.append(f"the chain has {token} at {uri}, and the portal at {token.token_uri}")
    if creator != token.golem.wallet.address:
        found.append(f"the chain credits {token} to {creator}, which is not its Golem")
    return found


def _intent_problems() -> Iterator[str]:
    # Each is one statement, so that a mint landing meanwhile cannot look like damage.
    mints = Intent.objects.filter(kind="mint")
    for intent in mints.filter(status=Intent.Status.DONE).exclude(token__state=State.MINTED):
        yield f"{intent} is marked done, and has no minted token"
    ended = Q(token__state__in=[State.MINTED, State.FAILED])
    for intent in mints.filter(ended, status=Intent.Status.PENDING):
        yield f"{intent} is still pending, though its mint has ended"
    unsigned = Q(transaction=None) | Q(transaction__state__in=Transaction.FAILED)
    for token in Token.objects.minted().filter(unsigned):
        yield f"{token} is marked minted, and no transaction of ours minted it"
    moments = Token.objects.exclude(state=State.FAILED).values("golem", "tick", "occasion", "title")
    for each in moments.annotate(n=Count("*"), first=Min("pk"), last=Max("pk")).filter(n__gt=1):
        yield f"a mint is doubled: tokens {each['first']} and {each['last']} are of one moment"


def _holding_problems() -> Iterator[str]:
    with one_moment():
        holdings = Holding.objects.in_bulk()
        tokens = list(
            Token.objects.select_related("golem__wallet", "transaction").defer("golem__rack")
        )
    for token in tokens:
        holding = holdings.pop(token.pk, None)
        if holding is None:
            if token.transaction and token.transaction.state == Transaction.State.MINED:
                yield f"{token} was mined, and is not on the chain"
        elif token.state in (State.CAPTURED, State.RENDERED, State.FAILED):
            yield f"{token} is on the chain, and is marked {token.state}"
        elif holding.minted_uri != token.token_uri:
            yield f"{token} was minted as {holding.minted_uri}, and is stored as {token.token_uri}"
        elif holding.creator != token.golem.wallet.address:
            yield f"{token} is credited to {holding.creator}, which is not its Golem"
    by_another_copy = Log.objects.filter(Takeover.covers("block_number"), name="Minted")
    for token_id in holdings.keys() - set(by_another_copy.values_list("token_id", flat=True)):
        yield f"token {token_id} is on the chain, and the portal has no record of it"


def _revision_problems() -> Iterator[str]:
    # Read first: a revision's row is older than its log.
    on_chain = list(
        MarketEvent.objects.filter(
            ~Takeover.covers("log__block_number"), kind=MarketEvent.Kind.REVISED
        )
    )
    ours = set()
    for revision in Revision.objects.exclude(metadata_cid="").select_related("token"):
        token = revision.token
        ours.add((token.pk, revision.token_uri))
        try:
            expected = ratings.rated(store.read_file(token.metadata_cid), revision.rating)
            if store.read_file(revision.metadata_cid) != expected:
                yield f"{token}'s revision {revision.metadata_cid} changes more than its rating"
        except store.Damage as damage:
            yield f"{token}'s revision is damaged: {damage}"
    for event in on_chain:
        if (event.token_id, event.text) not in ours:
            yield f"token {event.token_id} was revised to {event.text}, and not by the portal"


def _store_problems() -> Iterator[str]:
    # Every token holds the engine, which is read once.
    @cache
    def faults(cid: str) -> list[tuple[str, str]]:
        try:
            if not store.is_folder(cid):
                store.read_file(cid)
                return []
            entries = store.entries_of(cid)
        except store.Damage as damage:
            return [("", str(damage))]
        return [
            (f"/{name}{path}", fault)
            for name, link in entries.items()
            for path, fault in faults(link.cid)
        ]

    for token in Token.objects.exclude(metadata_cid="").exclude(state=State.FAILED):
        parts = {
            "metadata": token.metadata_cid,
            "player": token.folder_cid,
            "thumbnail": token.thumbnail_cid,
        }
        for part, cid in parts.items():
            for path, fault in faults(cid):
                yield f"{token}'s {part}{path} is damaged: {fault}"
