"""All that a dream's picture is drawn from. A token carries it, so anyone can draw it again."""

from typing import Literal, get_args

from pydantic import Field

from apps.golems.mind.protocol.terms import Claim, Effect, Emotion, Pad, Phase, Shape

MOST_EDGES = 16

# In the scene of a dream that is not shared, cues and effects are only numbered.
UnnamedEffect = Literal[
    "effect-1", "effect-2", "effect-3", "effect-4", "effect-5", "effect-6", "effect-7", "effect-8"
]


class SceneEdge(Shape):
    """A causal edge, as it stood at the dream."""

    cues: tuple[str, ...] = Field(min_length=1, max_length=4)
    effect: Effect | UnnamedEffect
    confidence: float = Field(ge=0, le=1)
    pad: Pad  # when it was discovered
    new: bool = False  # this dream drew it
    refuted: bool = False
    inherited: bool = False

    @property
    def claim(self) -> Claim | None:
        """None if it is unnamed."""
        named = (effect for effect in get_args(Effect) if effect == self.effect)
        return next((Claim(self.cues, effect) for effect in named), None)


class Scene(Shape):
    hand: int = Field(ge=0, lt=2**32)  # the Golem's public seed, as in its Moment
    dream_id: int = Field(ge=1)
    emotion: Emotion
    phase: Phase
    pad: Pad
    vitality: float = Field(ge=0, le=1)
    clocks: tuple[float, float, float]  # economic, epistemic, stochastic
    prices: tuple[float, ...] = Field(min_length=1, max_length=48)  # hour by hour, up to the dream
    edges: tuple[SceneEdge, ...] = Field(max_length=MOST_EDGES)
