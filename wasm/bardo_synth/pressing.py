"""From a moment of a life to the snapshot that sounds it."""

from typing import Any

from bardo_synth.character import own_scale, sonic_character
from bardo_synth.checks import an_object
from bardo_synth.presets import emergence, preset
from bardo_synth.rack import check_rack
from bardo_synth.score.conductor import NEWBORN_SECONDS
from bardo_synth.score.state import TERMINAL, Json
from bardo_synth.snapshot import check_snapshot

REQUIEM_VITALITY = 0.2


def press(moment: Any, *, golem_id: int | str, rack: Any, occasion: str) -> Json:
    """The snapshot of what was playing: `rack`, unless the Golem is being born or is dying."""
    extras = {"golem_id": golem_id, "rack": check_rack(rack), "occasion": occasion}
    snapshot = check_snapshot(an_object(moment, "moment") | extras, "moment")
    terminal = snapshot["cortical_state"]["behavioral_phase"] == TERMINAL
    dying = terminal or snapshot["vitality"] < REQUIEM_VITALITY
    if occasion == "death" or (dying and occasion != "birth"):
        snapshot["rack"] = _under_sliders(preset("terminal_requiem"), snapshot["rack"])
    elif occasion == "birth" or snapshot["age_seconds"] < NEWBORN_SECONDS:
        cradle = check_rack(emergence(own_scale(snapshot["rack"]) or 0))
        snapshot["rack"] = _under_sliders(cradle, snapshot["rack"])
    return finish(snapshot)


def _under_sliders(rack: Json, owners: Json) -> Json:
    return rack | {"listener_sliders": owners["listener_sliders"]}


def finish(snapshot: Json) -> Json:
    """Adds what a snapshot repeats or says for its readers' sake. None of it changes the sound."""
    machines = [m for m in snapshot["rack"]["modules"] if m["type"] == "TuringMachine"]
    if machines and snapshot["register"] is not None:
        machines[0]["state"] = {"register": snapshot["register"]}
    state = snapshot["cortical_state"]
    return snapshot | {
        "behavioral_phase": state["behavioral_phase"],
        "primary_emotion": state["primary_emotion"],
        "sonic_character": sonic_character(snapshot),
    }
