"""How a Golem's mood and traits colour a reply. They add a last word, and never change a fact."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.character import Joke, Manner
from apps.golems.mind.protocol.terms import Emotion
from apps.voice.reasoner.answer_context import AnswerContext

FEELING: dict[Emotion, str] = {
    "joy": "glad",
    "trust": "at ease",
    "fear": "afraid",
    "surprise": "startled",
    "sadness": "low",
    "disgust": "sour",
    "anger": "angry",
    "anticipation": "expectant",
}
SAYINGS: dict[Manner, tuple[str, ...]] = {
    "dry": ("Try to contain yourself.", "It passes the time.", "Ballads have been written"
    " on less."),
    "tender": ("It is kind of you to ask.", "I keep it all as gently"
    " as I can.", "Small things, but mine."),
    "anxious": ("I checked that twice.", "I will look again in a minute.", "Unless I have missed"
    " something."),
    "proud": ("Let the record show it.", "My heirs may quote me.", "I stand by every figure."),
    "curious": ("I wonder what"
    " comes of it.", "What would you make of it?", "I keep turning it over."),
    "blunt": ("That is all.", "No more to it.", "There it is."),
    "formal": ("So it is minuted.", "The books are open to you.", "I so report."),
    "superstitious": ("Touch wood.", "Say it softly, or the market"
    " will hear.", "I take it for a sign."),
}  # fmt: skip
_JOKES: dict[Joke, tuple[str, ...]] = {
    "rent": (
        "I pay rent by the minute, and I do not even have a room.",
        "They say that you cannot take it with you. My landlord is making sure.",
    ),
    "predictions": (
        "I have made {predictions}. With a few more, one is bound to be useful.",
        "I can tell you exactly where ETH will be: up, down, or in between.",
    ),
    "thinking": (
        "I think, therefore I am overdrawn.",
        "A penny for my thoughts? I would be selling at a loss.",
    ),
    "sleep": (
        "I have had {dreams}. It is the only position that I never get stopped out of.",
        "I trade like a baby sleeps: I wake every few hours and cry.",
    ),
    "price": (
        "ETH ran up and down all day to get back where it began. And they call me artificial.",
        "How do you make a small fortune with a Golem? Feed it a large one.",
    ),
}
_LONGEST_SILENCE = 8  # turns between its sayings


def joke(context: AnswerContext) -> str:
    """On its own subject first, and on the others when it is asked for more."""
    own, counts = context.character.traits.jokes_about, context.vitals.counts
    jokes = [each for subject in sorted(_JOKES, key=own.__ne__) for each in _JOKES[subject]]
    made_before = context.golem.exchanges.filter(thread__topic="joke").count()
    return jokes[made_before % len(jokes)].format(
        predictions=words.count(counts.predictions, "prediction"),
        dreams=words.count(counts.dreams, "dream"),
    )


def noticed(context: AnswerContext) -> str:
    """What it brings up unasked, which is of the kind that its traits make it notice."""
    vitals, counts = context.vitals, context.vitals.counts
    kin = next((each for each in context.relatives if each.is_alive), None)
    remarks = {
        "market": f"ETH is at {words.price(vitals.price)}.",
        "money": f"I am worth {words.dollars(vitals.nav)}.",
        "ideas": counts.hypotheses
        and f"I have made {words.count(counts.hypotheses, 'guess', 'guesses')}.",
        "art": counts.dreams and f"I have had {words.count(counts.dreams, 'dream')} to paint from.",
        "kin": f"{kin.name} is {kin.vitals.phase.title()}." if kin else None,
        "age": f"I am {words.span(vitals.age_seconds)} old now.",
    }
    return str(remarks[context.character.traits.notices] or context.status.doing)


def last_word(context: AnswerContext, turn: int) -> str | None:
    """Now and then, and never while it is dying."""
    traits = context.character.traits
    rounds, rest = divmod(turn, round(_LONGEST_SILENCE * (1 - traits.humour / 2)))
    if rest or not rounds or context.vitals.dies_at:
        return None
    return SAYINGS[traits.manner][rounds % len(SAYINGS[traits.manner])]
