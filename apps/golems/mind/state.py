"""All that a Golem is between two ticks, apart from the rows of its Grimoire.

A field named `age`, `since`, `until` or `due` is in seconds lived, which stand still through a
gap in the prices. Only a field named `at` is a date.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from apps.golems.mind.art.art_state import ArtState, Subject
from apps.golems.mind.art.song import Song
from apps.golems.mind.character.character_state import CharacterState
from apps.golems.mind.learning.grimoire import Grimoire
from apps.golems.mind.learning.payoff import Payoff
from apps.golems.mind.learning.results import Results
from apps.golems.mind.mortality.clocks import Clocks
from apps.golems.mind.perception.affect import Affect
from apps.golems.mind.perception.noticing import ClaimTest
from apps.golems.mind.perception.oracle import SLOTS, Oracle
from apps.golems.mind.perception.senses import Senses
from apps.golems.mind.perception.volatility import Forecaster
from apps.golems.mind.protocol import language
from apps.golems.mind.protocol.config import Config
from apps.golems.mind.protocol.cues import Noticed
from apps.golems.mind.protocol.gauges import Levels
from apps.golems.mind.protocol.intents import AskSubject, Occasion, Order
from apps.golems.mind.protocol.legacy import Bloodstain, TradeMemory
from apps.golems.mind.protocol.limits import MOST_RULES
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.records import (
    DreamTrigger,
    EpisodeSubject,
    Heeding,
    Hypothesis,
    Trade,
)
from apps.golems.mind.protocol.taught import Deed, Verdict
from apps.golems.mind.protocol.terms import (
    Cause,
    Claim,
    DreamStage,
    Effect,
    Emotion,
    Habit,
    Method,
    Pad,
    Rank,
    Regime,
    SteerChoice,
)
from apps.golems.mind.trading.cage import Cage
from apps.golems.mind.trading.ledger import Ledger
from apps.golems.mind.trading.performance import Performance
from apps.golems.mind.trading.portfolio_state import HeldRange, PortfolioState


class Thought(NamedTuple):
    """A paid thought, until the next quarter hour shows what it was worth."""

    tier: int
    wei: int  # that it bought or sold sooner for it
    price: float
    insight: bool


@dataclass(slots=True)
class Attention:
    tier: int = 0
    tiers: list[int] = field(default_factory=lambda: [0, 0, 0])  # ticks so far at each
    surprise: float = 0.0
    threshold: float = 0.0
    surprise_rate: float = 0.0
    beat: int = 0  # seconds to the next tick
    last_contrary_tick: int = 0
    unjudged: list[Thought] = field(default_factory=list)


class EpisodeMemory(NamedTuple):
    """An episode, for the two days that it stays fresh."""

    episode_id: int
    age: int
    gist: str
    cues: tuple[str, ...]
    effects: tuple[Effect, ...]  # against its forecast; empty unless it is an hour of the market
    move: float
    vividness: float
    about: EpisodeSubject = "market"
    was_wild: bool | None = None  # against the usual hour
    levels: Levels = ()  # as an hour of the market began

    @property
    def noticed(self) -> Noticed:
        return Noticed(self.cues, self.levels)


@dataclass(slots=True)
class WatchedClaim:
    """An entry's claim under test. Results wait here for the Curator."""

    entry_id: int
    claim: Claim
    confidence: float
    warning: bool
    trial: ClaimTest | None = None
    results: list[bool] = field(default_factory=list)


@dataclass(slots=True)
class StagedHypothesis:
    hypothesis: Hypothesis
    tested_tick: int
    trial: ClaimTest | None = None


@dataclass(slots=True)
class LearningState:
    cues: tuple[str, ...] = ()  # the named ones that hold
    levels: Levels = ()
    hour: tuple[ClaimTest, tuple[str, ...]] | None = None  # the episode now unfolding, and its cues
    hour_levels: Levels = ()
    curiosity: tuple[int, ...] = ()  # the places of its favourite gauges
    coined: list[str] = field(default_factory=list)  # its latest cues
    memories: list[EpisodeMemory] = field(default_factory=list)
    watches: list[WatchedClaim] = field(default_factory=list)
    staged: list[StagedHypothesis] = field(default_factory=list)
    discarded: list[Claim] = field(default_factory=list)  # so that it does not relearn them at once
    doubts: dict[int, int] = field(default_factory=dict)  # entry: Curator cycles spent near zero
    curated_up_to: int = 0  # an entry id
    last_insight_age: int = 0
    in_forecast: list[tuple[int, Claim]] = field(default_factory=list)  # entries that moved it

    @property
    def noticed(self) -> Noticed:
        return Noticed(self.cues, self.levels)


@dataclass(slots=True)
class OpenTrade:
    trade: Trade
    until: int
    cues: tuple[str, ...]  # when it bought
    worst: float = 0.0
    heeding_id: int | None = None  # set on a shadow trade that prices a bloodstain
    counts: bool = True  # as evidence about its heuristic
    since: int = 0
    sized_for: float = 0.0  # the variance that it expected when it bought
    buying: int = 0  # the stake, until its buy is filled or fails
    selling: str = ""  # why, once it has decided to sell
    plain_exits: tuple[float, float] | None = None  # its stop and target, had it had no forecast


@dataclass(slots=True)
class LendingSpell:
    """Up to a day in which a rule has said to lend, followed in shadow."""

    since: int
    marked_age: int
    rate: float
    made: float = 0.0  # as a share of the cash


@dataclass(slots=True)
class Written:
    """What a heuristic in the rule language has beyond any other."""

    rule: language.Rule
    key: str
    acted_age: int
    size: float = 1.0  # as its last signal to buy gave it
    lends: bool = True
    spell: LendingSpell | None = None
    results: dict[Deed, Results] = field(default_factory=dict)
    verdict: Verdict = "untested"
    tried: list[str] = field(default_factory=list)  # the keys of its latest variations
    root_return: float = 0.0  # of a variation: its rule's total when it was dreamed
    leaving: str = ""  # why, while its positions are being closed


@dataclass(slots=True)
class Rule:
    """A heuristic, in the form that trading needs."""

    entry_id: int
    parent_id: int  # 0 for a written rule that is no variation of another
    title: str
    method: Method
    cues: tuple[str, ...]
    confidence: float
    rank: Rank = "shadow"
    wins: int = 0
    losses: int = 0
    total_return: float = 0.0
    payoff: Payoff = field(default_factory=Payoff)  # of its trades' edges
    regimes_won: list[Regime] = field(default_factory=list)
    results: list[bool] = field(default_factory=list)  # they wait here for the Curator
    holding: OpenTrade | None = None
    rests_until: int = 0
    written: Written | None = None


@dataclass(slots=True)
class TradingState:
    rules: list[Rule] = field(default_factory=list)
    paused: bool = False
    first: TradeMemory | None = None
    best: TradeMemory | None = None
    worst: TradeMemory | None = None
    win_streak: int = 0
    calls: str = ""  # whether the price went its way, "1" or "0", in the last hundred trades
    wounded_age: int | None = None

    @property
    def position(self) -> Rule | None:
        """The rule whose trade holds ETH. There is at most one."""
        for rule in self.rules:
            if rule.holding and not rule.holding.trade.shadow:
                return rule
        return None

    @property
    def is_full(self) -> bool:
        return sum(not rule.written for rule in self.rules) >= MOST_RULES


@dataclass(slots=True)
class HeldBloodstain:
    entry_id: int
    stain: Bloodstain
    armed: bool = False  # it fires on an approach, so the market must first be seen elsewhere
    quiet_until: int = 0
    kin: bool = True  # left by its own clade or line


@dataclass(slots=True)
class Alarm:
    heeding: Heeding
    until: int
    saved: int = 0

    def price_by(self, shadow: OpenTrade | HeldRange) -> None:
        """What `shadow` comes to is what heeding the alarm gave up."""
        heeding = self.heeding
        shadow.heeding_id = heeding.id
        if isinstance(shadow, OpenTrade):
            change = {"trade_ids": (*heeding.trade_ids, shadow.trade.id)}
        else:
            change = {"range_ids": (*heeding.range_ids, shadow.record.id)}
            shadow.record = shadow.record.model_copy(update={"warned_by": heeding.entry_id})
        self.heeding = heeding.model_copy(update=change)


@dataclass(slots=True)
class Dreaming:
    id: int
    at: int
    since: int
    until: int
    trigger: DreamTrigger
    cost: int
    replayed: list[EpisodeMemory]
    stage: DreamStage = "nrem"
    counterfactual: str | None = None
    varied_a_rule: bool = False
    hypotheses: list[Hypothesis] = field(default_factory=list)


@dataclass(slots=True)
class Steering:
    choice: SteerChoice
    since: int
    until: int
    # Readings when it began, to show its effect by.
    pnl: int
    thinking: int
    trades: int


@dataclass(slots=True)
class DayTotals:
    """Running totals at the start of a day, to tell the day's own share from."""

    counts: dict[str, int] = field(default_factory=dict)
    hits: list[int] = field(default_factory=lambda: [0] * SLOTS)
    judged: list[int] = field(default_factory=lambda: [0] * SLOTS)
    tick: int = 0
    price_score: float = 0.0
    pnl: int = 0
    costs: int = 0
    forecast_losses: tuple[float, float] = (0.0, 0.0)  # its own, and the fixed rule's


@dataclass(slots=True)
class LifeHistory:
    dawn: DayTotals = field(default_factory=DayTotals)
    moods: list[Pad] = field(default_factory=list)  # today's, hour by hour
    emotions: list[Emotion] = field(default_factory=list)  # the last few
    vivid: list[EpisodeMemory] = field(default_factory=list)
    turning_points: list[tuple[float, int, str]] = field(default_factory=list)  # size, age, words
    momentum: float = 0.5
    milestones: list[str] = field(default_factory=list)
    fed_age: int | None = None  # by its owner
    last_terminal: tuple[int, int] | None = None  # when it entered, and when it was last there
    worst_rank: int = 0
    forecast_losses: list[tuple[float, float]] = field(default_factory=list)  # day by day


@dataclass(slots=True)
class PendingMint:
    key: str
    occasion: Occasion
    title: str
    pad: Pad
    emotion: Emotion
    captured: bool = False
    subject: Subject | None = None  # of a dream


class Asked(NamedTuple):
    key: str
    age: int
    number: int
    choices: tuple[str, ...]
    cues: tuple[str, ...]  # of a dream: what it was asked to guess the sequel of


@dataclass(slots=True)
class LanguageModelState:
    """Its dealings with a language model. Without one, this never changes."""

    voice: str = ""
    open: dict[AskSubject, Asked] = field(default_factory=dict)
    rests_until: dict[AskSubject, int] = field(default_factory=dict)
    lean: float = 1.0  # on its stakes
    lean_until: int = 0


@dataclass(slots=True)
class Custody:
    """What an on-chain purse needs beyond a paper one."""

    prepaid: int  # funding that birth has booked, whose deposit it has yet to read of
    booked: int = 0  # the number of the last `Moved`
    ether_wei: int = 0
    gas_bought: int = 0  # the price of all the ether that it has had from the operator
    dues_settled: int = 0
    waived_through: int | None = None  # its living costs at the last tick, while dues are waived
    order: Order | None = None  # until it is filled, or fails
    vault: bool = False  # whether it may lend
    ranges: bool = False
    failures: int = 0  # of sales, in a row
    rests_until: int = 0


@dataclass
class State:
    golem_id: int
    generation: int
    config: Config
    seen_until: int
    due_at: int
    next_dream_age: int
    dice: Dice  # for what it does
    voice: Dice  # for how it says so: a change of wording must not change a life
    senses: Senses
    oracle: Oracle
    affect: Affect
    clocks: Clocks
    purse: Ledger
    performance: Performance
    cage: Cage
    song: Song
    tick: int = 0
    age: int = 0
    digest: str = ""
    cause: Cause | None = None
    attention: Attention = field(default_factory=Attention)
    study: LearningState = field(default_factory=LearningState)
    desk: TradingState = field(default_factory=TradingState)
    portfolio: PortfolioState = field(default_factory=PortfolioState)
    indicators: language.WatchState = field(default_factory=language.WatchState)
    forecaster: Forecaster = field(default_factory=Forecaster)
    payoffs: dict[Habit, Payoff] = field(default_factory=dict)
    chronicle: LifeHistory = field(default_factory=LifeHistory)
    studio: ArtState = field(default_factory=ArtState)
    character: CharacterState = field(default_factory=CharacterState)
    counsel: LanguageModelState = field(default_factory=LanguageModelState)
    custody: Custody | None = None  # none on paper
    stains: list[HeldBloodstain] = field(default_factory=list)
    alarms: list[Alarm] = field(default_factory=list)
    dream: Dreaming | None = None
    last_dream_age: int = 0
    steering: Steering | None = None
    pressings: list[PendingMint] = field(default_factory=list)  # until the world answers
    next_press_at: int = 0
    counts: dict[str, int] = field(default_factory=dict)  # of deeds, and of each kind of record

    def __post_init__(self) -> None:
        self.grimoire = Grimoire()

    @property
    def alive(self) -> bool:
        return self.cause is None

    @property
    def nav(self) -> int:
        return self.purse.nav(self.senses.price)

    @property
    def at_risk(self) -> int:
        return self.purse.at_risk(self.senses.price)

    @property
    def informed(self) -> bool:
        return self.config.strategy.informed

    @property
    def steer(self) -> SteerChoice | None:
        return self.steering.choice if self.steering else None

    def count(self, name: str) -> int:
        return self.counts.get(name, 0)

    def bump(self, name: str) -> int:
        """Count one more. For a kind of record, the result is its next id."""
        self.counts[name] = self.count(name) + 1
        return self.counts[name]

    def date_of(self, age: int) -> int:
        """When it will be `age`, if the prices run without a gap."""
        return self.seen_until + age - self.age
