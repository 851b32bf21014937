"""Plays a snapshot: every block, the CVs and gates that one rack has patched."""

from typing import Any

from bardo_synth.dsp.exact import powers
from bardo_synth.dsp.signals import (
    BLOCK,
    BLOCK_SECONDS,
    RATE,
    STEPS,
    Gate,
    Schedule,
    Signal,
    clamp,
)
from bardo_synth.score.arcs import ARCS, DEATH_ARCS, arc_at
from bardo_synth.score.arrangement import Arrangement
from bardo_synth.score.loop import EVENT_CVS, EVENT_GATES, LOOP, EventLoop
from bardo_synth.score.mapping import Target
from bardo_synth.score.state import BLANK_STATE, Json

NEWBORN_SECONDS = 480
CLOCKS = {"beat": "clock_bpm", "pulse": "pulse_bpm"}
GATE_NAMES = (*CLOCKS, "always", *EVENT_GATES)
_BLANK: Json = {"rack": {"cv_map": []}, "vitality": 0, "seed": 0, "recent_events": []}
STATE_CVS = tuple(Arrangement(_BLANK | {"cortical_state": BLANK_STATE}).targets())
CV_NAMES = (*STATE_CVS, *EVENT_CVS, *ARCS, *DEATH_ARCS)
# However fast the world runs, these change no more often than the ear can take in, in seconds.
DWELL = {"key": 20.0, "scale": 4.0, "lift": 4.0, "voice": 2.0, "second_voice": 2.0}


class Smoother:
    """A value that approaches its target a little in each control step."""

    def __init__(self, value: float) -> None:
        self.value = self.target = value
        self.alpha = 1.0

    def aim(self, target: float, alpha: float) -> None:
        self.target, self.alpha = target if alpha else self.value, alpha

    def advance(self) -> Signal:
        gap = self.value - self.target
        if not gap:
            return self.value
        if self.alpha == 1.0 or abs(gap) < 1e-4 * (0.01 + abs(self.target)):
            self.value = self.target
            return self.value
        path = powers(1.0 - self.alpha, STEPS) * gap + self.target
        self.value = float(path[-1])
        return path


class Clock:
    def __init__(self) -> None:
        self.wait = 0.4  # in beats
        self.edges = Schedule()

    def advance(self, bpm: float) -> Gate:
        a_block = clamp(bpm, 0.0, 600.0) * BLOCK_SECONDS / 60.0
        if self.wait < a_block:
            self.edges.pulse(int(self.wait / a_block * BLOCK))
            self.wait += 1.0
        self.wait -= a_block
        return self.edges.due()


class Conductor:
    def __init__(self, snapshot: Json) -> None:
        self.smoothers: dict[str, Smoother] = {}
        self.held_back: dict[str, Target] = {}
        self.changed_at: dict[str, int] = {}
        self.clocks = {name: Clock() for name in CLOCKS}
        self.high: set[str] = set()
        self.blocks = self.playhead = 0
        self.age = 0.0
        self.dead_for: float | None = None
        self.tick = snapshot["captured_at_tick"]
        self.follow(snapshot)

    def follow(self, snapshot: Json) -> None:
        self.loop = EventLoop(snapshot["recent_events"], snapshot["held_gates"])
        # Each tick moves every event a second earlier. The playhead keeps its place among them.
        self.playhead = (self.playhead - (snapshot["captured_at_tick"] - self.tick) * RATE) % LOOP
        self.tick = snapshot["captured_at_tick"]
        if snapshot["age_seconds"] < NEWBORN_SECONDS:
            self.age = max(self.age, snapshot["age_seconds"])
        self.dead_for = (self.dead_for or 0.0) if snapshot["occasion"] == "death" else None
        targets = Arrangement(snapshot).targets()
        self.stirring = True
        self.held_back = {name: targets[name] for name in DWELL}
        self.smoothers = {
            name: self.smoothers.get(name) or Smoother(target.value)
            for name, target in targets.items()
        }
        for name, target in targets.items():
            if name not in DWELL:
                self.smoothers[name].aim(*target)

    def feed(self, sources: list[str]) -> None:
        """Take note of which of these cable ends are ours to fill."""
        unique = dict.fromkeys(sources)
        self.cvs = [(source, source[3:]) for source in unique if source.startswith("cv/")]
        self.timed = [(source, name) for source, name in self.cvs if name not in self.smoothers]
        self.gates = [(source, source[5:]) for source in unique if source.startswith("gate/")]
        self.stirring = True

    def advance(self, values: dict[str, Any]) -> bool:
        """Write the next block into `values`. Returns whether any CV of the state has changed."""
        if self.held_back:
            self._release()
        stirred = self.stirring
        if stirred:
            now = {name: smoother.advance() for name, smoother in self.smoothers.items()}
            self.stirring = not all(isinstance(signal, float) for signal in now.values())
            # A cable that is fading out may still name a row that has left the map.
            values.update((source, now.get(name, 0.0)) for source, name in self.cvs)
        for source, name in self.timed:
            values[source] = self._timed(name)
        for source, name in self.gates:
            values[source] = self._gate(name)
        self.blocks += 1
        self.playhead = (self.playhead + BLOCK) % LOOP
        self.age += BLOCK_SECONDS
        if self.dead_for is not None:
            self.dead_for += BLOCK_SECONDS
        return stirred

    def _release(self) -> None:
        for name, target in list(self.held_back.items()):
            smoother = self.smoothers[name]
            if smoother.target != target.value:
                rested = (self.blocks - self.changed_at.get(name, -(1 << 30))) * BLOCK_SECONDS
                if rested < DWELL[name]:
                    continue
                smoother.aim(*target)
                self.changed_at[name], self.stirring = self.blocks, True
            del self.held_back[name]

    def _timed(self, name: str) -> Signal:
        if name in ARCS:
            return arc_at(ARCS[name], self.age)
        if name in DEATH_ARCS:
            return arc_at(DEATH_ARCS[name], self.dead_for or 0.0)
        return self.loop.cv(name, self.playhead)

    def _gate(self, name: str) -> Gate:
        if name in CLOCKS:
            return self.clocks[name].advance(self.smoothers[CLOCKS[name]].value)
        high = name in self.high
        if name == "always":
            edges = [] if high else [(0, True)]
        else:
            edges = self.loop.gate(name, self.playhead, high)
        if edges:
            (self.high.add if edges[-1][1] else self.high.discard)(name)
        return edges
