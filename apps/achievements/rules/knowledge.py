"""The Grimoire."""

from apps.achievements.reading import Reading, on
from apps.golems.mind.events.kin import BorrowedJudged
from apps.golems.mind.events.learning import (
    BeliefRevised,
    CuratorCycle,
    HeuristicPromoted,
    InsightFormed,
)
from apps.golems.mind.records import Entry


@on(Entry)
def _held(life: Reading, entry: Entry) -> None:
    life.count("entries")
    life.collect("shelves", entry.type)


@on(InsightFormed)
def _saw(life: Reading, event: InsightFormed) -> None:
    life.feat("first_light")


@on(BeliefRevised)
def _revised(life: Reading, event: BeliefRevised) -> None:
    asking = event.confirmed and "because" not in life.earned
    if asking and life.record(Entry, event.entry_id).type == "causal_link":
        life.feat("because")


@on(HeuristicPromoted)
def _promoted(life: Reading, event: HeuristicPromoted) -> None:
    if event.rank == "strategic":
        life.collect("strategic", event.entry_id)


@on(CuratorCycle)
def _curated(life: Reading, event: CuratorCycle) -> None:
    if event.overturned:
        life.feat("changed_mind")


@on(BorrowedJudged)
def _judged(life: Reading, event: BorrowedJudged) -> None:
    if event.validated and event.channel == "library":
        life.feat("heirloom")
