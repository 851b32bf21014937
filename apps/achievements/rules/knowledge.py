"""The Grimoire."""

from apps.achievements.life_reading import LifeReading, on
from apps.golems.mind.protocol.events.kin import BorrowedJudged
from apps.golems.mind.protocol.events.learning import (
    BeliefRevised,
    CuratorCycle,
    HeuristicPromoted,
    InsightFormed,
)
from apps.golems.mind.protocol.records import Entry


@on(Entry)
def _held(life: LifeReading, entry: Entry) -> None:
    life.count("entries")
    life.collect("shelves", entry.type)


@on(InsightFormed)
def _saw(life: LifeReading, event: InsightFormed) -> None:
    life.feat("first_light")


@on(BeliefRevised)
def _revised(life: LifeReading, event: BeliefRevised) -> None:
    asking = event.confirmed and "because" not in life.earned
    if asking and life.record(Entry, event.entry_id).type == "causal_link":
        life.feat("because")


@on(HeuristicPromoted)
def _promoted(life: LifeReading, event: HeuristicPromoted) -> None:
    if event.rank == "strategic":
        life.collect("strategic", event.entry_id)


@on(CuratorCycle)
def _curated(life: LifeReading, event: CuratorCycle) -> None:
    if event.overturned:
        life.feat("changed_mind")


@on(BorrowedJudged)
def _judged(life: LifeReading, event: BorrowedJudged) -> None:
    if event.validated and event.channel == "library":
        life.feat("heirloom")
