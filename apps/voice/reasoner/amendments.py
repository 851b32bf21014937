"""A clause that changes or takes up what was just offered, ordered or told."""

import re
from dataclasses import replace
from decimal import Decimal

from apps.common.amounts import in_digits
from apps.golems.mind.protocol.terms import DOLLAR
from apps.voice.reasoner import kin
from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.reasoner.variations import is_glue, read
from apps.voice.understanding import names, times, topics
from apps.voice.understanding.question import Question
from apps.voice.understanding.wording import plain, whole_words

_EASING = "(?:(?:ok|yes|yeah|sure|fine|right|good|great|alright|then|please|just|go on|let us) )*"
# Consent in the verb of the thing itself, as "add it" is for a rule.
_TAKING_UP = re.compile(
    f"{_EASING}(?:add|send|set|learn|teach|take|use|try|apply|save|do|give you|feed(?: you)?|go"
    f" with"
    "|have) (?:it|that|this|that much|that amount)(?: up| then| please| anyway| now)*"
)
_SCALES = {"double|twice": Decimal(2), "triple": Decimal(3), "half|halve": Decimal("0.5")}
_STEPS = {"plus|another|more|extra|on top": 1, "minus|less|off": -1}
_OF_A_CHANGE = whole_words(
    "|".join((*_SCALES, *_STEPS, "as much|much|amount|add|give|you|an|take|\\d\\S*"))
)
_UNTIL = whole_words("until|till|til|rest|day|while|bit|morning|i am back|an?")
_A_DAY = re.compile(r"(?i)\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|weekends?|tomorrow)\b")
_A_LENGTH = re.compile(r"(?i)\b(?:\d+|an?) (?:hour|day|week)s?\b")
_REMOVING_ONE = (
    "(?:cancel|remove|delete|scrap|drop|clear|rid of) (?:the \\S+(?: one)?|both|all|them.*)$"
)
_CORRECTING = re.compile(
    r"(?i)^(?:(?:no|sorry|oops|wait|actually|i meant?|make (?:it|that)|it'?s|spel[lt]\w*)\W+)+"
    r"(?P<name>[^\W\d_]+)(?:,? (?:with|not) .*)?\W*$"
)
_WITH_A_SUM = ("withdraw", "buy", "sell", "venue_order", "short", "art_order")
_FEEDING = (
    "feed\\w*|fed|meal|food|(?:giv\\w+|send\\w*|pay|gift) you|for you|to you|yours|here|top|deposit"
    "|^(?:\\w+ )?have"
)


def kept_to_its_act(context: AnswerContext, question: Question) -> Question | None:
    """A bare sum sounds like a meal, but after another order with a sum it amends that order."""
    if not (after := context.after):
        return None
    typed = read(context, question.typed)
    is_a_sum = typed.has("\\d\\S*|half|double") and is_glue(_OF_A_CHANGE.sub("", typed.text))
    is_amended_already = question.topic == after.topic != "sibling"
    if question.topic != "feed" and (is_amended_already or not is_a_sum):
        return None
    if typed.has(_FEEDING) or (typed.has("take (?!out|back)\\S+") and after.topic != "withdraw"):
        return None
    if after.topic in _WITH_A_SUM:
        return replace(read(context, after.question, after.topic), is_recognised=True)
    order = replace(read(context, after.question), kin=after.kin)
    return kin.order_for_another(context, order) if after.topic == "sibling" else None


def amended(context: AnswerContext, said: str) -> Question | None:
    if not (after := context.after):
        return None
    typed = read(context, said)
    readers = (_taken_up, _resized, _retimed, _at_another_time, _renamed, _alert_removed)
    found = next(filter(None, (each(context, typed, after) for each in readers)), None)
    return found and replace(found, typed=said)


def _taken_up(context: AnswerContext, typed: Question, after: Thread) -> Question | None:
    if after.offer and typed.said.casefold() == "y":  # with no offer, it is short for "why"
        return replace(typed, topic="yes")
    if "?" in typed.said or not _TAKING_UP.fullmatch(typed.text):
        return None
    if after.offer:
        return replace(typed, topic="yes")
    return read(context, f"feed {after.meal / DOLLAR:.2f}", "feed") if after.meal else None


def _resized(context: AnswerContext, typed: Question, after: Thread) -> Question | None:
    """ "Double it", or "plus another 2", of a meal that is on offer."""
    if not after.offer.startswith("/feed"):
        return None
    text = plain(in_digits(typed.said))
    change = replace(typed, said=text, text=text)
    if not is_glue(_OF_A_CHANGE.sub("", text)):
        return None
    meal, sums = Decimal(after.offer.split()[1]), [each.value for each in change.figures()]
    scale = next((by for signs, by in _SCALES.items() if change.has(signs)), None)
    step = next((by for signs, by in _STEPS.items() if change.has(signs)), None)
    if scale and not sums:
        meal *= scale
    elif step and len(sums) == 1:
        meal += step * sums[0]
    else:
        return None
    return read(context, f"feed {meal:.2f}", "feed")


def _retimed(context: AnswerContext, typed: Question, after: Thread) -> Question | None:
    """ "Just for an hour", of a pause or a steer."""
    if after.topic not in ("pause", *topics.STEERS[:4]) or not times.names_a_time(typed.text):
        return None
    if not is_glue(_UNTIL.sub("", times.without_times(typed.text))):
        return None
    order = times.without_times(plain(after.question))
    return read(context, f"{order} {typed.text}", after.topic)


def _at_another_time(context: AnswerContext, typed: Question, after: Thread) -> Question | None:
    """ "Actually Tuesdays", or "make it 3 days", of a rule or a forecast."""
    if after.topic not in ("rule", "forecast"):
        return None
    for kind in (_A_DAY, _A_LENGTH):
        new, old = kind.search(typed.text), [*kind.finditer(after.question)]
        if new and old and is_glue(kind.sub("", typed.text)):
            start, end = old[-1].span()
            return read(
                context, after.question[:start] + new[0] + after.question[end:], after.topic
            )
    return None


def _renamed(context: AnswerContext, typed: Question, after: Thread) -> Question | None:
    found = _CORRECTING.match(typed.said) if after.topic in ("introduction", "my_name") else None
    if not (found and found["name"].istitle() and names.stated_name(f"call me {found['name']}")):
        return None
    return read(context, f"call me {found['name']}", "introduction")


def _alert_removed(context: AnswerContext, typed: Question, after: Thread) -> Question | None:
    """ "Cancel the first one", of the alerts that are set."""
    is_removing = not after.offer and typed.has(_REMOVING_ONE)
    is_choosing = after.offer.startswith("/unalert") and typed.has("the \\S+ one")
    if after.topic != "alert" or not (is_removing or is_choosing):
        return None
    return read(context, f"remove alert: {typed.text}", "alert")
