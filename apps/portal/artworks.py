"""What the public may know of a token beyond its own row: its sale, and its maker's judgement."""

from apps.golems import archive
from apps.golems.mind import cues
from apps.golems.mind.records import Decision, Rating
from apps.golems.mind.scene import Scene, SceneEdge
from apps.golems.mind.terms import Claim
from apps.golems.models import Golem
from apps.nfts.models import Token, TokenQuerySet


def hung() -> TokenQuerySet:
    """Minted tokens with all that a placard shows, newest first."""
    tokens = Token.objects.minted().select_related("golem", "standing").defer("golem__rack")
    return tokens.order_by("-pk")


def exhibited() -> TokenQuerySet:
    """A hidden Golem's tokens are on the chain for good, but the portal does not show them off."""
    return hung().exclude(golem__in=Golem.objects.filter(hidden=True))


def ratings_of(token: Token) -> list[Rating]:
    return archive.newest(token.golem_id, Rating, token_id=token.pk)


def reason_for_burning(token: Token) -> str:
    """Empty if it was not its maker that burned it. The rest of the Decision is the owner's."""
    approved = archive.newest(token.golem_id, Decision, 1, token_id=token.pk, status="approved")
    return approved[0].reason if approved else ""


def links_drawn_in(token: Token) -> list[tuple[str, SceneEdge]]:
    """The causal links in a dream's picture, each with its words."""
    scene = token.intent.payload.get("scene")
    edges = Scene.model_validate(scene).edges if scene else ()
    return [(cues.traced(Claim(edge.cues, edge.effect)), edge) for edge in edges]
