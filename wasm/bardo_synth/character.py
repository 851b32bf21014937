"""A snapshot's sound in words."""

from bardo_synth.modules import MODULE_TYPES
from bardo_synth.scales import SCALE_NAMES
from bardo_synth.score.arrangement import Arrangement
from bardo_synth.score.state import TERMINAL, Json

FEELINGS = (
    "delight",
    "confident operation",
    "dread",
    "the unforeseen",
    "loss",
    "distaste",
    "defiance",
    "waiting",
)
CIRCUMSTANCES = ("", "", ", saving its strength", ", wearing thin", ", near the end")


def own_scale(rack: Json) -> int | None:
    """The scale that a rack keeps to whatever the Golem feels, if it has one."""
    ends = [cable["to"] for cable in rack["cables"]]
    for kind, knob in (("Quantizer", "scale"), ("PolyDrone", "emotion_index")):
        for module in rack["modules"]:
            if module["type"] == kind:
                index = int(module["params"].get(knob, MODULE_TYPES[kind].CONTROLS[knob].default))
                return None if f"{module['id']}/{knob}" in ends else index
    return None


def _grade(value: float, low: float, high: float, words: tuple[str, str, str]) -> str:
    return words[(value >= low) + (value >= high)]


def sonic_character(snapshot: Json) -> str:
    state, rack = snapshot["cortical_state"], snapshot["rack"]
    targets = Arrangement(snapshot).targets()
    cv = {name: target.value for name, target in targets.items()}
    index = own_scale(rack)
    if index is None or state["behavioral_phase"] == TERMINAL:
        index = min(max(round(cv["scale"]), 0), len(SCALE_NAMES) - 1)
    notes_a_minute = cv["pulse_bpm"] * cv["note_chance"]
    story = FEELINGS[state["primary_emotion"]] + CIRCUMSTANCES[state["behavioral_phase"]]
    if snapshot["occasion"] == "birth":
        notes_a_minute, story = 0.0, "a first breath"
    elif snapshot["occasion"] == "death":
        notes_a_minute, story = (
            0.0,
            f"a signal wearing away, after {FEELINGS[state['primary_emotion']]}",
        )
    elif state["creative_mode"]:
        story = f"a dream of {story}"
    scale = SCALE_NAMES[index]
    words = (
        scale[0].upper() + scale[1:],
        _grade(notes_a_minute, 15.0, 38.0, ("sparse", "moderate density", "dense")),
        _grade(state["pleasure"], -0.2, 0.2, ("cold", "mild", "warm")),
        _grade(cv["clock_bpm"], 7.0, 13.0, ("slow clock", "steady clock", "quick clock")),
    )
    return f"{', '.join(words)} — the sound of {story}"
