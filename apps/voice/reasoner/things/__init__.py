"""Questions on one trade, range, picture, dream, belief or rule.

Which one is meant (`choosing`) is decided apart from what is asked of it, its facet. So "how long
was the one before it open?" needs no topic of its own.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from apps.voice.reasoner import spans
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Thing, told
from apps.voice.reasoner.focus import without_repeats
from apps.voice.reasoner.things import choosing, dreams, knowledge, money
from apps.voice.reasoner.things.shelf import Card, Shelf
from apps.voice.understanding import acts, listener, subjects, times, topics
from apps.voice.understanding.pointers import Pointer, pointers_in
from apps.voice.understanding.quantities import LOSING, MAKING
from apps.voice.understanding.question import CLEAR, SURE, Question
from apps.voice.understanding.wording import plain, whole_words

SHELVES: dict[str, Shelf] = {
    "trade": money.TRADES,
    "range": money.RANGES,
    "token": dreams.PICTURES,
    "dream": dreams.DREAMS,
    "belief": knowledge.BELIEFS,
    "rule": knowledge.RULES,
}
_TITLED = ("token", "dream")
_OF_AN_END = ("why_ended", "ended", "exit", "hold_on")
_OF_ALL = ("count", "total", "wins", "list")
_SETTLED = 0.75
# The least score for a facet, where a pronoun or a phrase points at the thing, and where none does.
_POINTED, _UNPOINTED = 0.27, 0.55
_SHORT = 7  # words
_LEFT_ALONE = (
    "yes", "no", "undo", "forget", "rule", "unteach", "alert", "forecast", "feed",
    "owner_danger", "introduction", "what_if_price", "what_if_fed",
)  # fmt: skip
_ELSEWHERE = (
    f"siblings?|golems?|family|of you|{topics.PERSON}"
    "|lend\\w*|lent|interest|rent|vitality|die|dying|alive|paus\\w+|than|vs|versus"
    "|compare\\w*|per|average|usually|ap[ry]|annual\\w*|if eth|impermanent|eth that you hold"
    "|(?:that|which|what|best|worst) day"
)
_PLURAL = "them|those|these|they|any(?=$| of| yet| so far| more)|all"
_GLUE = whole_words(
    "and|what|which|how|about|is|was|were|it|that|ok|so|now|then|no|i|meant?|the|show|me|tell|give"
    "|your|ever|far|of|all|on|from|in|do|did|you|have|had|made|think|one|instead|sorry|not|been|has"
)
# Words that name a facet of a trade or a range outright.
_NAMED = {
    "exit": "price .*(?:sell|sold|exit|out|close|closed)|^exit(?: price)?$|^sold (?:at|for)$",
    "entry": "^(?:at )?(?:what )?price$|^entry(?: price)?$|^(?:bought )?at(?: what)?$"
    "|price .*(?:buy|bought|pay|paid|open|opened|get in)",
    "size": "^(?:size|stake|how big)$|(?:%|percent\\w*|share|fraction|much) of (?:your|my) \\w+"
    "|how much eth|^(?:what )?share$",
    "result": "^(?:any )?(?:profit|loss|pnl|result|return|outcome|up or down|win or lose"
    "|profit or loss)$|how much did (?:that )?(?:cost|lose|make)(?: you)?$",
    "length": "^how long(?: for)?$|^duration$",
    "plan": "^time (?:left|remaining)$|^until when$|^how much longer$",
    "why_ended": "^why (?:closed?|sold|sell|exit)$",
    "risk": "target ~(?:hits?|reached)|(?:hits?|reach\\w*) ~target|risk reward|risking",
    "fees": "^(?:fees?|costs?|gas)$",
}
_IF_MISSING = {"result": "total", "summary": "list", "judge": "total", "record": "wins"}


def meant(context: AnswerContext, question: Question, typed: Question) -> Question | None:
    """`question` is what its topic alone suggests, and `typed` the clause as it stands."""
    is_an_order = question.topic in topics.ORDERS and acts.is_imperative(typed.text)
    if question.topic == "taught" and (typed.has("my|i|taught") or not context.spoken_of("rule")):
        return None
    if typed.kin or question.topic in _LEFT_ALONE or (is_an_order and not typed.is_asked):
        return None
    if typed.has(_ELSEWHERE) or (
        typed.has("^(?:i|my)(?! meant?| want| would)") and not typed.is_asked
    ):
        return None
    after = context.after
    is_of_a_total = after and after.focus and after.focus.number is None
    if after and is_of_a_total and question.topic == "is_good" and "is_good" in after.follow_ups:
        return None
    is_of_all = is_of_a_total or typed.has(_PLURAL)
    span = context.last_span if is_of_all and not typed.has(spans.LIFELONG) else None
    typed = replace(typed, span=question.span or (None if _names_a_day(typed) else span))
    for kind, pointer, least in _readings(context, question, typed):
        facet = _facet(context, kind, pointer, least)
        if facet and (found := _answerable(replace(context, question=typed), kind, pointer, facet)):
            return found
    return None


def _readings(
    context: AnswerContext, question: Question, typed: Question
) -> Iterator[tuple[str, Pointer, float]]:
    """Each kind that it may be about, how it points at one, and how clear its facet must be."""
    focus, said = _in_focus(context, question), f" {plain(typed.said)} "
    subject, pointers = subjects.of_topic(question.topic), pointers_in(typed.text)
    spoken = context.after.things if context.after else ()
    last = next((each for each in spoken if each.kind in SHELVES and each.number), None)
    for each in SHELVES[focus.kind].members(context) if focus and focus.kind in _TITLED else ():
        if focus and " " in (title := plain(each.title)) and f" {title} " in said:
            yield focus.kind, Pointer("", "", said.replace(title, "it"), number=each.number), 0
    for pointer in pointers:
        if focus and focus.kind == "range" and typed.has("position") and pointer.kind == "trade":
            yield "range", pointer._replace(kind="range"), _POINTED
        is_known = context.after and any(each.kind == pointer.kind for each in context.after.things)
        if not pointer.kind:
            is_plain = not pointer.order and pointer.rest == typed.text
            if not focus and pointer.order in ("earlier", "later") and last:
                yield last.kind, pointer, _POINTED
            if focus and not (is_plain and _names_a_day(typed)):
                yield focus.kind, pointer, _POINTED + 0.1 * (is_plain and len(pointers) > 1)
        elif pointer.order or pointer.number or is_known or _names_a_day(typed):
            is_elsewhere = subject != pointer.kind and question.score >= CLEAR
            yield pointer.kind, pointer, _UNPOINTED if is_elsewhere else _POINTED + 0.1
    if focus and not pointers and _is_elliptical(typed, focus.kind):
        is_open = focus.number is not None and not typed.has("your")
        least = min(_UNPOINTED, max(question.score, _POINTED + 0.05)) if is_open else _UNPOINTED
        yield focus.kind, Pointer("", "", typed.text), least


def _in_focus(context: AnswerContext, question: Question) -> Thing | None:
    """The one before the last answer counts too, unless the clause is clearly on something else."""
    if not (after := context.after):
        return None
    return after.focus or (after.background if question.score < SURE else None)


def _is_elliptical(typed: Question, kind: str) -> bool:
    """Whether it is short, and names nothing that a thing of that kind would not have."""
    is_short = typed.text.count(" ") < _SHORT and not times.span_in(typed.text, 0)
    own = {kind, *(("trade", "market") if kind in ("trade", "range", "rule") else ())}
    named = subjects.named_in(re.sub("sold|bought|buy|sell|price", "", typed.text))
    is_of_its_life = typed.has("^(?:how much|what) have you|(?:total|overall) \\w+")
    return is_short and named <= own and not is_of_its_life


def _names_a_day(question: Question) -> bool:
    return times.span_in(question.text, 0) is not None


def _facet(context: AnswerContext, kind: str, pointer: Pointer, least: float) -> str:
    rest, after = times.without_times(pointer.rest), context.after
    is_picked = bool(pointer.order or pointer.number or times.span_in(pointer.rest, 0))
    if is_picked and not _GLUE.sub("", rest).strip():
        goes_on = after and after.focus and after.focus.kind == kind and after.facet not in _OF_ALL
        is_elliptical = not whole_words("is|was|show|tell").search(rest)
        return after.facet if after and goes_on and is_elliptical and after.facet else "summary"
    if kind in ("trade", "range") and (named := _named_facet(rest)):
        return named
    facet, score = listener.loaded().facet(pointer.rest)
    return facet if score >= least else "summary" * (not least)


def _named_facet(text: str) -> str | None:
    text = " ".join(whole_words("^(?:and|so|ok)|the|its?|on|of it").sub("", text).split())
    return next((name for name, signs in _NAMED.items() if whole_words(signs).search(text)), None)


def _answerable(context: AnswerContext, kind: str, pointer: Pointer, facet: str) -> Question | None:
    shelf, question, after = SHELVES[kind], context.question, context.after
    found = replace(question, topic=shelf.topic, score=_SETTLED, facet=facet, order=pointer.order)
    is_picked = bool(pointer.kind or pointer.order or pointer.number)
    if facet == "result" and question.has("your (?:range|position)|ranges|trades|pool"):
        return None  # its topic gives the total too
    is_of_all = question.has(_PLURAL) or bool(after and after.focus == (kind, None))
    if not is_picked and (is_of_all or facet in _OF_ALL):
        whole = shelf.whole(context)
        for each in (facet, _IF_MISSING.get(facet, "") * is_of_all):
            if whole.get(each):
                return replace(found, thing=(kind, None), facet=each)
    members = shelf.members(context)
    is_of_an_end = facet in _OF_AN_END or bool(after and after.topic == "sale")
    if is_of_an_end and (pointer.kind or pointer.order) and pointer.order != "open":
        members = [each for each in members if each.ended] or members
    number = choosing.chosen(context, kind, pointer, members)
    if number is None:
        has_others = members and (pointer.order or context.span)
        return replace(found, thing=(kind, None), facet="") if has_others else None
    card = shelf.card(context, number)
    if not (card and card.facts.get(facet)):
        return None
    return replace(found, thing=(kind, number))


def answer(context: AnswerContext) -> Reply:
    question, after = context.question, context.after
    assert question.thing
    thing = Thing(*question.thing)
    shelf = SHELVES[thing.kind]
    if not question.facet:
        count = shelf.whole(replace(context, question=replace(question, span=None))).get("count")
        return Reply(told(_lack(context, shelf), count), things=after.things[:1] if after else ())
    if thing.number is None:
        whole = shelf.whole(context)
        text, total = whole[question.facet] or "", whole.get("total")
        listed = (
            money.listed_trades(context)
            if (thing.kind, question.facet) == ("trade", "list")
            else ()
        )
        return Reply(text, whole.get("why") or "", how_much=total, things=(thing,), listed=listed)
    card = shelf.card(context, thing.number)
    assert card
    is_new = not (after and after.focus == thing) or question.facet == "summary"
    facts = card.facts
    is_ranked = question.order in ("best", "worst") and thing.kind in ("trade", "range")
    return Reply(
        without_repeats(
            _yes_or_no(question, card),
            card.heading * is_new,
            facts[question.facet],
            facts["result"] if is_ranked and question.facet != "summary" else None,
        ),
        facts.get("why") or "",
        card.sources,
        when=facts.get("began"),
        how_long=facts.get("length"),
        how_much=facts.get("worth") or facts.get("result"),
        is_good=facts.get("judge"),
        sure=facts.get("record"),
        began=card.span.start if card.span else None,
        span=card.span,
        things=(thing, *card.linked),
    )


def _lack(context: AnswerContext, shelf: Shelf) -> str:
    if span := context.span:
        return f"{span.name} I had no such {shelf.noun}."
    wordings = {
        "earlier": "There was none before that one.",
        "later": "There has been none since.",
        "open": f"I have no {shelf.noun} open now.",
    }
    return wordings.get(context.question.order, f"I have no such {shelf.noun}.")


def _yes_or_no(question: Question, card: Card) -> str | None:
    if question.facet != "result" or not card.gain:
        return None
    if card.is_open and question.has("was|did"):
        return "It is still open."
    is_of_loss = question.has(f"{LOSING}|loser|underwater")
    return question.yes_or_no(
        (card.gain < 0) == is_of_loss, f"{LOSING}|{MAKING}|win|winner|underwater", covers=("past",)
    )
