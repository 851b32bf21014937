"""What a clause means, given what was said before it."""

import re
from dataclasses import replace

from apps.voice.reasoner import explanations, kin, neighbours
from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.understanding import clauses, listener, names, phrasebook, ranked, times, topics
from apps.voice.understanding.question import Question
from apps.voice.understanding.wording import plain, whole_words

# Under the first score it says that it does not follow, and under the second it asks.
POSSIBLE, LIKELY, SURE = 0.14, 0.22, 0.45
_CLEAR = 0.55
_FOR_AN_ORDER = 0.3
_MOST_READINGS = 4
_IN_CONTEXT = 0.08  # added to a reading that fits the last answer

_THING = whole_words("it|its|that one|this one|that(?! (?:trade|dream|rule|belief|painting|piece))")
_AS_FIRST_WORDS = {"simpler": "about_portal", "how_long": "lifespan", "how_much": "money"}
_SHOWS_THE_EFFECT = {  # of an offer that was taken
    **dict.fromkeys(("feed", "what_if_fed"), "condition"),
    **dict.fromkeys(("pause", "resume", *topics.STEERS), "doing"),
}
_POINTING = "it|that|this|there|those|so|then"
_NEVER_ASKED = (*topics.OWNERS_NEWS, "farewell", "yes", "affection", "introduction")
_PERSON = whole_words("she|he|her|him|his|hers")
_PEOPLE = whole_words("they|them|their")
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
_AHEAD = ("outlook", "forecast", "lifespan", "what_if_left", "what_if_fed")
_WITH_A_FIGURE = (
    "feed", "alert", "rule", "forecast", "outlook", "what_if_price", "what_if_fed", "buy", "hold",
)  # fmt: skip
_KEPT = (*topics.OWNERS_NEWS, "introduction", "forecast", "recall", "my_name")
_KIN_MAY_BE_IN = (
    "legacy",
    *topics.ABOUT_KIN,
    "withdraw",
    "about_death",
    "about_privacy",
    "owner_fact",
)


def understood(context: AnswerContext, said: str) -> Question:
    question, after = _read(context, said), context.after
    if names.stated_name(said):
        return replace(question, topic="introduction")
    if after and (
        continued := _chosen(context, question, after) or _varied(context, question, after)
    ):
        return continued
    if after and after.offer and plain(said) == "why" and len(said) == 1:
        return replace(question, topic="yes")  # "y" is short for either
    if after and after.topic in _KEPT and question.has("^forget (?:that|it|about it)"):
        return replace(question, topic="forget", text="forget that")
    if explanations.asks_for_a_term(question.text):
        return replace(question, topic="term")
    question = _classified(_with_people(question, after), after)
    return _completed(context, _with_span(context, question, after), after) if after else question


def _read(context: AnswerContext, said: str, topic: str = "unknown") -> Question:
    relatives = [
        names.Relative(each.pk, each.name, context.is_ancestor(each)) for each in context.relatives
    ]
    text, named = names.masked(said, context.golem.name, relatives)
    return Question(topic, said, listener.loaded().respelled(clauses.core(text)), named)


def _chosen(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    """The answer to "do you mean this or that?"."""
    picks = (place for signs, place in _CHOICES.items() if question.has(signs))
    place = next(picks, None) if len(question.text.split()) <= 4 else None
    if place is None or place >= len(after.perhaps):
        return None
    return _read(context, after.question, after.perhaps[place])


def _varied(context: AnswerContext, question: Question, after: Thread) -> Question | None:
    """The last question again, with another time, figure or Golem."""
    text, topic = question.text, after.topic
    again = replace(
        _read(context, after.question, topic), kin=after.kin if topic in topics.ABOUT_KIN else ()
    )
    if _EARLIER.search(text) and topic in _OVER_TIME:
        return replace(again, place=after.place + 1)
    if _OWN_TURN.search(text):
        own = kin.measure_in(replace(context, question=again)) if again.kin else None
        return replace(again, topic=own or "condition", kin=())
    rest = times.without_times(text)
    if rest != text and _is_glue(rest):
        topic = (
            topic
            if topic in (*_OVER_TIME, *_AHEAD)
            else "outlook"
            if question.has("tomorrow|next")
            else "news"
        )
        said = f"{times.without_times(plain(after.question))} {text}"
        return replace(_read(context, said, topic), kin=again.kin)
    others = re.sub("your (?:sibling|parent)", "", text)
    if question.kin and _is_glue(others):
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
        return _read(context, f"feed {figure}", "feed")
    said = after.question
    dated = re.compile(r" ?(?:minute|hour|day|week|month|year|[ap]m\b|[hd]\b)")
    old = next((each for each in _NUMBER.finditer(said) if not dated.match(said, each.end())), None)
    if old is None:
        return _read(context, f"{said} {figure}", after.topic)
    if "%" in old[0] and "%" not in figure and float(figure) <= 100:
        figure += "%"
    return _read(context, said[: old.start()] + figure + said[old.end() :], after.topic)


def _with_people(question: Question, after: Thread | None) -> Question:
    """ "She" is the Golem last spoken of, unless the owner has been telling of their own life."""
    if not (after and after.kin) or question.kin or after.topic in (*topics.OWNERS_NEWS, "recall"):
        return question
    text = _PERSON.sub("your sibling", question.text)
    if after.topic in (*topics.ABOUT_KIN, "siblings"):
        text = _PEOPLE.sub("your sibling", text)
    return question if text == question.text else replace(question, text=text, kin=after.kin)


def _classified(question: Question, after: Thread | None) -> Question:
    readings = _readings(question, after)
    best = readings[0]
    if best.topic in neighbours.REPHRASED:
        topic, text = neighbours.meaning_of(best.topic, after.topic if after else "")
        kin = after.kin if after and topic in topics.ABOUT_KIN else ()
        return replace(best, topic=topic, said=text, text=text, kin=kin)
    if not after:
        best = replace(best, topic=_AS_FIRST_WORDS.get(best.topic, best.topic))
    elif (
        after.topic in ("owner_low", "owner_loss")
        and best.has("(?:should|do|can) i|i should|in my place|advice")
        and not best.has("you$|feed|eth")
    ):
        return replace(best, topic="owner_dilemma", score=SURE)
    if (
        best.topic == "compare"
        and after
        and after.topic in topics.ABOUT_KIN
        and best.has("(?:than|to|with) you$")
    ):
        return replace(best, text=f"{best.text} {plain(after.question)}", kin=after.kin)
    is_harmless = best.topic in ("unknown", *topics.OWNERS_NEWS, *topics.ASIDES)
    least = POSSIBLE if is_harmless else _FOR_AN_ORDER if best.topic in topics.ORDERS else LIKELY
    return best if best.score >= least or question.kin else _doubted(question, readings, after)


def _readings(question: Question, after: Thread | None) -> list[Question]:
    """As it stands and with "it" spelled out, the likeliest first."""
    readings = [
        replace(question, topic=topic, score=score) for topic, score in ranked(question.text)
    ]
    if question.kin:
        return [each for each in readings if each.topic in _KIN_MAY_BE_IN]
    if question.said.rstrip().endswith("?"):
        readings = [each for each in readings if each.topic not in _NEVER_ASKED]
    first = readings[0]
    if not after:
        alone = [each for each in readings if each.topic not in topics.FOLLOW_UPS]
        return alone if alone[0].score >= LIKELY else readings
    if first.score >= _CLEAR and _needs_no_subject(first.topic, after):
        return readings
    subject = after.subject or neighbours.subject_of(after.topic)
    spelled = _THING.sub(subject, question.text, count=1) if subject else question.text
    if spelled != question.text:
        readings += [
            replace(
                question,
                topic=topic,
                text=spelled,
                score=score,
                kin=after.kin * (topic in topics.ABOUT_KIN),
            )
            for topic, score in ranked(spelled)[:_MOST_READINGS]
            # Naming the subject always suggests the last topic, so that takes more to believe.
            if topic not in topics.FOLLOW_UPS and (topic != after.topic or score >= _CLEAR)
        ]
    weighed = [replace(each, score=_in_context(each, after)) for each in readings]
    return sorted(weighed, key=lambda each: -each.score)


def _needs_no_subject(topic: str, after: Thread) -> bool:
    general = ("why", "more", "sure", "simpler", "yes", "no", *topics.ASIDES, *neighbours.REPHRASED)
    return topic in general or topic in after.follow_ups


def _in_context(reading: Question, after: Thread) -> float:
    if reading.topic in topics.FOLLOW_UPS and not _needs_no_subject(reading.topic, after):
        return reading.score / 2
    goes_on = reading.topic in (*topics.FOLLOW_UPS, *neighbours.REPHRASED) and reading.has(
        _POINTING
    )
    is_near = reading.topic not in topics.ORDERS and neighbours.are_neighbours(
        reading.topic, after.topic
    )
    return reading.score + _IN_CONTEXT * (goes_on or is_near)


def _doubted(question: Question, readings: list[Question], after: Thread | None) -> Question:
    """A remark is taken as one, and over a question it asks."""
    question = replace(question, score=readings[0].score)
    if question.has("^(?:my|i am|i have|i was|i had|i just|we)") and not question.is_asked:
        topic = next(each.topic for each in readings if each.topic in topics.OWNERS_NEWS)
        return replace(question, topic=topic)
    if (
        after
        and "is_good" in after.follow_ups
        and question.has("^(?:that|it|you are|sounds|seems)")
    ):
        return replace(question, topic="is_good")
    likeliest = dict.fromkeys(each.topic for each in readings[:3] if each.score >= POSSIBLE)
    perhaps = tuple(topic for topic in likeliest if _can_be_suggested(topic))[:2]
    return replace(question, topic="unsure" if perhaps else "unknown", perhaps=perhaps)


def _can_be_suggested(topic: str) -> bool:
    if topic in ("unknown", "term", *topics.FOLLOW_UPS, *neighbours.REPHRASED):
        return False
    return phrasebook.sayings()[topic][0].endswith("?") or topic in (
        *topics.STEERS,
        "pause",
        "resume",
    )


def _with_span(context: AnswerContext, question: Question, after: Thread) -> Question:
    """ "And lending?" is of the same days as the question before it."""
    now, last = context.vitals.at, plain(after.question)
    goes_on = re.match(r"(?:and|what about|how about)\b", question.said, re.I) or (
        after.topic in ("news", "performance")
        and question.topic in ("performance", "sources")
        and question.has("did|that|was")
    )
    if not (goes_on and question.topic in _OVER_TIME) or times.names_a_time(question.text):
        return question
    if not times.span_in(last, now):
        return question
    when = " ".join(word for word in last.split() if word not in times.without_times(last).split())
    return replace(
        question, said=f"{question.said} {when}", text=f"{question.text} {when}", place=after.place
    )


def _completed(context: AnswerContext, question: Question, after: Thread) -> Question:
    """The answer to a question of its own, or the other half of a rule."""
    if question.topic == "is_good" and question.has("work|help|helped") and not after.offer:
        return replace(question, topic=_SHOWS_THE_EFFECT.get(after.topic, "is_good"))
    is_statement = "?" not in question.said and not question.has("you|your")
    if (
        after.topic == "rule"
        and question.topic in ("rule", "sell", "hold")
        and not question.has("buy")
    ):
        return _read(context, f"{after.question}; {question.said}", "rule")
    if after.topic == "rule" and question.has("bars?|candles?|chart") and not question.is_asked:
        return _read(context, f"{after.question}; {question.said}", "rule")
    if after.asks == "rule" and question.topic in ("rule", "buy") and not question.has("sell"):
        return (
            _read(context, f"{question.said}; {after.question}", "rule")
            if "sell" in after.question
            else question
        )
    if after.asks == "introduction" and names.owner_name(question.said) and question.score < 0.8:
        return replace(question, topic="introduction")
    if (
        after.asks == "forecast"
        and question.has(f"{topics.RISING}|{topics.FALLING}")
        and is_statement
    ):
        return replace(question, topic="forecast")
    if after.asks in topics.OWNERS_NEWS and is_statement and question.topic != "owner_danger":
        is_vague = question.score < SURE or question.topic == "unknown"
        if is_vague and len(question.text.split()) > 1:
            return replace(question, topic=after.asks, score=SURE)
    return question
