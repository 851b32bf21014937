"""Which events leave an unread mark on which of a Golem's pages, and which may interrupt."""

from typing import Literal

from apps.events.schema import PAYLOAD_TYPES, Payload
from apps.golems.mind.protocol.events import art, conduct, kin, learning, life

Tier = Literal["critical", "high", "normal"]
TIERS: tuple[Tier, ...] = ("critical", "high", "normal")


def _types(*kinds: type[Payload]) -> frozenset[str]:
    return frozenset(
        name for name, kind in PAYLOAD_TYPES.items() if issubclass(kind, kinds) and not kind.routine
    )


# They happen many times a day, so the Hearth leaves them to their own pages and the log.
MINOR = _types(
    life.Deliberated,
    life.Counselled,
    life.EmotionShifted,
    learning.CuratorCycle,
    learning.DreamStarted,
    learning.HypothesisStaged,
    learning.BeliefRevised,
    learning.EdgeDrawn,
    conduct.ShadowClosed,
    conduct.PermitBlocked,
    art.ActFellThrough,
    kin.Borrowed,
    kin.MoodCaught,
    kin.LetheDrunk,
)
NOTABLE = _types(Payload) - MINOR

# By the namespace of each page's route.
SECTIONS: dict[str, frozenset[str]] = {
    "hearth": NOTABLE,
    "talk": _types(conduct.Fed, conduct.Steered, conduct.Paused),  # if they answer a command
    "days": _types(life.DayEnded),
    "vault": _types(
        conduct.Swapped,
        conduct.SwapFailed,
        conduct.PurseMoved,
        conduct.TradingHalted,
        conduct.Fed,
        art.Paid,
    ),
    "grimoire": _types(learning.EntryNews, kin.LoreTaken) - _types(learning.RankChange),
    "playbook": _types(learning.HeuristicFormed, learning.RankChange, conduct.TradeNews),
    "dreams": _types(learning.DreamEnded, learning.HypothesisDecided),
    "appraisal": _types(art.Rated, art.BidPlaced, art.Acquired, art.BurnProposed, art.Burned),
    "mortality": _types(life.PhaseChanged, life.Senescence, life.Died),
    "memorial": _types(life.Died),
    "spectre": frozenset(),  # its news is a new marking, which is no event
    "art": _types(life.TokenMinted, art.Listed, art.Paid),
    "lineage": _types(life.Died, learning.BloodstainFired, learning.BloodstainPriced, kin.Credit),
    "golem_settings": _types(conduct.LimitsChanged),
    "log": NOTABLE,
}

_CRITICAL = _types(life.Died, conduct.TradingHalted)
_HIGH = _types(
    life.DayEnded,
    life.MilestoneReached,
    life.PhaseChanged,
    life.Senescence,
    learning.InsightFormed,
    learning.DreamEnded,
    learning.BloodstainFired,
    conduct.Swapped,
    conduct.ApprovalRequested,
    art.BurnProposed,
    art.Paid,
)


def tier_of(payload: Payload) -> Tier | None:
    """How urgent an event is. With none, it leaves only an unread mark."""
    if payload.type in _CRITICAL or (
        isinstance(payload, life.PhaseChanged) and payload.is_steep_fall
    ):
        return "critical"
    if isinstance(payload, learning.DreamEnded) and not (payload.insights or payload.hypotheses):
        return "normal"
    if payload.type in _HIGH:
        return "high"
    return "normal" if payload.type in NOTABLE else None
