from typing import Any, ClassVar, NamedTuple

from bardo_synth.dsp.chance import Dice
from bardo_synth.dsp.signals import Gate, Signal, value_at

AUDIO, CV, GATE = "audio", "cv", "gate"
Outputs = tuple[Signal | Gate, ...]


class Control(NamedTuple):
    """A knob, which a cable may also move."""

    default: float
    low: float = 0.0
    high: float = 1.0
    unit: str = ""
    whole: bool = False
    choices: tuple[str, ...] = ()
    is_input: bool = False  # a cable replaces an input's default, but adds to a parameter's
    full_rate: bool = False  # takes audio as it is, not at 120 Hz
    ceiling: float | None = None  # how far cables may push it, if further than the knob goes
    slider: str = ""  # the listener's slider that moves it,
    shift: float = 0.0  # by adding this much at the slider's top,
    octaves: float = 0.0  # or by doubling it this many times


def jack(default: float, low: float = 0.0, high: float = 1.0, **details: Any) -> Control:
    return Control(default, low, high, is_input=True, **details)


def choice(names: tuple[str, ...], default: int = 0) -> Control:
    return Control(float(default), 0.0, len(names) - 1.0, whole=True, choices=names)


class Module:
    """A subclass declares its ports, and its docstring's first line is shown in the editor."""

    INPUTS: ClassVar[dict[str, str]] = {}  # audio and gates; CV inputs are controls
    CONTROLS: ClassVar[dict[str, Control]] = {}
    OUTPUTS: ClassVar[dict[str, str]] = {}
    MOST: ClassVar[int] = 16  # in one rack

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.dice = Dice(seed)
        self.ports: dict[str, Any] = {}  # this block's value of every input and control
        self.patched: set[str] = set()  # inputs and outputs that have a cable

    def knob(self, name: str) -> float:
        """A control's value at the end of the block."""
        value = self.ports[name]
        return value if isinstance(value, float) else value_at(value)

    def process(self) -> Outputs:
        """One block of every output, in the order of OUTPUTS. Inputs must not be written to."""
        raise NotImplementedError
