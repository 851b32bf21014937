"""Birth, the heartbeat, feeling and death."""

from types import MappingProxyType

from apps.events.schema import Link, Payload, Urgency
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.base import Narrated, record_link
from apps.golems.mind.protocol.terms import PHASES, Arc, Cause, Emotion, Pad, Phase, Regime


class Booted(Payload):
    type = "lifecycle.booted"
    public = frozenset({"generation", "inherited"})

    generation: int
    inherited: int
    funding: int

    def sentence(self) -> str:
        if self.inherited:
            return f"Born, carrying {words.count(self.inherited, 'lesson')} from the dead."
        return "Born, with everything to learn."


class Tick(Payload):
    """One heartbeat, with its predictions packed in.

    `marks` has five places (direction, price, volatility, volume, floor) for each of three
    horizons (this beat, 15 minutes, an hour): "1" right, "0" wrong, "." not due.
    """

    type = "heartbeat.tick"
    routine = True
    public = frozenset(
        {"tier", "price", "move", "marks", "emotion", "vitality", "phase", "dreaming"}
    )
    opt_in = MappingProxyType({"nav": "nav"})

    tier: int
    surprise: float
    threshold: float
    price: float
    move: float
    regime: Regime
    marks: str
    residuals: tuple[int, ...]  # per resolved range, in percent of its half-width
    ripple: bool  # a result lay so far out that the corrector moved visibly
    band: tuple[float, float]  # where it expects the price at the next beat
    pad: Pad
    emotion: Emotion
    clocks: tuple[float, float, float]  # economic, epistemic, stochastic
    vitality: float
    phase: Phase
    dreaming: bool
    nav: int
    next_in: int

    def sentence(self) -> str:
        market = f"ETH {words.moved(self.move)} to" if abs(self.move) >= 5e-5 else "ETH held at"
        right = self.marks.count("1")
        judged = right + self.marks.count("0")
        score = f"; {right} of {judged} predictions held" if judged else ""
        thought = ("", " It took a closer look.", " It stopped to think hard.")[self.tier]
        return f"{market} {words.price(self.price)}{score}.{thought}"


class Deliberated(Narrated):
    type = "heartbeat.deliberation"
    urgency = "minor"

    cost: int
    episode_id: int
    recalled_id: int | None

    def link(self, golem_id: int) -> Link | None:
        return record_link("grimoire:episode", golem_id, self.episode_id)


class Counselled(Narrated):
    """A language model's part in a T1 or T2 thought, which was paid for when it was had."""

    type = "heartbeat.counsel"
    urgency = "minor"

    voice: str
    tier: int
    choice: str


class RegimeChanged(Narrated):
    type = "heartbeat.market_observation"
    routine = True

    previous: Regime
    regime: Regime


class Slept(Payload):
    type = "heartbeat.gap"
    public = frozenset({"seconds"})

    seconds: int

    def sentence(self) -> str:
        return f"No prices came for {words.span(self.seconds)}. It slept, and paid nothing."


class DayEnded(Narrated):
    type = "prediction.accuracy_updated"
    urgency = "high"
    marks_unread = ("days",)

    day_id: int
    accuracy: float

    def link(self, golem_id: int) -> Link | None:
        return record_link("days:day", golem_id, self.day_id)


class EmotionShifted(Payload):
    type = "daimon.emotional_shift"
    public = frozenset({"previous", "emotion", "because"})
    urgency = "minor"

    previous: Emotion
    emotion: Emotion
    because: str
    pad: Pad

    def sentence(self) -> str:
        return f"{self.previous.title()} gave way to {self.emotion}: {self.because}."


_PHASE_NEWS: dict[Phase, str] = {
    "thriving": "It has strength to explore.",
    "stable": "It carries on, with less to spare.",
    "conservation": "To save its strength, it thinks half as often and risks half as much.",
    "declining": "It holds on to its money and buys nothing.",
    "terminal": "It has six hours, unless something changes.",
}


class PhaseChanged(Payload):
    type = "vitality.phase_transition"
    public = frozenset({"previous", "phase", "vitality"})
    marks_unread = ("mortality",)

    previous: Phase
    phase: Phase
    vitality: float

    @property
    def is_steep_fall(self) -> bool:
        """Into Declining or Terminal, from better."""
        return PHASES.index(self.phase) > max(PHASES.index(self.previous), 2)

    def sentence(self) -> str:
        way = "Sank" if PHASES.index(self.phase) > PHASES.index(self.previous) else "Climbed"
        return (
            f"{way} from {self.previous.title()} to {self.phase.title()}. {_PHASE_NEWS[self.phase]}"
        )

    def link(self, golem_id: int) -> Link | None:
        return Link("mortality:index", (golem_id,))

    def toast_urgency(self) -> Urgency:
        return "critical" if self.is_steep_fall else "high"


class Senescence(Narrated):
    type = "vitality.senescence"
    urgency = "high"
    marks_unread = ("mortality",)

    senescent: bool

    def link(self, golem_id: int) -> Link | None:
        return Link("mortality:index", (golem_id,))


_ENDS: dict[Cause, str] = {
    "economic": "Died for want of money",
    "epistemic": "Died when its picture of the market stopped fitting",
    "stochastic": "Died of time and chance",
    "retired": "Was retired by its owner",
}


class Died(Payload):
    type = "necrocracy.golem_died"
    public = frozenset({"cause", "arc", "age_seconds"})
    opt_in = MappingProxyType({"last_words": "last_words"})
    urgency = "critical"
    tone = "grave"
    marks_unread = ("lineage", "memorial", "mortality")

    cause: Cause
    arc: Arc
    age_seconds: int
    last_words: str

    def sentence(self) -> str:
        return f"{_ENDS[self.cause]}, after {words.span(self.age_seconds)}. A {self.arc} life."


class MilestoneReached(Payload):
    type = "lifecycle.milestone"
    public = frozenset({"milestone", "title", "meaning"})
    urgency = "high"
    tone = "gold"

    milestone: str
    title: str
    meaning: str

    def sentence(self) -> str:
        return f"{self.title}: {self.meaning}."


class TokenMinted(Payload):
    type = "oneirography.minted"
    public = frozenset({"token_id", "title"})
    marks_unread = ("art",)

    key: str
    token_id: int
    title: str

    def sentence(self) -> str:
        return f"“{self.title}” was minted as token {self.token_id}, with its own music."

    def link(self, golem_id: int) -> Link | None:
        return Link("tokens:token", (self.token_id,), public=True)


class TokenFailed(Narrated):
    type = "oneirography.mint_failed"
    tone = "grave"

    key: str
