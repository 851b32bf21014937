"""What goes into a token's files when its Golem's dreams are not shared."""

from typing import Any

from apps.golems.mind.protocol.cortex import Moment
from apps.golems.mind.protocol.scene import Scene, SceneEdge
from apps.golems.mind.protocol.terms import Pad
from apps.golems.mind.protocol.titles import title_of
from apps.nfts.mint_orders import MintOrder, read_order
from apps.nfts.models import Token

# An exact confidence could be matched with an entry in Lethe or in the knowledge market.
_WEIGHTS = (0.2, 0.5, 0.8)


def published_order(token: Token) -> MintOrder:
    """All that its files are made from."""
    order = read_order(token.intent)
    return order if token.is_disclosed else undisclosed(order)


def undisclosed(order: MintOrder) -> MintOrder:
    """The picture and the feeling, with no rule, result or belief. Safe to repeat."""
    changes: dict[str, Any] = {"moment": _without_trades(order.moment)}
    if scene := order.scene:
        changes |= {
            "title": title_of(scene.dream_id, scene.emotion, order.at),
            "dream_title": "",
            "journal": "",
            "scene": unnamed(scene),
        }
    return order.model_copy(update=changes)


def unnamed(scene: Scene) -> Scene:
    """The same graph, numbered as it is met.

    The picture must be drawn from this too, since a name decides where its star is put.
    """
    causes: dict[tuple[str, ...], str] = {}
    effects: dict[str, str] = {}
    edges = tuple(
        SceneEdge.model_validate(
            edge.model_dump()
            | {
                "cues": [causes.setdefault(edge.cues, f"cause-{len(causes) + 1}")],
                "effect": effects.setdefault(edge.effect, f"effect-{len(effects) + 1}"),
                "confidence": min(_WEIGHTS, key=lambda weight: abs(weight - edge.confidence)),
                "pad": Pad(*(round(axis, 1) for axis in edge.pad)),
            }
        )
        for edge in scene.edges
    )
    return scene.model_copy(update={"edges": edges})


def _without_trades(moment: Moment) -> Moment:
    """Their events say when it bought and sold, and what it made."""
    kept = (each for each in moment.recent_events if not each.event.type.startswith("trading."))
    return moment.model_copy(update={"recent_events": tuple(kept)})
