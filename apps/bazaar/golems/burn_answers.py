"""An owner may not approve a burn without having seen the offer that it would destroy."""

from apps.chain.amounts import in_eth
from apps.common.errors import Refusal
from apps.golems import decisions, stored_records
from apps.golems.mind.protocol.records import Decision
from apps.golems.models import Golem
from apps.nfts.models import Token


def answer(golem: Golem, number: int, *, approve: bool, seen_wei: str = "") -> None:
    """Answer any of a Golem's questions. `seen_wei` is the offer that its owner was shown."""
    if approve:
        _check_offer_was_seen(golem, number, seen_wei)
    decisions.answer(golem, number, approve=approve)


def _check_offer_was_seen(golem: Golem, number: int, seen_wei: str) -> None:
    decision = stored_records.one(golem.pk, Decision, number)
    token = Token.objects.minted().filter(pk=decision.token_id or 0).first() if decision else None
    if (offer_wei := offer_on(token)) and str(offer_wei) != seen_wei:
        raise Refusal(f"An offer of {in_eth(offer_wei)} has come since you looked. Answer again.")


def offer_on(token: Token | None) -> int:
    standing = getattr(token, "standing", None)
    return (standing.offer_wei or 0) if standing and not standing.offer_declined else 0
