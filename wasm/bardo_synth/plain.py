"""A stand-in Golem, for hearing a rack when there is no life to play it."""

from typing import Any

from bardo_synth.checks import one_of
from bardo_synth.dsp.chance import Dice, derive
from bardo_synth.pressing import finish
from bardo_synth.score.loop import LOOP_SECONDS
from bardo_synth.score.state import CATEGORIES, EMOTIONS, PHASES, Json
from bardo_synth.snapshot import check_snapshot

OCTANTS = ("+++", "+-+", "-+-", "++-", "---", "--+", "-++", "+--")  # pleasure, arousal, dominance
# For each phase: vitality, and then its economic, epistemic and stochastic parts.
VITALITIES = (
    (0.85, 0.95, 0.9, 1.0),
    (0.6, 0.78, 0.8, 0.98),
    (0.4, 0.6, 0.7, 0.95),
    (0.22, 0.42, 0.58, 0.9),
    (0.05, 0.15, 0.4, 0.85),
)


def feeling(emotion: str) -> Json:
    """The fields of a cortical state that make it this emotion."""
    index = EMOTIONS.index(one_of(emotion, "emotion", EMOTIONS, "name"))
    pleasure, arousal, dominance = (0.45 if sign == "+" else -0.45 for sign in OCTANTS[index])
    return {
        "pleasure": pleasure,
        "arousal": arousal,
        "dominance": dominance,
        "primary_emotion": index,
    }


def condition(phase: str) -> Json:
    """The fields of a cortical state that put it in this phase."""
    index = PHASES.index(one_of(phase, "phase", PHASES, "name"))
    names = ("economic_vitality", "epistemic_vitality", "stochastic_vitality")
    return {"behavioral_phase": index, **dict(zip(names, VITALITIES[index][1:], strict=True))}


def plain_moment(emotion: str = "trust", phase: str = "thriving", seed: int = 1) -> Json:
    """An ordinary moment of a grown Golem in a calm market."""
    state = {
        **feeling(emotion),
        **condition(phase),
        "aggregate_accuracy": 0.65,
        "accuracy_trend": 0,
        "category_accuracies": [0.65] * CATEGORIES,
        "surprise_rate": 0.1,
        "universe_size": 40,
        "active_count": 10,
        "pending_predictions": 30,
        "creative_mode": False,
        "fragments_captured": 0,
        "regime": 0,
        "gas_gwei": 0.03,
        "compounding_momentum": 0.5,
    }
    return {
        "captured_at_tick": 1000,
        "generation": 0,
        "seed": seed,
        "register": derive(seed, "register"),
        "vitality": VITALITIES[PHASES.index(phase)][0],
        "age_seconds": 86_400,
        "cortical_state": state,
        "recent_events": _plain_events(Dice(derive(seed, "events"))),
        "held_gates": [],
    }


def _plain_events(dice: Dice) -> list[Json]:
    events: list[tuple[float, str, Json]] = [
        (-19.5, "trading.swap_executed", {"pnl_usd": 2.5}),
        (-8.25, "grimoire.insight", {"confidence": 0.7}),
    ]
    for second in range(-LOOP_SECONDS, 0):
        outcome = {"residual": (dice.below(65) - 32) / 32.0, "within_interval": dice.roll() < 0.65}
        events += [
            (float(second), "clock.gamma_tick", {"arousal": 0.0}),
            (float(second), "clock.theta_tick", {"predictions_resolved": 8}),
            (second + 0.25, "prediction.created", {"confidence": 0.6}),
            (second + 0.375 + dice.below(4) / 8.0, "prediction.resolved", outcome),
        ]
    return [
        {"relative_time_seconds": seconds, "event": {"type": kind, "payload": payload}}
        for seconds, kind, payload in sorted(events, key=lambda event: event[0])
    ]


def recast(snapshot: Json, emotion: str | None = None, phase: str | None = None) -> Json:
    """The same snapshot, as it would sound in another emotion or phase."""
    changes = (feeling(emotion) if emotion else {}) | (condition(phase) if phase else {})
    vitality = VITALITIES[PHASES.index(phase)][0] if phase else snapshot["vitality"]
    return snapshot | {"vitality": vitality, "cortical_state": snapshot["cortical_state"] | changes}


def audition(rack: Any, emotion: str = "trust", phase: str = "thriving", seed: int = 1) -> Json:
    """A snapshot of exactly this rack, even in a phase where the requiem would take over."""
    return finish(check_snapshot(plain_moment(emotion, phase, seed) | {"rack": rack}))
