"""One clause's turn: what it means, its reply, and where that leaves the conversation."""

import re
from dataclasses import replace
from typing import NamedTuple

from apps.voice import offers
from apps.voice.reasoner import (
    amendments,
    doubt,
    focus,
    following,
    fragments,
    gauges,
    notes,
    particulars,
    spans,
    things,
    variations,
)
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Thing, Thread
from apps.voice.reasoner.answers import ANSWERS, SERIES
from apps.voice.reasoner.follow_ups import follow_up
from apps.voice.understanding import subjects, times, topics
from apps.voice.understanding.question import SURE, Question
from apps.voice.understanding.wording import plain

_PLAINLY_A_NOTE = 0.88  # a cosine that wins over a thing or a figure that the clause names
_RETIMED = re.compile("the (?:best |worst )?(?:trade|dream) ")  # as `variations` words it
_OF_A_LIFE = ("performance", "sources", "costs", "fees", "benchmark", "funding")
_MOST_THINGS = 10
# The kind of thing that a link stands for. A belief and a rule are both entries.
_PAGES = {"trade": "trade", "token": "token", "dream": "dream", "entry": "belief"}
_ORDER_OF = {
    "best_trade": "best", "worst_trade": "worst", "art": "best", "regret": "worst",
    "beliefs": "best", "strategy": "best",
}  # fmt: skip


def meaning(context: AnswerContext, said: str) -> Question:
    if amended := amendments.amended(context, said):
        return amended
    said = fragments.in_full(context, said) or said
    if past := gauges.meant(context, replace(variations.read(context, said), typed=said)):
        return past
    question = spans.carried(context, replace(following.understood(context, said), typed=said))
    question = amendments.kept_to_its_act(context, question) or question
    if question.is_recognised and question.topic not in (*topics.OWNERS_NEWS, "insult"):
        return question
    is_retimed = _RETIMED.match(question.said)
    typed = replace(variations.read(context, question.said if is_retimed else said), typed=said)
    if question.is_recognised:
        return notes.meant(context, question, typed, least=_PLAINLY_A_NOTE) or question
    if thing := things.meant(context, question, typed):
        return notes.meant(context, thing, typed, least=_PLAINLY_A_NOTE) or thing
    if (narrowed := particulars.narrowed(context, question)).figure:
        return notes.meant(context, narrowed, typed, least=_PLAINLY_A_NOTE) or narrowed
    return notes.meant(context, question, typed) or doubt.weighed(context, narrowed)


def again(context: AnswerContext, thread: Thread) -> Question:
    """The question that `thread` answered, to be put to other records."""
    question = variations.asked_again(context, thread)
    return things.meant(context, question, question) or particulars.narrowed(context, question)


class Heard(NamedTuple):
    question: Question
    reply: Reply
    thread: Thread  # as it stands afterwards


def heard(context: AnswerContext, question: Question) -> Heard:
    after, topic = context.after, question.topic
    if after and topic == "more" and after.topic in SERIES and not question.has("about|details?"):
        question = _the_next(context, after)
    context.question = question
    if topic in ("note", "side_note"):
        kin = variations.read(context, question.typed).kin
        reply = Reply(question.figure, kin=kin, meal=question.meal)
        return Heard(question, reply, _after_a_note(context, reply))
    if question.thing or topic == "unsure":
        reply = things.answer(context) if question.thing else doubt.unsure(context)
        return Heard(question, reply, thread_of(context, doubt.as_guessed(question), reply))
    if question.topic in ANSWERS:
        reply = focus.focused(context, ANSWERS[question.topic](context))
        reply = doubt.hedged(context, reply)
        return Heard(question, reply, _after_an_answer(context, reply))
    if topic in ("yes", "no"):
        reply = _without_an_offer(context, topic)
    elif after:
        reply = follow_up(context, after)
        if topic in ("why", "more"):
            after = after.model_copy(update={"reasons": ""})
    else:
        reply = Reply("Of what? Ask me something first, and I will go on from there.")
    return Heard(question, reply, after or thread_of(context, question, reply))


def _the_next(context: AnswerContext, after: Thread) -> Question:
    if after.facet:
        return meaning(context, "the next one")
    return Question(after.topic, after.question, plain(after.question), place=after.place + 1)


def _after_an_answer(context: AnswerContext, reply: Reply) -> Thread:
    question = context.question
    if question.topic == "greeting" and context.vitals.dies_at:  # it has said that it is dying
        state = replace(ANSWERS["condition"](context), text=reply.text)
        return thread_of(context, replace(question, topic="condition"), state)
    if context.after and question.topic in (*topics.ASIDES, "unknown"):
        return context.after
    return thread_of(context, question, reply)


def _after_a_note(context: AnswerContext, reply: Reply) -> Thread:
    """One that goes on from the last answer leaves the subject as it was."""
    after, own = context.after, thread_of(context, context.question, reply)
    if after and own.topic == "side_note":
        return after.model_copy(update={"asks": "", "kin": own.kin})
    kept = {"focus": after.focus, "settled": after.settled} if after else {}
    return own.model_copy(update=kept)


def _without_an_offer(context: AnswerContext, topic: str) -> Reply:
    after = context.after
    if after and after.asks == "owner_low":
        return Reply("I am listening." if topic == "yes" else "Then we will leave it. I am here.")
    if topic == "no" and after and after.topic in (*topics.ORDERS, "alert"):
        return Reply(
            "Nothing is waiting to be confirmed, so I will do no more. If you confirmed"
            " something, that stands until you tell me the opposite."
        )
    if (
        topic == "no"
        and after
        and context.question.has("^(?:so no|nope|not really|nah|no way)$")
        and not offers.waiting(context.golem)
    ):
        return Reply("As you say. Tell me if I have misread you.")
    if topic == "no":
        return Reply("Very well. I will leave things as they are.")
    if earlier := offers.waiting(context.golem):
        return Reply(
            f"We have moved on since I offered {earlier.offer}, so I have done nothing. If you"
            " still want it, press its button or ask me again."
        )
    return Reply("Nothing is waiting for your yes. What would you like me to do?")


def thread_of(context: AnswerContext, question: Question, reply: Reply) -> Thread:
    after, asked = context.after, replace(context, question=question)
    prepared = {name: getattr(reply, name, None) for name in topics.FOLLOW_UPS}
    span = reply.span or (
        asked.span if question.topic in spans.OVER_TIME or question.thing or question.span else None
    )
    spoken = _spoken_of(question, reply)
    is_on_it = spoken and (
        spoken[0].kind == subjects.of_topic(question.topic) or spoken[0] in reply.things[:1]
    )
    is_named = subjects.of_topic(question.topic) in subjects.named_in(question.text)
    is_guess = (question.score < SURE and not is_named) or question.topic in ("term", "unknown")
    is_varied = after and after.topic == question.topic and question.said != question.typed
    return Thread(
        topic=question.topic,
        question=reply.restated or question.said,
        place=question.place,
        reasons=reply.reasons,
        sources=tuple(reply.sources),
        earlier=after.sources if after else (),
        reply=reply.text,
        follow_ups={name: text for name, text in prepared.items() if text},
        kin=reply.kin or (after.kin if after and question.topic not in topics.OWNERS_NEWS else ()),
        began=reply.began,
        subject=reply.subject,
        asks=reply.asks,
        perhaps=question.perhaps,
        offer=reply.offer * reply.offer.startswith("/"),
        previous=after.question if after and is_varied else "",
        span=span or _span_left(context, question, reply),
        is_timed=bool(span) and not (question.thing and question.thing[1]),
        things=tuple(dict.fromkeys((*spoken, *(after.things if after else ()))))[:_MOST_THINGS],
        settled=after.settled if after and is_guess else question.topic,
        focus=after.focus
        if after and is_guess and after.focus
        else spoken[0]
        if is_on_it
        else None,
        background=after.focus if after else None,
        listed=reply.listed,
        meal=reply.meal,
        meal_in_how_much=reply.meal_in_how_much,
        facet=question.facet,
        order=_order(question, after),
    )


def _span_left(context: AnswerContext, question: Question, reply: Reply) -> times.Span | None:
    """What "the same period" means after an answer that was asked of none."""
    if question.topic in _OF_A_LIFE:
        return times.Span(context.golem.born_at, context.vitals.at, "Since my birth")
    return context.after.span if context.after and not reply.began else None


def _spoken_of(question: Question, reply: Reply) -> tuple[Thing, ...]:
    """The one that it is chiefly about comes first."""
    subject = subjects.of_topic(question.topic)
    kinds = _PAGES | ({"entry": "rule"} if subject in ("rule", "trade") else {})
    linked = [Thing(kinds[each.page], each.number) for each in reply.sources if each.page in kinds]
    found = list(reply.things or linked)
    if subject in things.SHELVES and not any(each.kind == subject for each in found):
        is_of_all = subject != "trade" or question.topic == "tally"
        found = [Thing(subject, None)] * is_of_all + found
    return (*found, *(Thing("golem", pk) for pk in reply.kin))


def _order(question: Question, after: Thread | None) -> str:
    if not question.thing:
        is_newest = question.has("last|latest|newest|recent\\w*|lately")
        return (
            "worst"
            if question.has("worst")
            else _ORDER_OF.get(question.topic, "") * (not is_newest)
        )
    return after.order if after and question.order in ("", "next", "other") else question.order
