"""Modules that make, thin and loosen triggers."""

from typing import ClassVar

from bardo_synth.dsp.chance import Dice, derive
from bardo_synth.dsp.exact import LN2, log2
from bardo_synth.dsp.signals import BLOCK, RATE, Edge, Schedule, clamp, rises, value_at
from bardo_synth.modules.base import GATE, Control, Module, Outputs, choice, jack


class ProbabilityGate(Module):
    """Passes a share of its triggers. With a length, they form a phrase that comes round again."""

    INPUTS: ClassVar = {"in": GATE}
    CONTROLS: ClassVar = {
        "probability": Control(0.5, slider="density", octaves=1.0),
        "seed": Control(0.0, 0.0, 4_294_967_295.0),
        "length": Control(0.0, 0.0, 64.0, "steps", whole=True),
    }
    OUTPUTS: ClassVar = {"out": GATE}
    FREE_LENGTH = 16

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.steps = 0
        self.open = False
        self.dealt: tuple[int, int, float] | None = None
        self.ranks: list[int] = []

    def process(self) -> Outputs:
        passed: list[Edge] = []
        for sample, rising in self.ports["in"]:
            if rising and self._passes(value_at(self.ports["probability"], sample)):
                passed.append((sample, True))
                self.open = True
            elif not rising and self.open:
                passed.append((sample, False))
                self.open = False
        return (passed,)

    def _passes(self, probability: float) -> bool:
        """Steps are dealt like cards, not thrown like dice, so no run of bad luck is a silence."""
        length = round(self.knob("length"))
        size = length or self.FREE_LENGTH
        lap, step = divmod(self.steps, size)
        self.steps += 1
        deal = length, lap // 4 if length else lap, self.knob("seed")
        if deal != self.dealt:
            self.dealt, self.ranks = deal, self._deal(size, deal[1], phrased=length > 0)
        return self.ranks[step] + self.dice.roll() < probability * size

    def _deal(self, size: int, deal: int, *, phrased: bool) -> list[int]:
        seed = derive(self.seed, str(round(self.knob("seed") * 1000.0)))
        own, fresh = Dice(seed), Dice(derive(seed, str(deal)))
        # A phrase keeps its shape as it varies, and leans early, so that it ends in a breath.
        scores = [
            own.roll() + 0.35 * fresh.roll() + 0.9 * step * step / (size * size)
            if phrased
            else fresh.roll()
            for step in range(size)
        ]
        order = sorted(range(size), key=scores.__getitem__)
        return [order.index(step) for step in range(size)]


class BeadsGateGen(Module):
    """Pulses of its own: regular, in bursts or at random."""

    CONTROLS: ClassVar = {
        "density": jack(0.5, slider="density", octaves=0.5),
        "seed": Control(0.5),
        "bias": Control(0.0, -1.0, 1.0),
        "jitter": Control(0.2),
    }
    OUTPUTS: ClassVar = {"gate": GATE, "trigger": GATE}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.gate, self.trigger = Schedule(), Schedule()
        self.wait = 0.3  # in mean intervals
        self.count = 0

    def process(self) -> Outputs:
        density = self.knob("density")
        a_block = density * (1.5 + 3.0 * density) * BLOCK / RATE
        while self.wait < a_block:
            sample, interval = int(self.wait / a_block * BLOCK), self._interval()
            duty = 0.5 + 0.45 * self.knob("bias")
            self.trigger.pulse(sample)
            self.gate.pulse(sample, 1 + int(min(duty * interval / a_block * BLOCK, 8.0 * RATE)))
            self.wait += interval
        self.wait -= a_block
        return self.gate.due(), self.trigger.due()

    def _interval(self) -> float:
        self.count += 1
        burst = 2.5 if self.count % 4 == 0 else 0.5
        poisson = -LN2 * log2(1.0 - self.dice.roll())
        blend = 2.0 * self.knob("seed")
        low, high, share = (1.0, burst, blend) if blend < 1.0 else (burst, poisson, blend - 1.0)
        jitter = 1.0 + 0.5 * self.knob("jitter") * self.dice.swing()
        return max(0.1, (low + (high - low) * share) * jitter)


class ClockJitter(Module):
    """Loosens timing. It can only delay, so early means less late."""

    INPUTS: ClassVar = {"in": GATE}
    CONTROLS: ClassVar = {
        "amount": Control(0.15),
        "bias": Control(0.0, -1.0, 1.0),
        "mode": choice(("uniform", "Gaussian", "correlated")),
    }
    OUTPUTS: ClassVar = {"out": GATE}
    LONGEST = RATE // 2

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.out = Schedule()
        self.error = 0.0
        self.delay = 0

    def process(self) -> Outputs:
        for sample, rising in self.ports["in"]:
            if rising:
                lateness = clamp(0.5 + 0.5 * (self._error() + self.knob("bias")))
                self.delay = int(lateness * self.knob("amount") * self.LONGEST)
            self.out.waiting.append((sample + self.delay, rising))
        return (self.out.due(),)

    def _error(self) -> float:
        swing, mode = self.dice.swing, round(self.knob("mode"))
        if mode == 0:
            self.error = swing()
        elif mode == 1:
            self.error = (swing() + swing() + swing()) / 3.0
        else:
            self.error = 0.8 * self.error + 0.4 * swing()
        return self.error


class ClockDivider(Module):
    """Every second, third and so on of its triggers."""

    INPUTS: ClassVar = {"in": GATE}
    OUTPUTS: ClassVar = {f"div{divisor}": GATE for divisor in range(2, 17)}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.count = 0
        self.outs = [Schedule() for _ in self.OUTPUTS]

    def process(self) -> Outputs:
        for sample in rises(self.ports["in"]):
            for divisor, out in enumerate(self.outs, 2):
                if self.count % divisor == 0:
                    out.pulse(sample)
            self.count += 1
        return tuple(out.due() for out in self.outs)
