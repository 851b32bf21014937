"""One instant of a life, as the sound engine takes it."""

import warnings

from apps.golems.mind.protocol.terms import Shape


class CorticalState(Shape):
    pleasure: float
    arousal: float
    dominance: float
    primary_emotion: int
    aggregate_accuracy: float
    accuracy_trend: int
    category_accuracies: tuple[float, ...]
    surprise_rate: float
    universe_size: int
    active_count: int
    pending_predictions: int
    creative_mode: bool
    fragments_captured: int
    regime: int
    gas_gwei: float
    economic_vitality: float
    epistemic_vitality: float
    stochastic_vitality: float
    behavioral_phase: int
    compounding_momentum: float


class SongEvent(Shape):
    type: str
    payload: dict[str, bool | int | float]


class TimedEvent(Shape):
    relative_time_seconds: float
    event: SongEvent


with warnings.catch_warnings():
    # The sequencer's register hides `ABCMeta.register`, which no model needs.
    warnings.filterwarnings("ignore", 'Field name "register"')

    class Moment(Shape):
        captured_at_tick: int
        generation: int
        seed: int
        register: int = 0
        vitality: float
        age_seconds: int
        cortical_state: CorticalState
        recent_events: tuple[TimedEvent, ...]
        held_gates: tuple[str, ...]
