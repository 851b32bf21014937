"""Dreams, and what comes of them."""

from apps.achievements.life_reading import LifeReading, on
from apps.golems.mind.protocol.events.art import Rated
from apps.golems.mind.protocol.events.learning import (
    DreamEnded,
    DreamStarted,
    HypothesisDecided,
    HypothesisStaged,
)
from apps.golems.mind.protocol.records import Artwork, Dream
from apps.golems.mind.protocol.terms import DAY, MINUTE

_PRIZED, _KEPT_SECONDS = 0.8, 7 * DAY
_MEDIAN = 0.5


@on(DreamStarted)
def _fell_asleep(life: LifeReading, event: DreamStarted) -> None:
    life.memory.wakes_at_age = life.memory.age + event.minutes * MINUTE


@on(DreamEnded)
def _woke(life: LifeReading, event: DreamEnded) -> None:
    memory = life.memory
    cut_short = memory.wakes_at_age is None or memory.age < memory.wakes_at_age
    memory.wakes_at_age = None
    if cut_short:  # or an owner could earn by sending it to sleep and waking it
        return
    life.count("dreams")
    life.note("dreaming_generation", life.golem.generation + 1)
    if event.insights:
        life.feat("morning_gift")
    if "the_long_quiet" not in life.earned and life.almanac.at(life.at).fortnight_rank < _MEDIAN:
        life.count("quiet_dreams")


@on(HypothesisStaged)
def _guessed(life: LifeReading, event: HypothesisStaged) -> None:
    life.feat("what_if")


@on(HypothesisDecided)
def _decided(life: LifeReading, event: HypothesisDecided) -> None:
    if event.status == "validated":
        life.count("came_true")


@on(Rated)
def _rated(life: LifeReading, event: Rated) -> None:
    if event.rating >= _PRIZED and "keepsake" not in life.earned:
        dream = life.record(Dream, life.record(Artwork, event.token_id).dream_id)
        if life.at - dream.ended_at >= _KEPT_SECONDS:
            life.feat("keepsake")
