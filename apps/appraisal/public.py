"""What anyone may know of a Golem's dealings with its own work."""

from apps.golems import archive
from apps.golems.mind.records import Decision, PlacedBid, Rating
from apps.nfts.models import Token


def ratings_of(token: Token) -> list[Rating]:
    """Newest first, each with its rationale."""
    return archive.newest(token.golem_id, Rating, token_id=token.pk)


def self_bids_of(token: Token) -> list[PlacedBid]:
    """Newest first: those that reached the chain."""
    placed = archive.newest(token.golem_id, PlacedBid, token_id=token.pk, own_work=True)
    return [bid for bid in placed if bid.status not in ("sent", "failed")]


def burn_reason_of(token: Token) -> str:
    """Why its maker asked to burn it, if its owner agreed. Show it only once it is burned."""
    approved = archive.newest(
        token.golem_id, Decision, 1, action="burn", token_id=token.pk, status="approved"
    )
    return approved[0].reason if approved else ""
