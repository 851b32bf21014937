"""Turning a topic's answer to the side of it that was asked, and never saying the same twice."""

import re
from dataclasses import replace

from apps.voice.reasoner.answer_context import AnswerContext, Reply, Thread, sentences, told
from apps.voice.reasoner.verdicts import verdict
from apps.voice.understanding import listener, topics
from apps.voice.understanding.question import Question
from apps.voice.understanding.wording import plain

_DESCRIBED = (
    "money", "costs", "fees", "funding", "performance", "position", "exit_plan", "lending",
    "ranges", "limits", "tally", "doing", "strategy", "accuracy", "trade", "sale", "purchase",
    "benchmark", "lifespan", "art", "beliefs", "idle", "best_trade", "worst_trade", "volatility",
)  # fmt: skip
_EXPLAINED = (
    "money",
    "fees",
    "exit_plan",
    "ranges",
    "limits",
    "tally",
    "doing",
    "art",
    "lifespan",
    "strategy",
)
_REASON_FIRST = ("ranges", "doing", "fees")
_TIMED = ("position", "doing", "trade", "sale", "purchase", "idle", "ranges", "condition", "art")
_JUDGING = (
    "^(?:is|are|was|were|does|do) (?:\\S+ )*(?:good|bad|normal|a lot|worth it|worth the|too \\w+"
    "|decent"
    "|reasonable|a problem|high|low)"
)
_PLAINLY = (
    "simply|simple (?:terms|words)|plain (?:english|words)|like i am|layman|dumb it|for dummies"
    "|eli5|no jargon"
)
_WITH_FIGURES = (*_DESCRIBED, "hindsight", "sources", "market", "dreams", "needs", "condition")
_KINDS_OF_FIGURE = {
    "what price|which price": r"(?:at|to|from) \$\d",
    "%|percent\\w*": r"\d%",
    "^when|what time|what day|how long ago": r" ago|just now|\d:\d\d|[Ww]ithin|[Ii]n (?:\d|one)",
    "how long": r"minute|hour|day|week",
    "how much(?! longer| time)|in dollars": r"\$\d",
}
_RELATED, _MOST_WEIGHED = 0.3, 8  # the least cosine with the question, and of how many sentences
_DATED = re.compile(r"(?:on|Since|From) \d+ \w+ \d\d:\d\d")
_OF_A_WHOLE_LIFE = ("accuracy", "luck", "strategy", "funding", "guesses", "habits", "taught")
_OF_THE_PRESENT = ("position", "limits", "volatility", "exit_plan", "lifespan", "condition")
_CHANGED_BY_A_MEAL = ("condition", "lifespan", "money", "needs", "worries", "anxious")


def focused(context: AnswerContext, reply: Reply) -> Reply:
    question, topic = context.question, context.question.topic
    if question.figure:
        figure, span = question.figure, question.span or reply.span
        when = f"{span.name.rstrip(',')}." if span else reply.when
        when = told(*filter(_DATED.search, sentences(figure))) or when
        return replace(reply, text=figure, how_much=question.gap or figure, span=span, when=when)
    lead = None
    if topic in _TIMED and question.has(
        "how (?:long|many \\w+) (?:have|has) .*(?:been|had|held)|since when"
    ):
        lead = reply.when
    elif topic in _TIMED and question.has(
        "how long|until when|^when (?:does|will) .*(?:end|expire|close)"
    ):
        lead = reply.how_long
    elif topic in _TIMED and (
        question.has("what time")
        or (question.has("^when (?:did|was)") and " ago" not in reply.text)
    ):
        lead = reply.when
    elif topic in _DESCRIBED and question.has(_PLAINLY) and reply.simpler:
        return replace(reply, text=reply.simpler)
    elif topic in _DESCRIBED and question.has(_JUDGING):
        lead = reply.is_good
    elif topic in _EXPLAINED and question.has("^why|how come") and "because" not in reply.text:
        why = (reply.reasons, reply.text) if topic in _REASON_FIRST else (reply.text, reply.reasons)
        return replace(reply, text=without_repeats(*why))
    lead = lead or _what_was_left_out(question, reply)
    is_outdated = topic in _CHANGED_BY_A_MEAL and "feeding" in context.status.unread
    unread = context.status.unread if is_outdated else None
    text = without_repeats(unread, _unmet_span(context, reply), lead, reply.text)
    meal = reply.meal_in_how_much if lead and lead in (reply.how_much or "") else reply.meal
    return replace(reply, text=told(None if unread else verdict(context, text), text), meal=meal)


def _unmet_span(context: AnswerContext, reply: Reply) -> str | None:
    """Owns up where a stretch of time was asked for, and the figures are not of it."""
    span, topic = context.span, context.question.topic
    if context.question.is_restated:
        return None
    if not span or span.start <= context.golem.born_at or not re.search(r"\d", reply.text):
        return None
    if topic in _OF_A_WHOLE_LIFE:
        return "I keep that only for my whole life, and not for a part of it."
    if topic in _OF_THE_PRESENT and span.end < context.vitals.at:
        return "I can give that only as it stands now."
    return None


def _what_was_left_out(question: Question, reply: Reply) -> str | None:
    """A sentence kept for a follow-up, where only that has the kind of figure asked for."""
    prepared = told(reply.how_much, reply.when, reply.how_long, reply.reasons)
    for signs, figure in _KINDS_OF_FIGURE.items():
        if question.topic in _WITH_FIGURES and question.has(signs):
            if re.search(figure, reply.text):
                return None
            return next((each for each in sentences(prepared) if re.search(figure, each)), None)
    return None


def without_repeats(*texts: str | None) -> str:
    """Leaves out each sentence whose words have been said."""
    kept: list[str] = []
    for sentence in (each for text in texts if text for each in sentences(text)):
        is_said = any(f" {plain(sentence)} " in f" {plain(each)} " for each in kept)
        if sentence in ("Yes.", "No.") or not is_said:
            kept.append(sentence)
    return told(*kept)


def freshened(text: str, said: str, thread: Thread, after: Thread | None) -> str:
    """Where a new question would get the last answer again, it adds what bears on it, if any."""
    if not after or thread.topic in topics.ASIDES or plain(said) == plain(after.question):
        return text
    if not set(sentences(text)) <= {*sentences(after.spoken), *sentences(after.reply)}:
        return text
    encode = listener.loaded().encoder.encode
    prepared = told(thread.reasons, *thread.follow_ups.values())
    unsaid = [each for each in sentences(prepared) if each and each not in after.spoken]
    asked = encode(plain(said))
    nearness = {each: float(encode(plain(each)) @ asked) for each in unsaid[:_MOST_WEIGHED]}
    best = max(nearness, key=nearness.__getitem__, default="")
    if best and nearness[best] >= _RELATED:
        return without_repeats(*((best, text) if thread.offer else (text, best)))
    return text if thread.offer or text != after.spoken else told("It is as I said.", text)
