"""A clause that asks the last question again, with another time, figure or Golem."""

import re
from dataclasses import replace

from apps.common.amounts import in_digits
from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.reasoner.comparisons import measure_in
from apps.voice.reasoner.flows import FLOWS
from apps.voice.reasoner.spans import OVER_TIME
from apps.voice.understanding import clauses, listener, names, quantities, times, topics
from apps.voice.understanding.question import Question
from apps.voice.understanding.wording import plain, whole_words

_NUMBER = re.compile(r"\$?\d(?:[\d.,]*\d)?(?: ?(?:k\b|%|percent\b))?")
# What is left of "and what about yesterday?" or "no, make it 20" without its one new detail.
_GLUE = whole_words(
    "and|what|how|about|for|in|over|on|the|then|so|ok|but|since|just|only|during|at|by|if|it|is|was"
    "|make|that|no|yes|yeah|actually|instead|say|try|maybe|let us|do|of|i|meant|mean|wait|sorry"
    "|last|not|whole|entire|all|from|asking|asked|am|past|far|there|again|alone|figure|number"
    "|change|to|please|same|now|with|a|rather|better|hmm|dollars|bucks|percent|k|\\$|%|go|end|eth"
    "|like|around|roughly"
)
_REACHING = whole_words("(?:(?:goes|gets|went|back|up|down) )+to|hits|reaches|back")
_DANGLING = re.compile(r"(?: (?:since|between|and|what|about|the))+$")  # of the time taken out
_OWN_TURN = whole_words("^(?:and |what about |how about |ok )*(?:you|yours|yourself)(?: then)?$")
_AT_A_TIME = whole_words("over|on|in|for|the|same|period|time|that|day")
_AT_BIRTH = "(?:when|since) you (?:were )?(?:born|hatched|started)"
_A_DAY = whole_words("day|night")
_EARLIER = whole_words(
    "(?:day|week|hour|night) before(?: that)?$|(?:previous|prior) (?:day|week|night)$"
    "|^(?:and |what about |how about )*(?:the one )?(?:before that|before|earlier)$"
)
_LATER = whole_words("day after(?: that)?$|(?:next|following) day$")
_THE_FIRST = whole_words(
    "^(?:\\w+ ){0,4}the (?:first|other|earlier|previous|original)"
    "(?: one| amount| option)?(?: then)?$"
)
_CHOICES = {"first|former|1|yes|yeah|yep|right|correct": 0, "second|latter|2|other|last": 1}
_AHEAD = ("outlook", "forecast", "lifespan", "what_if_left", "what_if_fed")
_WITH_A_FIGURE = (
    "feed", "alert", "rule", "forecast", "outlook", "what_if_price", "what_if_fed", "buy", "hold",
    "settings_order", "withdraw", "sell", "venue_order", "short", "art_order",
)  # fmt: skip


def read(context: AnswerContext, said: str, topic: str = "unknown") -> Question:
    if said not in context.clauses:
        context.clauses[said] = _as_heard(context, said)
    return replace(context.clauses[said], topic=topic)


def _as_heard(context: AnswerContext, said: str) -> Question:
    relatives = [
        names.Relative(each.pk, each.name, context.is_ancestor(each)) for each in context.relatives
    ]
    text, named = names.masked(said, context.golem.name, relatives)
    return Question("unknown", said, listener.loaded().respelled(clauses.core(text)), named)


def chosen(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    """The answer to "do you mean this or that?"."""
    picks = (place for signs, place in _CHOICES.items() if question.has(signs))
    place = next(picks, None) if len(question.text.split()) <= 4 else None
    if place is None or place >= len(after.perhaps):
        return None
    return read(context, after.question, after.perhaps[place])


def asked_again(context: AnswerContext, thread: Thread) -> Question:
    return replace(
        read(context, thread.question, thread.topic),
        kin=thread.kin if thread.topic in topics.ABOUT_KIN else (),
        span=thread.timed_span,
    )


def _neighbouring_span(
    context: AnswerContext, question: Question, after: Thread
) -> times.Span | None:
    """ "And the day before?", or after."""
    text, now = question.text, context.vitals.at
    step, known = bool(_EARLIER.search(text)) - bool(_LATER.search(text)), after.timed_span
    if not (step and after.topic in OVER_TIME and (known or _A_DAY.search(text))):
        return None
    if question.has("than|vs|versus|compare\\w*") or (after.focus and question.has("one")):
        return None
    span = (known or times.day_of(now, now)).earlier(step)
    return span._replace(end=min(span.end, now))


def is_own_turn(question: Question) -> bool:
    return (
        _OWN_TURN.search(_AT_A_TIME.sub("", times.without_times(question.text)).strip()) is not None
    )


def varied(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    """The last question again, with another time, figure or Golem."""
    text, topic = question.text, after.topic
    again = asked_again(context, after)
    if span := _neighbouring_span(context, question, after):
        return replace(again, span=span)
    if after.previous and _THE_FIRST.search(text):
        is_undone = topic == "alert" and question.has("cancel|remove|delete|scrap|drop")
        return read(context, "cancel " * is_undone + after.previous, topic)
    if after.is_timed and question.has("^(?:and |what about |how about )(?:right )?now$"):
        return read(context, f"{times.without_times(plain(after.question))} now", topic)
    if is_own_turn(question):
        own = measure_in(replace(context, question=again)) if again.kin else None
        return replace(again, topic=own.split()[0] if own else "condition", kin=())
    if retimed := _retimed(context, question, after):
        return replace(retimed, kin=again.kin)
    if swapped := _with_another_sum(context, question, again):
        return swapped
    others = re.sub("your (?:sibling|parent)", "", text)
    if question.kin and is_glue(others) and not question.has("^(?:how )?(?:is|was)"):
        is_dead = any(each.pk in question.kin and not each.is_alive for each in context.relatives)
        is_kept = topic in ("compare", "kin_bond") or (is_dead and topic in topics.ABOUT_KIN)
        topic = topic if is_kept else "sibling"
        named = (each for each in context.relatives if each.pk in question.kin)
        if topic == "lineage" and not any(map(context.is_ancestor, named)):
            topic = "kin_bond" if again.has("inherit\\w*|learn\\w*|from") else "sibling"
        return replace(again, topic=topic, kin=question.kin)
    return _refigured(context, question, after)


def _refigured(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    topic, question = after.topic, replace(question, said=in_digits(question.said))
    text, figures = in_digits(question.text), question.figures()
    has_a_figure = topic in _WITH_A_FIGURE or after.offer.startswith("/feed")
    if len(figures) != 1 or not (
        has_a_figure and is_glue(_REACHING.sub("", _NUMBER.sub("", text)))
    ):
        return None
    unit = "%" * (figures[0].unit == "percent")
    return _with_figure(context, after, f"{figures[0].value:f}{unit}")


def _with_another_sum(
    context: AnswerContext, question: Question, again: Question
) -> Question | None:
    """ "And on dreams?", after a question on what rent has cost."""
    new, old = quantities.flows_in(question.text), quantities.flows_in(again.text)
    if len(new) != 1 or not old or again.topic not in OVER_TIME or question.kin:
        return None
    if question.has("is|was"):
        return None
    signs = quantities.INCOMES | quantities.COSTS
    if new[0] not in signs or not is_glue(whole_words(signs[new[0]]).sub("", question.text)):
        return None
    is_cost = new[0] in quantities.COSTS
    if is_cost != (again.topic in ("costs", "fees")) and not (is_cost and question.has("on")):
        return None
    asked = f"how much did you {'spend on' if is_cost else 'make from just'} {new[0]}"
    if rate := quantities.rate_in(again.text):
        asked += f" per {rate[0]}"
    return replace(read(context, asked, FLOWS[new[0]][1]), span=again.span)


def _retimed(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    text, topic = question.text, after.topic
    if (
        topic == "market"
        and question.has(_AT_BIRTH)
        and is_glue(whole_words(_AT_BIRTH).sub("", text))
    ):
        return read(context, "eth since your birth", topic)
    if (rest := times.without_times(text)) == text or not is_glue(rest):
        return None
    if question.has("more|another") and topic not in _AHEAD:
        return None
    if question.has("^(?:and )?eth") and topic not in _AHEAD:
        return replace(question, topic="market")
    if after.focus and topic in ("trade", "sale", "purchase", "position", "dreams"):
        if after.focus.number is not None:
            rank = f"{after.order} " * (after.order in ("best", "worst"))
            return read(context, f"the {rank}{after.focus.kind} {text}", topic)
        topic = "tally" if after.focus.kind == "trade" else topic
    if topic not in (*OVER_TIME, *_AHEAD, "ranges"):
        topic = "outlook" if question.has("tomorrow|next") else "news"
    wanted = re.split(r"(?<=\w) not ", text)[0]  # "today, not yesterday"
    asked = _DANGLING.sub("", times.without_times(plain(after.question)))
    return read(context, f"{asked} {wanted}", topic)


def is_glue(text: str) -> bool:
    return not _GLUE.sub("", text).strip()


def _with_figure(context: AnswerContext, after: Thread, figure: str) -> Question:
    if after.topic == "feed" or after.topic not in _WITH_A_FIGURE:
        return read(context, f"feed {figure}", "feed")
    said = in_digits(after.question)
    dated = re.compile(r" ?(?:minute|hour|day|week|month|year|[ap]m\b|[hd]\b)")
    old = next((each for each in _NUMBER.finditer(said) if not dated.match(said, each.end())), None)
    if old is None:
        return read(context, f"{said} {figure}", after.topic)
    if "%" in old[0] and "%" not in figure and float(figure) <= 100:
        figure += "%"
    return read(context, said[: old.start()] + figure + said[old.end() :], after.topic)
