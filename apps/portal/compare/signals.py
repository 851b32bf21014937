"""The signals that make two Golems sound different."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from apps.golems.mind.protocol.terms import EMOTIONS, PHASES, REGIMES
from bardo_synth.score.state import sources

Json = dict[str, Any]


@dataclass(frozen=True)
class Signal:
    name: str
    field: str
    source: str
    show: Callable[[Any], str]
    heard_as: str


def _signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


def _named(*names: str) -> Callable[[int], str]:
    return lambda index: names[index].capitalize()


_share, _count = "{:.0%}".format, "{:,}".format

# fmt: off
SIGNALS = (
    Signal("Emotion", "primary_emotion", "PrimaryEmotion", _named(*EMOTIONS), "Scale and voices"),
    Signal("Phase", "behavioral_phase", "BehavioralPhase", _named(*PHASES), "How much is left"),
    Signal("Dreaming", "creative_mode", "CreativeMode", _named("no", "yes"), "Slower and wetter"),
    Signal("Regime", "regime", "Regime", _named(*REGIMES), "Tempo and grit"),
    Signal("Pleasure", "pleasure", "Pleasure", _signed, "Warmth and register"),
    Signal("Arousal", "arousal", "Arousal", _signed, "Pace and brightness"),
    Signal("Dominance", "dominance", "Dominance", _signed, "Width and level"),
    Signal("Accuracy", "aggregate_accuracy", "AggregateAccuracy", _share, "Consonance"),
    Signal("Accuracy trend", "accuracy_trend", "AccuracyTrend",
           _named("level", "rising", "falling"), "Consonance"),
    Signal("Surprise", "surprise_rate", "SurpriseRate", _share, "Crackle"),
    Signal("Things watched", "universe_size", "UniverseSize", _count, "Number of voices"),
    Signal("In focus", "active_count", "ActiveCount", _count, "Sparks and variation"),
    Signal("Open predictions", "pending_predictions", "PendingPredictions", _count, "Sparks"),
    Signal("Dream fragments", "fragments_captured", "FragmentsCaptured", _count, "Dream murmur"),
    Signal("Gas price", "gas_gwei", "GasGwei", "{:.3g} gwei".format, "Clock speed"),
    Signal("Economic clock", "economic_vitality", "EconomicVitality", _share, "Fullness"),
    Signal("Epistemic clock", "epistemic_vitality", "EpistemicVitality", _share, "Less reverb"),
    Signal("Stochastic clock", "stochastic_vitality", "StochasticVitality", _share, "Less hiss"),
    Signal("Momentum", "compounding_momentum", "CompoundingMomentum", _share, "Key"),
)
# fmt: on


@dataclass(frozen=True)
class Difference:
    signal: Signal
    shown: tuple[str, str]
    places: tuple[float, float]  # from 0 to 1, as a rack reads them

    @property
    def gap(self) -> float:
        apart = abs(self.places[0] - self.places[1])
        # Emotions have no order: any two are wholly different.
        return float(apart > 0) if self.signal.field == "primary_emotion" else apart


def differences(left: Json, right: Json) -> list[Difference]:
    """Every signal on both sides, the most different first."""
    lefts, rights = sources(left), sources(right)
    compared = (
        Difference(
            signal,
            (signal.show(left[signal.field]), signal.show(right[signal.field])),
            (lefts[signal.source], rights[signal.source]),
        )
        for signal in SIGNALS
    )
    return sorted(compared, key=lambda difference: -difference.gap)
