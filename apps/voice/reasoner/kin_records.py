"""A question about a sibling, put to that sibling's own records. It is of the same owner."""

import re
from dataclasses import replace

from apps.golems import outcomes
from apps.golems.models import Golem, Mind
from apps.voice.reasoner import turns, variations
from apps.voice.reasoner.answer_context import (
    AnswerContext,
    Reply,
    Source,
    Thread,
    sentences,
    told,
)
from apps.voice.reasoner.turns import Heard
from apps.voice.understanding import times, topics
from apps.voice.understanding.question import SURE, Question
from apps.voice.understanding.wording import plain, whole_words

_OF_THE_DEAD = (
    "character",
    "tally",
    "trade",
    "best_trade",
    "worst_trade",
    "art",
    "regret",
    "dreams",
    "fees",
)
_OF_THE_LIVING = (
    *_OF_THE_DEAD, "performance", "costs", "funding", "sources", "benchmark", "luck", "position",
    "exit_plan", "lending", "ranges", "sale", "purchase", "idle", "shadow", "beliefs", "accuracy",
    "what_if_price", "news", "lifespan", "money", "strategy", "death", "lineage",
)  # fmt: skip
_MAY_BE_FOR_ANOTHER = ("sibling", "siblings", "unsure", "unknown", *topics.FOLLOW_UPS)
_CLEAR_ENOUGH, _MOST_ASKED, _SHORT = 0.4, 3, 4
_KIN = "your (?:sibling|parent)(?: (?:and|or) your (?:sibling|parent))*"
_THE_REST = (
    "the others|the other (?:two|golems)|your siblings|the rest of (?:them|you)"
    "|(?:who|anyone|anybody) else"
)
_ANSWERED_AT_A_GLANCE = "^(?:is|are) .* (?:ok|alright|all right|well|alive|dead|dying|paused)$"
_OWNING = re.compile(
    r"\b(?!what|how|who|that|s?he|it|where|there)\w+['’]s \w"
    r"|\b(?:his|her) (?!to|up|back|an?\b|the)\w",
    re.I,
)
_AS_YOU = (
    (f"(?:does|do) {_KIN}", "do you"),
    (f"(?:is|are) {_KIN}", "are you"),
    (f"(?:has|have) {_KIN}", "have you"),
    (f"(?:was|were) {_KIN}", "were you"),
    (f"{_KIN} (?:is|are)", "you are"),
    (f"{_KIN} has", "you have"),
    (_KIN, "you"),
)


def answered(context: AnswerContext, question: Question) -> Heard | None:
    typed, after = variations.read(context, question.typed), context.after
    if after and after.mirror and variations.is_own_turn(typed):
        cleared = after.mirror.model_copy(update={"things": (), "listed": (), "focus": None})
        own = replace(context, after=cleared)
        again = turns.again(own, after.mirror)
        if span := times.span_in(typed.text, context.vitals.at):
            again = turns.again(
                own, after.mirror.model_copy(update={"span": span, "is_timed": True})
            )
        return turns.heard(own, again)
    if typed.has(_ANSWERED_AT_A_GLANCE) or (question.kin and question.is_recognised):
        return None
    text = whole_words(f"{topics.PERSON}|{_THE_REST}").sub("your sibling", typed.text)
    if _OWNING.search(question.typed):  # plain text has lost the apostrophe of "Moth's"
        text = whole_words(f"{_KIN}(?= (?!\\w+ing$|been|got|not)\\w)").sub("your", text, count=1)
    heard = [
        (other, found)
        for other in _whom(context, question, typed)[:_MOST_ASKED]
        if (found := _put_to(context, other, text))
    ]
    if not heard:
        return None
    kin = tuple(other.pk for other, _ in heard)
    reply = Reply(
        told(*(_quoted(other, each.reply.text, is_alone=len(kin) == 1) for other, each in heard)),
        sources=[Source(other.name, "golem", other.pk) for other, _ in heard],
        kin=kin,
    )
    question, mirror = replace(question, topic="sibling", score=1, kin=kin), heard[0][1].thread
    thread = turns.thread_of(context, question, reply).model_copy(
        update={"mirror": mirror, "span": mirror.span, "is_timed": mirror.is_timed}
    )
    return Heard(question, reply, thread)


def _whom(context: AnswerContext, question: Question, typed: Question) -> list[Golem]:
    after, known = context.after, {each.pk: each for each in context.relatives}
    if typed.has(_THE_REST) and question.topic != "compare" and not (after and after.focus):
        seen = after.kin if after and after.topic == "sibling" else ()
        return [each for each in known.values() if each.is_alive and each.pk not in seen]
    if typed.has("your siblings") and question.topic in _MAY_BE_FOR_ANOTHER:
        return [each for each in known.values() if each.is_alive]
    is_faint = question.topic in topics.ABOUT_KIN and question.score < SURE + 0.1
    is_of_one = is_faint and not typed.has("dying|you|i|me|die|died|dead|compare\\w*|than|vs")
    if typed.has("compared? (?:to|with)|^do you know your sibling is"):
        return []
    named = question.kin if question.topic in _MAY_BE_FOR_ANOTHER or is_of_one else ()
    if after and after.mirror and not (question.kin or typed.has("you|your|i|me|my|eth")):
        is_fragment = typed.text.count(" ") < _SHORT or typed.has("it|that|one|them|they")
        if is_fragment and question.topic in (*_MAY_BE_FOR_ANOTHER, *_OF_THE_LIVING):
            named = after.kin
    return [known[pk] for pk in named if pk in known]


def _put_to(context: AnswerContext, other: Golem, text: str) -> Heard | None:
    if not (stored := Mind.objects.filter(golem=other).first()):
        return None
    after = _as_theirs(context.after, other)
    theirs = AnswerContext(
        other, outcomes.state_of(stored), context.dice, after=after, asked_at=context.vitals.at
    )
    rest = whole_words(_KIN).sub("", text)
    if variations.is_glue(re.sub("^(?:did|does|has) ?$", "", rest)) and not re.match(
        "(?:how )?(?:is|was)", text
    ):
        if not after:
            return None
        question = turns.again(theirs, after)
    else:
        question = turns.meaning(theirs, f"{_as_you(text)}?")
    goes_on = question.topic in topics.FOLLOW_UPS and context.after and context.after.mirror
    allowed = _OF_THE_LIVING if other.is_alive else _OF_THE_DEAD
    if not (question.topic in allowed or goes_on) or question.score < _CLEAR_ENOUGH:
        return None
    if not other.is_alive and (question.span or times.names_a_time(question.text)):
        return None
    found = turns.heard(theirs, question)
    return None if found.reply.memories else found


def _as_theirs(after: Thread | None, other: Golem) -> Thread | None:
    """The talk so far, without the trades and dreams of anyone else."""
    if after and after.mirror and after.kin == (other.pk,):
        return after.mirror
    cleared: dict[str, object] = {
        "things": (),
        "listed": (),
        "focus": None,
        "sources": (),
        "earlier": (),
        "kin": (),
        "offer": "",
    }
    if after and after.span and whole_words("me|my").search(plain(after.span.name)):
        cleared["span"] = times.between(*after.span[:2])  # the sibling was not paused or fed then
    return after and (after.mirror or after).model_copy(update=cleared)


def _as_you(text: str) -> str:
    text = " ".join(whole_words("too|also|as well").sub("", text).split())
    for pattern, you in _AS_YOU:
        text = whole_words(pattern).sub(you, text)
    return text


def _quoted(other: Golem, text: str, *, is_alone: bool) -> str:
    said = [each for each in sentences(text) if not each.startswith("Shall I")]
    verdict = said.pop(0) if is_alone and said[0] in ("Yes.", "No.") and said[1:] else None
    words = told(*said[: None if is_alone else 2]).replace("“", "‘").replace("”", "’")
    return told(verdict, f"From {other.name}'s records, as it would put it: “{words}”")
