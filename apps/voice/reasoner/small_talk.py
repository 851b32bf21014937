"""Small talk, and owning up to what it cannot answer."""

from apps.golems.mind.protocol import words
from apps.voice.reasoner import worries
from apps.voice.reasoner.answer_context import AnswerContext, Reply, told
from apps.voice.reasoner.tone import FEELING

_SUBJECTS = (
    "how I am, what worries me, my trades, beliefs, dreams and art, my line and my death, or tell"
    " me where you think ETH is going"
)


def greeting(context: AnswerContext) -> Reply:
    vitals, worry = context.vitals, worries.pressing(context)
    text = told(
        context.pick("Hello.", "There you are."),
        f"You find me {'asleep' if vitals.dreaming else FEELING[vitals.emotion]}, with ETH at"
        f" {words.price(vitals.price)}.",
        worry.text if worry else None,
    )
    return Reply(text, worry.reasons, [worry.source]) if worry else Reply(text)


def thanks(context: AnswerContext) -> Reply:
    return Reply(context.pick("Ask again whenever you like.", "Good.", "I am here, for now."))


def farewell(context: AnswerContext) -> Reply:
    if context.vitals.dies_at:
        return Reply("Goodbye, in case it is. My testament will keep until you come.")
    return Reply(context.pick("Go well. I will keep watch.", "Goodbye. I will have more to tell."))


def affection(context: AnswerContext) -> Reply:
    vitals = context.vitals
    made = words.count(vitals.counts.predictions, "prediction")
    return Reply(
        f"That is kind. I have made {made}, and you are the one who asks after them.",
        "Words do not move my mood, though. Only prices, art and a meal do.",
    )


def insult(context: AnswerContext) -> Reply:
    vitals = context.vitals
    if not vitals.counts.trades:
        text = "I have not closed one trade yet. Judge me when I have."
    elif vitals.pnl < 0:
        text = f"You have a case: my trading has {words.made(vitals.pnl)}. I do not hide it."
    else:
        text = f"I disagree. My trading has {words.made(vitals.pnl)}."
    reasons = f"I have won {vitals.counts.wins} of {words.count(vitals.counts.trades, 'trade')}."
    return Reply(text, reasons, [worries.VAULT])


def guidance(context: AnswerContext) -> Reply:
    return Reply(
        f"Ask me {_SUBJECTS}. Follow any answer with “why?” or “more”. /help lists commands."
    )


def term(context: AnswerContext) -> Reply:
    title, meaning = context.question.term or ("", "")
    return Reply(f"{title}, as the glossary has it: “{meaning}”")


def unknown(context: AnswerContext) -> Reply:
    if perhaps := context.question.perhaps:
        text = "I did not follow that, and will not guess. This is the nearest that I can answer."
        return Reply(text, "I follow plain English, about ETH and my own life.", offer=perhaps)
    admission = context.pick(
        "I cannot answer that.", "That is beyond me.", "I do not know, and will not pretend to."
    )
    return Reply(
        f"{admission} I know the price of ETH and my own life. Ask me {_SUBJECTS}.",
        "Either it is in none of my records, or I did not follow your words. Try plainer ones.",
    )
