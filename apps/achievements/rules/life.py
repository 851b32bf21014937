"""Age, feeding, phases and death."""

from apps.achievements.life_reading import LifeReading, on
from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events.conduct import Fed
from apps.golems.mind.protocol.events.life import Booted, Died, EmotionShifted, PhaseChanged, Slept
from apps.golems.mind.protocol.limits import TERMINAL_SECONDS
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import DAY, HOUR, PHASES

_LOW = PHASES.index("conservation")


def grow_older(life: LifeReading, row: GolemEvent) -> None:
    """Before the rules hear an event, so that a span that ends with it has been lived in full."""
    memory, event = life.memory, row.payload
    if isinstance(event, Slept):
        memory.slept += event.seconds
    age = memory.age = row.at - life.golem.born_at - memory.slept
    life.note("days", age / DAY)
    life.note("hours_unfed", (age - memory.fed_age) / HOUR)
    life.note("days_unfed", (age - memory.fed_age) / DAY)
    life.note("untroubled_days", 0 if memory.troubled else age / DAY)
    if memory.climbed_age is not None and age - memory.climbed_age >= HOUR:
        memory.climbed_age = None
        life.count("held_climbs")


@on(Booted)
def _born(life: LifeReading, event: Booted) -> None:
    life.collect("phases", "thriving")


@on(Hour)
def _felt(life: LifeReading, hour: Hour) -> None:
    life.collect("emotions", hour.emotion)


@on(EmotionShifted)
def _shifted(life: LifeReading, event: EmotionShifted) -> None:
    life.collect("emotions", event.emotion)


@on(Fed)
def _fed(life: LifeReading, event: Fed) -> None:
    if event.by_owner:
        memory = life.memory
        memory.fed_age, memory.troubled, memory.sank_unfed = memory.age, True, False
        memory.climbed_age = memory.terminal_age = None
        for measure in ("hours_unfed", "days_unfed", "untroubled_days"):
            life.note(measure, 0)


@on(PhaseChanged)
def _changed_phase(life: LifeReading, event: PhaseChanged) -> None:
    memory = life.memory
    life.collect("phases", event.phase)
    memory.terminal_age = memory.age if event.phase == "terminal" else None
    if PHASES.index(event.phase) >= _LOW:
        memory.troubled, memory.climbed_age = True, None
        memory.sank_unfed |= PHASES.index(event.previous) < _LOW
    elif memory.sank_unfed:
        memory.sank_unfed, memory.climbed_age = False, memory.age
        life.feat("survivor")


@on(Died)
def _died(life: LifeReading, event: Died) -> None:
    if event.cause == "retired":
        return
    memory = life.memory
    life.count("deaths")
    if memory.terminal_age is not None and memory.age - memory.terminal_age >= TERMINAL_SECONDS:
        life.feat("long_goodbye")
    if memory.last_return > 0:
        life.feat("beautiful_death")
