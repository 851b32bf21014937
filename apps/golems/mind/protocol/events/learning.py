"""The Grimoire and dreams."""

from types import MappingProxyType
from typing import ClassVar

from apps.events.schema import Link, Payload, Urgency
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.base import Narrated, record_link
from apps.golems.mind.protocol.taught import Verdict
from apps.golems.mind.protocol.terms import DreamStage, Rank


class EntryNews(Narrated):
    marks_unread: ClassVar[tuple[str, ...]] = ("grimoire",)

    entry_id: int
    confidence: float | None

    def link(self, golem_id: int) -> Link | None:
        return record_link("grimoire:entry", golem_id, self.entry_id)


class InsightFormed(EntryNews):
    type = "grimoire.insight"
    urgency = "high"
    tone = "gold"


class WarningFormed(EntryNews):
    type = "grimoire.warning"


class EdgeDrawn(EntryNews):
    type = "grimoire.causal_edge"
    urgency = "minor"


class HeuristicFormed(EntryNews):
    type = "grimoire.heuristic"
    marks_unread = ("grimoire", "playbook")


class RuleJudged(EntryNews):
    """Its opinion of a written rule has changed."""

    type = "grimoire.rule_judged"
    marks_unread = ("playbook",)

    verdict: Verdict


class RuleDropped(EntryNews):
    type = "grimoire.rule_dropped"
    marks_unread = ("playbook",)


class ImpressionFormed(EntryNews):
    type = "grimoire.art_impression"


class BeliefRevised(EntryNews):
    """Later prices made an entry active, or took that away."""

    type = "grimoire.belief_revised"
    urgency = "minor"

    confirmed: bool


class RankChange(EntryNews):
    marks_unread = ("playbook",)

    previous: Rank
    rank: Rank


class HeuristicPromoted(RankChange):
    type = "grimoire.heuristic_promoted"


class HeuristicDemoted(RankChange):
    type = "grimoire.heuristic_demoted"


class CuratorCycle(Payload):
    """Each tuple holds entry ids. `saved` are those that it wrote new evidence into."""

    type = "grimoire.curator_cycle"
    urgency = "minor"

    kept: int
    saved: tuple[int, ...]
    burned: tuple[int, ...]
    merged: tuple[int, ...]
    promoted: tuple[int, ...]
    demoted: tuple[int, ...]
    overturned: tuple[int, ...] = ()  # once firmly held, and now contradicted nearly to nothing

    def sentence(self) -> str:
        deeds = [
            f"{verb} {len(ids)}"
            for verb, ids in (
                ("added evidence to", self.saved),
                ("promoted", self.promoted),
                ("demoted", self.demoted),
                ("merged", self.merged),
                ("dropped", self.burned),
            )
            if ids
        ]
        entries = words.count(self.kept, "entry", "entries")
        return f"Tidied what it believes: {words.listed(deeds) or 'no change'}. It keeps {entries}."


class DreamStarted(Payload):
    type = "dream.start"
    public = frozenset({"cycle_id", "minutes"})
    urgency = "minor"

    cycle_id: int
    minutes: int
    trigger: str

    def sentence(self) -> str:
        return f"Fell asleep into dream {self.cycle_id}, for about {self.minutes} minutes."


class DreamDeepened(Narrated):
    type = "dream.phase"
    routine = True

    cycle_id: int
    stage: DreamStage


class HypothesisStaged(Narrated):
    type = "dream.hypothesis"
    urgency = "minor"

    cycle_id: int
    hypothesis_id: int
    confidence: float


class HypothesisDecided(Narrated):
    type = "dream.hypothesis_decided"
    marks_unread = ("dreams",)

    cycle_id: int
    hypothesis_id: int
    status: str

    def link(self, golem_id: int) -> Link | None:
        return record_link("dreams:dream", golem_id, self.cycle_id)


class DreamEnded(Payload):
    type = "dream.complete"
    public = frozenset({"cycle_id", "insights", "hypotheses", "edges"})
    opt_in = MappingProxyType({"title": "dreams"})
    marks_unread = ("dreams",)

    cycle_id: int
    title: str
    insights: int
    hypotheses: int
    edges: int
    # The first of each, as a clause. Older events have none.
    insight: str = ""
    guess: str = ""
    edge: str = ""

    def sentence(self) -> str:
        gifts = [
            words.count(number, noun, plural)
            for number, noun, plural in (
                (self.insights, "new belief", ""),
                (self.hypotheses, "guess to test", "guesses to test"),
                (self.edges, "idea of what leads to what", "ideas of what leads to what"),
            )
            if number
        ]
        return f"Woke from dream {self.cycle_id} with {words.listed(gifts) or 'nothing new'}."

    def sentence_for(self, *, owner: bool) -> str:
        found = (("guess", self.guess), ("new belief", self.insight), ("hunch", self.edge))
        told = (f"Woke from a dream with a {noun}: {clause}." for noun, clause in found if clause)
        return next(told, self.sentence()) if owner else self.sentence()

    def link(self, golem_id: int) -> Link | None:
        return record_link("dreams:dream", golem_id, self.cycle_id)

    def toast_urgency(self) -> Urgency:
        return "high" if self.insights or self.hypotheses else "normal"


class BloodstainReceived(EntryNews):
    type = "coordination.bloodstain_received"


class BloodstainFired(Narrated):
    type = "coordination.bloodstain_fired"
    urgency = "high"
    marks_unread = ("lineage",)

    heeding_id: int
    entry_id: int
    stain_golem_id: int = 0
    stain_generation: int = 0

    def link(self, golem_id: int) -> Link | None:
        return record_link("grimoire:entry", golem_id, self.entry_id)


class BloodstainPriced(Narrated):
    type = "coordination.bloodstain_priced"
    marks_unread = ("lineage",)

    heeding_id: int
    saved: int
