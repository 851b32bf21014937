"""How a Golem's mood and nature colour a reply. They never change a fact in it."""

from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.terms import Emotion
from apps.voice.reasoner.answer_context import AnswerContext, told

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
OPENINGS: dict[Emotion, tuple[str, ...]] = {
    "joy": ("Gladly.", "I hoped you would ask.", "Oh, good.", "Ask me anything today."),
    "trust": ("Of course.", "There is time for that.", "Sit a while.", "I will tell you plainly."),
    "fear": ("Quickly, then.", "Stay close.", "The price could turn.", "Keep your voice low."),
    "surprise": ("Oh!", "You startled me.", "Wait, let me look.", "So much at once."),
    "sadness": ("If you like.", "Give me a moment.", "It is kind of you to ask.", "Slowly, then."),
    "disgust": ("If I must.", "For what it is worth.", "That again.", "Very well."),
    "anger": ("Listen.", "I will be blunt.", "Since you ask.", "Here it is, unsweetened."),
    "anticipation": ("Let me see.", "While we wait.", "Between candles, then.", "A good question."),
}  # fmt: skip
_ASLEEP = ("I am asleep, but I hear you.", "You reach me inside a dream.")
_FAILING = ("I have little breath, so listen.", "While I still can.")
# Each Golem has one of these for life, and falls back on it.
_SAYINGS = (
    ("The next candle will know more.", "Candles do not lie, but they do mumble."),
    ("I have written it down.", "It is all in the book."),
    ("So it goes, for dust.", "Dust keeps count, at least."),
    ("Rent is due either way.", "And the rent runs on."),
    ("I could be wrong. I often am.", "Hold me to it."),
    ("Make of that what you will.", "You may weigh it otherwise."),
)
_SAYING_STREAM = 16
_OPENING_CHANCE, _SAYING_CHANCE = 0.45, 0.12


def coloured(context: AnswerContext, text: str, turn: int) -> str:
    state, roll = context.state, context.dice.roll()
    terminal = state.clocks.phase == "terminal"
    openings = _ASLEEP if state.dream else _FAILING if terminal else OPENINGS[state.affect.emotion]
    if roll < _OPENING_CHANCE:
        return told(openings[turn % len(openings)], text)  # in turn, so that it does not repeat
    if roll > 1 - _SAYING_CHANCE:
        sayings = Dice.seeded(context.golem.seed, _SAYING_STREAM).pick(_SAYINGS)
        return told(text, context.pick(*sayings))
    return text
