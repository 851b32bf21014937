"""The built-in reasoner. It forms every reply from a Golem's state and records, and writes nothing.

`understanding` finds a question's topic, and that topic's function answers it.
"""

from collections.abc import Callable
from dataclasses import replace

from apps.golems import outcomes
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.terms import Shape
from apps.golems.models import Golem, Mind
from apps.voice.reasoner import (
    art,
    beliefs,
    condition,
    forecasts,
    history,
    instructions,
    small_talk,
    tone,
    trades,
    venues,
    worries,
)
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Source
from apps.voice.understanding import Glossary, Question, understand

Answers = dict[str, Callable[[AnswerContext], Reply]]

# Asked for more, these go on to the next of their kind.
_SERIES: Answers = {
    "worries": worries.worries,
    "sale": trades.sale,
    "purchase": trades.purchase,
    "trade": trades.purchase,
    "strategy": trades.strategy,
    "ranges": venues.ranges,
    "habits": venues.habits,
    "beliefs": beliefs.beliefs,
    "doubts": beliefs.doubts,
    "dreams": beliefs.dreaming,
    "guesses": beliefs.guesses,
    "verdict": forecasts.verdict,
    "art": art.art,
    "regret": art.regret,
    "lineage": history.lineage,
    "news": history.news,
    "thought": history.thought,
}
_FACTS: Answers = _SERIES | {
    "identity": history.identity,
    "condition": condition.condition,
    "mood": condition.mood,
    "money": condition.money,
    "lifespan": condition.lifespan,
    "death": condition.death,
    "limits": condition.limits,
    "needs": worries.needs,
    "best_trade": trades.best_trade,
    "worst_trade": trades.worst_trade,
    "idle": trades.idle,
    "position": trades.position,
    "performance": trades.performance,
    "lending": venues.lending,
    "volatility": venues.volatility,
    "accuracy": beliefs.accuracy,
    "market": forecasts.market,
    "outlook": forecasts.outlook,
}
ANSWERS: Answers = _FACTS | {
    "forecast": forecasts.forecast,
    "steer": instructions.steer,
    "order": instructions.order,
    "greeting": small_talk.greeting,
    "thanks": small_talk.thanks,
    "farewell": small_talk.farewell,
    "affection": small_talk.affection,
    "insult": small_talk.insult,
    "help": small_talk.guidance,
    "term": small_talk.term,
    "unknown": small_talk.unknown,
}
_HEARTFELT = ("mood", "worries", "death", "needs")  # these carry its mood already
_BRIEFED = ("condition", "money", "performance", "sale", "market", "beliefs", "dreams", "art")
_FIRST_STREAM = 32  # the earlier ones are the mind's and the manner's


class Thread(Shape):
    """Where a conversation stands, for a follow-up to go on from."""

    topic: str
    question: str
    place: int = 0
    reasons: str = ""  # as they were when it answered; emptied once given
    sources: tuple[Source, ...] = ()


def answer(
    golem: Golem, said: str, *, after: Thread | None, turn: int, glossary: Glossary
) -> tuple[Reply, Thread]:
    """`turn` varies the wording, so that the same question is not met with the same words."""
    question, place, focus = understand(said, glossary, golem.name), 0, None
    if question.topic in ("why", "more"):
        if after is None:
            return Reply("Ask me something first."), Thread(topic="help", question="")
        if question.topic == "why" or after.topic not in _SERIES:
            return _reasons(after), after.model_copy(update={"reasons": ""})
        question, place = Question(after.topic, after.question), after.place + 1
    elif (
        after
        and after.sources
        and question.has("it|that|there")
        and not question.has("last|latest")
    ):
        focus = after.sources[0]
        if focus.page == "token" and question.topic in ("sale", "purchase"):
            question = replace(question, topic="art")

    state = outcomes.state_of(Mind.objects.get(golem=golem))
    dice = Dice.seeded(golem.seed, _FIRST_STREAM + turn)
    context = AnswerContext(golem, state, question, dice, place, focus)
    reply = ANSWERS[question.topic](context)
    if question.perhaps and question.topic != "unknown":
        reply = replace(reply, text=f"I take that as “{question.perhaps}” {reply.text}")
    elif question.topic in _FACTS and question.topic not in _HEARTFELT and not place:
        reply = replace(reply, text=tone.coloured(context, reply.text, turn))
    reply = replace(reply, sources=tuple(dict.fromkeys(reply.sources)))
    thread = Thread(
        topic=question.topic,
        question=question.text,
        place=place,
        reasons=reply.reasons,
        sources=tuple(reply.sources),
    )
    return reply, thread


def briefing(golem: Golem) -> str:
    """The whole of how it stands, for a model to answer from when the reasoner could not."""
    state = outcomes.state_of(Mind.objects.get(golem=golem))
    context = AnswerContext(
        golem, state, Question("unknown", ""), Dice.seeded(golem.seed, _FIRST_STREAM)
    )
    return " ".join(ANSWERS[topic](context).text for topic in _BRIEFED)


def _reasons(thread: Thread) -> Reply:
    if thread.reasons:
        return Reply(thread.reasons, sources=thread.sources)
    return Reply("That is as far down as my reasons go.")
