"""The cortical state's fields, and the signals from 0 to 1 that a CV map may read from them."""

from math import sqrt
from typing import Any, NamedTuple

from bardo_synth.dsp.exact import log2
from bardo_synth.dsp.signals import clamp

Json = dict[str, Any]

EMOTIONS = ("joy", "trust", "fear", "surprise", "sadness", "disgust", "anger", "anticipation")
PHASES = ("thriving", "stable", "conservation", "declining", "terminal")
TERMINAL = PHASES.index("terminal")
CRISIS = 3
CATEGORIES = 16
U32 = 4_294_967_295


class Field(NamedTuple):
    low: float
    high: float
    whole: bool = False


SHARE, SIGNED, TALLY = Field(0, 1), Field(-1, 1), Field(0, U32, whole=True)
FIELDS = {
    "pleasure": SIGNED,
    "arousal": SIGNED,
    "dominance": SIGNED,
    "primary_emotion": Field(0, 7, whole=True),
    "aggregate_accuracy": SHARE,
    "accuracy_trend": Field(-1, 1, whole=True),
    "surprise_rate": SHARE,
    "universe_size": TALLY,
    "active_count": TALLY,
    "pending_predictions": TALLY,
    "fragments_captured": TALLY,
    "regime": Field(0, 3, whole=True),
    "gas_gwei": Field(0, 1_000_000_000),
    "economic_vitality": SHARE,
    "epistemic_vitality": SHARE,
    "stochastic_vitality": SHARE,
    "behavioral_phase": Field(0, 4, whole=True),
    "compounding_momentum": SHARE,
}


def composite_vitality(state: Json) -> float:
    weighted: float = 0.4 * state["economic_vitality"] + 0.3 * state["epistemic_vitality"]
    return clamp(weighted + 0.3 * float(state["stochastic_vitality"]))


def _saturating(count: float, half: float) -> float:
    return count / (count + half)


def sources(state: Json) -> dict[str, float]:
    pleasure, arousal, dominance = state["pleasure"], state["arousal"], state["dominance"]
    intensity = sqrt((pleasure * pleasure + arousal * arousal + dominance * dominance) / 3.0)
    return {
        "Pleasure": (pleasure + 1.0) / 2.0,
        "Arousal": (arousal + 1.0) / 2.0,
        "Dominance": (dominance + 1.0) / 2.0,
        "PrimaryEmotion": state["primary_emotion"] / 7.0,
        "EmotionalIntensity": intensity,
        "AggregateAccuracy": float(state["aggregate_accuracy"]),
        "AccuracyTrend": (state["accuracy_trend"] + 1.0) / 2.0,
        "SurpriseRate": float(state["surprise_rate"]),
        "UniverseSize": _saturating(state["universe_size"], 25.0),
        "ActiveCount": _saturating(state["active_count"], 10.0),
        "PendingPredictions": _saturating(state["pending_predictions"], 30.0),
        "AttentionBreadth": clamp(state["active_count"] / max(state["universe_size"], 1)),
        "CreativeMode": float(state["creative_mode"]),
        "FragmentsCaptured": _saturating(state["fragments_captured"], 8.0),
        "Regime": state["regime"] / 3.0,
        # Gas spans six orders of magnitude between a quiet rollup and a busy main chain.
        "GasGwei": clamp(log2(1.0 + 1000.0 * state["gas_gwei"]) / 20.0),
        "EconomicVitality": float(state["economic_vitality"]),
        "EpistemicVitality": float(state["epistemic_vitality"]),
        "StochasticVitality": float(state["stochastic_vitality"]),
        "CompositeVitality": composite_vitality(state),
        "BehavioralPhase": state["behavioral_phase"] / 4.0,
        "CompoundingMomentum": float(state["compounding_momentum"]),
        **{
            f"CategoryAccuracy({index})": float(accuracy)
            for index, accuracy in enumerate(state["category_accuracies"])
        },
    }


BLANK_STATE: Json = {
    **dict.fromkeys(FIELDS, 0),
    "creative_mode": False,
    "category_accuracies": [0.0] * CATEGORIES,
}
SOURCE_NAMES = tuple(sources(BLANK_STATE))
