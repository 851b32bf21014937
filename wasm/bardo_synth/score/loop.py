"""The last thirty seconds of events, as gates and CVs that come round for ever."""

from bisect import bisect_left
from typing import NamedTuple

from bardo_synth.dsp.signals import BLOCK, RATE, TRIGGER, Edge, Signal, clamp, staircase
from bardo_synth.score.state import Json

LOOP_SECONDS = 30
LOOP = LOOP_SECONDS * RATE
ON, OFF = -1, 0


class Reading(NamedTuple):
    field: str
    cv: str
    half: float = 0.0  # an open-ended value is squeezed into -1..1, and this much gives 0.5
    full: float = 1.0  # any other is divided by this


class Cue(NamedTuple):
    gate: str
    length: int  # in triggers; or ON or OFF for a gate that is held
    readings: tuple[Reading, ...] = ()


def _cue(gate: str, length: int, field: str, cv: str, half: float = 0, full: float = 1) -> Cue:
    return Cue(gate, length, (Reading(field, cv, half, full),))


CUES = {
    "clock.gamma_tick": _cue("gamma_clock", 1, "arousal", "gamma_intensity"),
    "clock.theta_tick": _cue("theta_clock", 1, "predictions_resolved", "theta_density", 10),
    "clock.delta_tick": _cue("delta_clock", 1, "entries_processed", "delta_weight", 20),
    "clock.frequency_adjusted": _cue("tempo_change", 5, "scale", "tempo_shift", 1),
    "prediction.created": _cue("prediction_open", 1, "confidence", "prediction_confidence"),
    "prediction.resolved": Cue(
        "prediction_gate",
        1,
        (
            Reading("residual", "prediction_residual"),
            Reading("within_interval", "prediction_correct"),
        ),
    ),
    "inference.start": _cue("thinking_gate", ON, "tier", "thinking_tier", full=2),
    "inference.end": _cue("thinking_gate", OFF, "cost_usd", "thinking_cost", 0.02),
    "inference.token": Cue("token_pulse", 1),
    "daimon.emotional_shift": Cue("emotion_shift", 10),
    "daimon.somatic_marker": _cue("somatic_ping", 1, "valence", "somatic_valence"),
    "trading.swap_executed": _cue("trade_event", 15, "pnl_usd", "trade_pnl", 5),
    "trading.position_liquidated": _cue(
        "liquidation_event", 30, "loss_usd", "liquidation_loss", 50
    ),
    "vitality.phase_transition": _cue("phase_transition", 50, "to", "new_phase", full=4),
    "vitality.death_initiated": Cue("death_gate", ON),
    "dream.start": Cue("dream_gate", ON),
    "dream.complete": _cue("dream_gate", OFF, "insights_crystallized", "dream_yield", 2),
    "dream.hypothesis": _cue("dream_thought", 1, "confidence", "dream_confidence"),
    "grimoire.insight": _cue("insight_bell", 1, "confidence", "insight_confidence"),
    "grimoire.warning": _cue("warning_tone", 1, "is_bloodstain", "bloodstain"),
}
EVENT_GATES = tuple(dict.fromkeys(cue.gate for cue in CUES.values()))
HELD_GATES = tuple(cue.gate for cue in CUES.values() if cue.length == ON)
DERIVED_CVS = ("event_rate", "prediction_hit_rate", "time_since_trade", "dream_active")
EVENT_CVS = (*(reading.cv for cue in CUES.values() for reading in cue.readings), *DERIVED_CVS)

Track = list[tuple[int, float]]  # changes of value, by sample of the loop


class EventLoop:
    def __init__(self, events: list[Json], held_gates: list[str]) -> None:
        self.tracks: dict[str, Track] = {name: [] for name in (*EVENT_GATES, *EVENT_CVS)}
        for gate in HELD_GATES:
            self.tracks[gate].append((0, float(gate in held_gates)))
        timed = [(_sample(event), event["event"]) for event in events]
        timed.sort(key=lambda pair: pair[0])
        for sample, event in timed:
            self._add(sample, CUES[event["type"]], event["payload"])
        if len(self.tracks["death_gate"]) > 1:  # it is never taken back, even as the loop returns
            self.tracks["death_gate"] = [(0, 1.0)]
        for track in self.tracks.values():
            track.sort(key=lambda change: change[0])
        self._derive([sample for sample, _ in timed])

    def _add(self, sample: int, cue: Cue, payload: Json) -> None:
        self.tracks[cue.gate].append((sample, float(cue.length != OFF)))
        if cue.length > 0:
            self.tracks[cue.gate].append(((sample + cue.length * TRIGGER) % LOOP, 0.0))
        for field, cv, half, full in cue.readings:
            if field in payload:
                value = float(payload[field])
                value = value / (abs(value) + half) if half else clamp(value / full, -1.0, 1.0)
                self.tracks[cv].append((sample, value))

    def _derive(self, samples: list[int]) -> None:
        tracks = self.tracks
        tracks["dream_active"] = tracks["dream_gate"]
        if outcomes := [value for _, value in tracks["prediction_correct"]]:
            tracks["prediction_hit_rate"] = [(0, outcomes.count(1.0) / len(outcomes))]
        trades = [sample for sample, level in tracks["trade_event"] if level]
        twice = [sample - LOOP for sample in samples] + samples
        for now in range(0, LOOP, RATE):
            recent = bisect_left(twice, now) - bisect_left(twice, now - 10 * RATE)
            tracks["event_rate"].append((now, recent / (recent + 50.0)))
            since = (now - trades[bisect_left(trades, now + 1) - 1]) % LOOP if trades else None
            tracks["time_since_trade"].append((now, 1.0 if since is None else since / RATE / 300.0))

    def _window(self, name: str, start: int) -> tuple[float, Track]:
        """The value just before a block, and the changes within it."""
        track = self.tracks[name]
        if not track:
            return 0.0, []
        first, last = bisect_left(track, (start,)), bisect_left(track, (start + BLOCK,))
        return track[first - 1][1], [(at - start, value) for at, value in track[first:last]]

    def cv(self, name: str, start: int) -> Signal:
        return staircase(*self._window(name, start))

    def gate(self, name: str, start: int, high: bool) -> list[Edge]:
        """`high` is where the gate was left, which may have been by another loop."""
        before, changes = self._window(name, start)
        if name not in HELD_GATES:
            edges = [(at, bool(level)) for at, level in changes]
            return [(0, False), *edges] if high and not before else edges
        edges = []
        for at, level in ({0: before} | dict(changes)).items():
            if bool(level) != high:
                high = not high
                edges.append((at, high))
        return edges


def _sample(event: Json) -> int:
    sample: int = round(event["relative_time_seconds"] * RATE) % LOOP
    return sample
