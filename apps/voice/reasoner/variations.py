"""A clause that asks the last question again, with another time, figure or Golem."""

import re
from dataclasses import replace

from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.reasoner.comparisons import measure_in
from apps.voice.understanding import clauses, listener, names, times, topics
from apps.voice.understanding.question import Question
from apps.voice.understanding.wording import plain, whole_words

_NUMBER = re.compile(r"\$?\d(?:[\d.,]*\d)?(?: ?(?:k\b|%|percent\b))?")
# What is left of "and what about yesterday?" or "no, make it 20" without its one new detail.
_GLUE = whole_words(
    "and|what|how|about|for|in|over|on|the|then|so|ok|but|since|just|only|during|at|by|if|it|is|was"
    "|make|that|no|yes|yeah|actually|instead|say|try|maybe|let us|do|of|i|meant|mean|wait|sorry"
    "|change|to|please|same|now|with|a|rather|better|hmm|dollars|bucks|percent|k|\\$|%|go|end|eth"
)
_OWN_TURN = whole_words("^(?:and |what about |how about )+(?:you|yours|yourself)$")
_EARLIER = whole_words("(?:day|week|hour|night) before(?: that)?$|previous (?:day|week)$")
_CHOICES = {"first|former|1|yes|yeah|yep|right|correct": 0, "second|latter|2|other|last": 1}
_OVER_TIME = (
    "money", "costs", "fees", "performance", "sources", "lending", "tally", "shadow", "news",
    "market", "best_trade", "worst_trade", "sibling",
)  # fmt: skip
_EXTREME = whole_words("best|worst|most|least|(?:bigg|larg|small|high|low|cheap)est")
_RANKED = ("costs", "strategy", "performance", "money", "market", "compare")
_AHEAD = ("outlook", "forecast", "lifespan", "what_if_left", "what_if_fed")
_WITH_A_FIGURE = (
    "feed", "alert", "rule", "forecast", "outlook", "what_if_price", "what_if_fed", "buy", "hold",
)  # fmt: skip


def read(context: AnswerContext, said: str, topic: str = "unknown") -> Question:
    relatives = [
        names.Relative(each.pk, each.name, context.is_ancestor(each)) for each in context.relatives
    ]
    text, named = names.masked(said, context.golem.name, relatives)
    return Question(topic, said, listener.loaded().respelled(clauses.core(text)), named)


def chosen(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    """The answer to "do you mean this or that?"."""
    picks = (place for signs, place in _CHOICES.items() if question.has(signs))
    place = next(picks, None) if len(question.text.split()) <= 4 else None
    if place is None or place >= len(after.perhaps):
        return None
    return read(context, after.question, after.perhaps[place])


def varied(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    """The last question again, with another time, figure or Golem."""
    text, topic = question.text, after.topic
    again = replace(
        read(context, after.question, topic), kin=after.kin if topic in topics.ABOUT_KIN else ()
    )
    if _EARLIER.search(text) and topic in _OVER_TIME:
        return replace(again, place=after.place + 1)
    if _OWN_TURN.search(text):
        own = measure_in(replace(context, question=again)) if again.kin else None
        return replace(again, topic=own.split()[0] if own else "condition", kin=())
    extreme, last = _EXTREME.search(text), _EXTREME.search(again.text)
    if extreme and last and topic in _RANKED and _is_glue(_EXTREME.sub("", text)):
        return replace(read(context, again.text.replace(last[0], extreme[0]), topic), kin=again.kin)
    rest = times.without_times(text)
    if rest != text and _is_glue(rest) and question.has("^(?:and )?eth") and topic not in _AHEAD:
        return replace(question, topic="market")
    if rest != text and _is_glue(rest):
        topic = (
            topic
            if topic in (*_OVER_TIME, *_AHEAD)
            else "outlook"
            if question.has("tomorrow|next")
            else "news"
        )
        said = f"{times.without_times(plain(after.question))} {text}"
        return replace(read(context, said, topic), kin=again.kin)
    others = re.sub("your (?:sibling|parent)", "", text)
    if question.kin and _is_glue(others) and not question.has("^(?:how )?(?:is|was)"):
        is_dead = any(each.pk in question.kin and not each.is_alive for each in context.relatives)
        topic = (
            topic if topic == "compare" or (is_dead and topic in topics.ABOUT_KIN) else "sibling"
        )
        return replace(again, topic=topic, kin=question.kin)
    figures = question.figures()
    if len(figures) == 1 and (topic in _WITH_A_FIGURE or after.offer.startswith("/feed")):
        bare = _NUMBER.sub("", text)
        if _is_glue(bare) or (
            bare == text and sum(not _is_glue(word) for word in text.split()) == 1
        ):
            unit = "%" * (figures[0].unit == "percent")
            return _with_figure(context, after, f"{figures[0].value:f}{unit}")
    return None


def _is_glue(text: str) -> bool:
    return not _GLUE.sub("", text).strip()


def _with_figure(context: AnswerContext, after: Thread, figure: str) -> Question:
    if after.topic == "feed" or after.topic not in _WITH_A_FIGURE:
        return read(context, f"feed {figure}", "feed")
    said = after.question
    dated = re.compile(r" ?(?:minute|hour|day|week|month|year|[ap]m\b|[hd]\b)")
    old = next((each for each in _NUMBER.finditer(said) if not dated.match(said, each.end())), None)
    if old is None:
        return read(context, f"{said} {figure}", after.topic)
    if "%" in old[0] and "%" not in figure and float(figure) <= 100:
        figure += "%"
    return read(context, said[: old.start()] + figure + said[old.end() :], after.topic)


def with_span(context: AnswerContext, question: Question, after: Thread) -> Question:
    """ "And lending?" is of the same days as the question before it."""
    now, last = context.vitals.at, plain(after.question)
    goes_on = (
        re.match(r"(?:and|what about|how about)\b", question.said, re.I)
        or question.has("same (?:time|period)")
        or (after.topic == question.topic == "tally" and question.has("any|those|them"))
        or (
            after.topic in ("news", "performance")
            and question.topic in ("performance", "sources")
            and question.has("did|that|was")
        )
    )
    if not (goes_on and question.topic in _OVER_TIME) or times.names_a_time(question.text):
        return question
    if not times.span_in(last, now):
        return question
    when = " ".join(word for word in last.split() if word not in times.without_times(last).split())
    return replace(
        question, said=f"{question.said} {when}", text=f"{question.text} {when}", place=after.place
    )
