"""Checks what Golems meant to do in the Bazaar, and were told of it, against what happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from apps.bazaar.golems.burning import check_approval
from apps.bazaar.models import NewsCursor
from apps.chain.models import Dispatch, Takeover
from apps.chain.rpc import endpoint
from apps.common.consistent_reads import one_moment
from apps.common.errors import Refusal
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem, InboxLetter, Intent
from apps.nfts.sales import MarketEvent, Payment

Kind = MarketEvent.Kind

# By a bid's route, or else by the intent's kind.
DEEDS = {"bid": Kind.BID, "offer": Kind.OFFERED, "buy": Kind.BOUGHT, "burn": Kind.BURNED}
_BY_ANOTHER_COPY = Takeover.covers("log__block_number")


class _Deed(NamedTuple):
    golem_id: int
    kind: str
    token_id: int
    wei: int | None

    def __str__(self) -> str:
        act = "burn of" if self.kind == Kind.BURNED else f"bid of {self.wei} wei for"
        return f"Golem {self.golem_id}: its {act} token {self.token_id}"


def problems() -> Iterator[str]:
    with one_moment():
        golems = dict(Golem.objects.values_list("wallet__address", "pk"))
        found = [*_deed_problems(golems), *_approval_problems(golems), *_income_problems()]
    yield from found


def _deed_problems(golems: dict[str, int]) -> Iterator[str]:
    """Each bid and burn is on the chain once. One in flight may be there, or not yet."""
    # A reorg sends a dispatch again, though its intent stays closed.
    in_flight = set(
        Dispatch.objects.filter(state=Dispatch.State.PENDING).values_list("key", flat=True)
    )
    least: Counter[_Deed] = Counter()
    most: Counter[_Deed] = Counter()
    for intent in Intent.objects.filter(kind__in=["bid", "burn"]):
        act = intent.payload
        kind = DEEDS[act.get("route", intent.kind)]
        deed = _Deed(intent.golem_id, kind, act["token_id"], act.get("wei"))
        is_open = (
            intent.status == Intent.Status.PENDING
            or f"golem:{intent.golem_id}:{intent.key}" in in_flight
        )
        least[deed] += intent.status == Intent.Status.DONE and not is_open
        most[deed] += intent.status == Intent.Status.DONE or is_open
    events = MarketEvent.objects.filter(kind__in=DEEDS.values())
    happened = _count(events, golems)
    most += _count(events.filter(_BY_ANOTHER_COPY), golems)
    for deed in {**least, **most, **happened}:
        if happened[deed] < least[deed]:
            yield f"{deed} is lost: {least[deed]} marked done, and {happened[deed]} on the chain"
        elif happened[deed] > most[deed]:
            yield f"{deed} is doubled: {most[deed]} asked for, and {happened[deed]} on the chain"


def _count(events: QuerySet[MarketEvent], golems: dict[str, int]) -> Counter[_Deed]:
    rows = events.values_list("actor", "kind", "token_id", "amount_wei")
    return Counter(
        _Deed(golems[actor], kind, token_id, wei)
        for actor, kind, token_id, wei in rows
        if actor in golems
    )


def _approval_problems(golems: dict[str, int]) -> Iterator[str]:
    """Every burn from a Golem's wallet must trace to its owner's approval, while that is kept."""
    for burn in MarketEvent.objects.filter(~_BY_ANOTHER_COPY, kind=Kind.BURNED):
        golem = Golem.objects.filter(pk=golems.get(burn.actor, 0), mind__isnull=False).first()
        if golem is None:
            continue
        asked = golem.intents.filter(kind="burn", payload__token_id=burn.token_id).order_by("pk")
        last = asked.last()
        try:
            check_approval(golem, burn.token_id, last.payload["decision_id"] if last else 0)
        except Refusal as refusal:
            yield f"Golem {golem.pk} burned token {burn.token_id}. {refusal}"


def _income_problems() -> Iterator[str]:
    """Each payment to a living Golem's wallet is told to it once, and nothing else is."""
    carried = NewsCursor.objects.values_list("payment_id", flat=True).first() or 0
    if carried and not Payment.objects.filter(pk=carried).exists():
        return  # a reorg, which the next news will tell of
    told: dict[int, Counter[str]] = defaultdict(Counter)
    for golem_id, data in InboxLetter.objects.filter(kind="income").values_list("golem_id", "data"):
        told[golem_id][data["reference"]] += -1 if data["undone"] else 1
    # An on-chain purse books its own income, and has its own audit.
    minded = Golem.objects.filter(mind__isnull=False, wallet__is_purse=False)
    for golem_id, address, died_at in minded.values_list("pk", "wallet__address", "died_at"):
        paid = Payment.objects.filter(receiver=address).exclude(reason=Payment.Reason.FEE)
        for problem in _income_problems_of(list(paid), told[golem_id], carried, died_at):
            yield f"Golem {golem_id}: {problem}"


def _income_problems_of(
    payments: list[Payment], told: Counter[str], carried: int, died_at: int | None
) -> Iterator[str]:
    for payment in payments:
        times = told.pop(payment.key, 0)
        # What came in its last hours may have gone to its estate instead.
        lived_to_hear = died_at is None or payment.at < died_at - DAY
        if times < 1 and payment.pk <= carried and lived_to_hear:
            yield f"the payment {payment.key} is lost: it was never told of it"
        # On any other chain a reorg may tell it again, and the mind counts it once.
        elif times > 1 and endpoint.is_dev() and not _was_mined_again(payment):
            yield f"the payment {payment.key} is doubled: it was told of it {times} times"
    for reference, times in told.items():
        # The dead are not told when a reorg takes a payment back.
        if times > 0 and (died_at is None or endpoint.is_dev()):
            yield f"it was told of the payment {reference}, which the chain does not have"


def _was_mined_again(payment: Payment) -> bool:
    """anvil's cheats can look like a reorg. That leaves a sweep named after a row that is gone."""
    sweeps = Dispatch.objects.filter(wallet__address=payment.receiver, key__startswith="income:")
    swept = [int(key.removeprefix("income:")) for key in sweeps.values_list("key", flat=True)]
    return Payment.objects.filter(pk__in=swept).count() < len(swept)
