"""The built-in reasoner. It forms every reply from a Golem's state and records, and writes nothing.

A message is parted into clauses. `turns` finds what each means, given the `Thread` that the last
one left, and its topic's function in `answers` replies to it.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from apps.golems import outcomes
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.models import Golem, Mind
from apps.voice.reasoner import consent, focus, kin_records, tone, turns, variations
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Thread, told
from apps.voice.reasoner.answers import ANSWERS, FIGURES
from apps.voice.reasoner.turns import Heard
from apps.voice.understanding import clauses, topics
from apps.voice.understanding.question import LIKELY, SURE, Question
from apps.voice.understanding.wording import plain

_BRIEFED = ("condition", "money", "performance", "sale", "market", "beliefs", "dreams", "art")
_FIRST_STREAM = 32  # the earlier ones are the mind's
_MOST_CLAUSES, _MOST_ANSWERED = 6, 3
_SAID_AS_IT_IS = ("remark", "note", "side_note", "alert", "settings_order", "insult", "farewell")
_FAINT, _CLEAR = 0.3, 0.6
# Beside anything of substance, these go unanswered.
_SLIGHT = (*topics.ASIDES, "yes", "no", "unknown", "unsure")


class Answer(NamedTuple):
    reply: Reply
    thread: Thread
    topics: tuple[str, ...]  # of the clauses that it answered
    decision: bool | None = None  # on the last offer, if that is what was said


def answer(golem: Golem, said: str, *, after: Thread | None, turn: int) -> Answer:
    """`turn` varies the wording, so that the same question is not met with the same words."""
    context = _context(golem, turn, after)
    parts = _without_lead_ins(context, clauses.clauses(said)[:_MOST_CLAUSES])
    whole = turns.meaning(context, parts[0] if len(parts) == 1 else said)
    heard = _heard_in_turn(context, parts) if len(parts) > 1 else []
    if _is_one_thought(whole, [each.question for each in heard]):
        context.after = after
        heard = [_heard(context, whole)]
    decision = consent.decision(said, heard, after)
    chosen = _chosen(heard)
    reply = _joined([each.reply for each in chosen])
    if len(chosen) == 1 and chosen[0].question.topic in FIGURES:
        reply = replace(reply, text=told(reply.text, tone.last_word(context, turn)))
    last = chosen[-1].question
    thread = consent.with_offer(chosen[-1].thread, last, reply, after)
    if reply.offer.startswith("/"):  # a follow-up repeats the offer, which may have lapsed
        reply = replace(reply, offer=thread.offer)
    if not last.thing and last.topic not in (*_SLIGHT, *topics.ORDERS, *_SAID_AS_IT_IS):
        reply = replace(reply, text=focus.freshened(reply.text, said, thread, after))
    thread = thread.model_copy(update={"spoken": reply.text, "meal": reply.meal})
    return Answer(reply, thread, tuple(each.question.topic for each in chosen), decision)


def on_topic(golem: Golem, topic: str, said: str) -> Reply:
    """Its reply where a model has already found the topic."""
    context = _context(golem, 0, None)
    context.question = Question(topic, said, plain(said))
    return ANSWERS[topic](context)


def briefing(golem: Golem) -> str:
    """The whole of how it stands, for a model to answer from when the reasoner could not."""
    context = _context(golem, 0, None)
    return " ".join(ANSWERS[topic](context).text for topic in _BRIEFED)


def _context(golem: Golem, turn: int, after: Thread | None) -> AnswerContext:
    state = outcomes.state_of(Mind.objects.get(golem=golem))
    return AnswerContext(golem, state, Dice.seeded(golem.seed, _FIRST_STREAM + turn), after=after)


def _without_lead_ins(context: AnswerContext, parts: list[str]) -> list[str]:
    """ "And Moth, did she trade?" is one question."""
    if len(parts) < 2 or not (first := variations.read(context, parts[0])).kin:
        return parts
    if not variations.is_glue(re.sub("your (?:sibling|parent)", "", first.text)):
        return parts
    name = next(each.name for each in context.relatives if each.pk == first.kin[0])
    named, count = re.subn(r"(?i)\b(?:s?he|it|her|his|him)\b", lambda _: name, parts[1], count=1)
    return [named, *parts[2:]] if count else parts


def _heard(context: AnswerContext, question: Question) -> Heard:
    return kin_records.answered(context, question) or turns.heard(context, question)


def _is_one_thought(whole: Question, parts: list[Question]) -> bool:
    """Whether the message says more as a whole than its clauses do apart."""
    if all(each.topic in ("unknown", "unsure") for each in parts):
        return True
    asked = sum(each.is_asked for each in parts)
    if not asked and whole.topic in topics.OWNERS_NEWS and _is_all_news(parts):
        return True
    is_of_a_remark = asked == 1 and parts[-1].is_asked and parts[-1].topic in ("sure", "is_good")
    if is_of_a_remark and whole.topic not in (*topics.FOLLOW_UPS, *topics.OWNERS_NEWS, *_SLIGHT):
        return True
    if whole.topic == "rule" and not any(each.is_asked for each in parts[1:]):
        return True
    if any(each.is_recognised for each in (whole, *parts)):
        return whole.topic == "settings_order" and not asked
    if whole.topic in ("introduction", "yes") or whole.score < SURE:
        return False
    if asked > 1 and all(each.score >= SURE for each in parts if each.is_asked):
        return False
    others = [each for each in parts if each.topic not in (whole.topic, *topics.ASIDES)]
    enough = LIKELY if asked > 1 else min(whole.score, _CLEAR)
    return not any(each.score >= enough or each.topic == "introduction" for each in others)


def _is_all_news(parts: list[Question]) -> bool:
    return all(each.topic in (*topics.OWNERS_NEWS, "unsure", "remark") for each in parts)


def _heard_in_turn(context: AnswerContext, parts: list[str]) -> list[Heard]:
    """Each goes on from the one before, as in "what did you buy, and why?"."""
    heard = []
    for part in parts:
        heard.append(_heard(context, turns.meaning(context, part)))
        if heard[-1].question.topic not in _SLIGHT:
            context.after = heard[-1].thread
    return heard


def _chosen(heard: list[Heard]) -> list[Heard]:
    """The clauses that deserve an answer. Of two on one topic, the later is the fuller."""
    weighty = [each for each in heard if each.question.topic not in _SLIGHT]
    clear = [each for each in weighty if _stands_alone(each.question)]
    polite = [
        each
        for each in heard
        if each.question.topic in topics.ASIDES and each.question.score >= _CLEAR
    ]
    if polite and all(
        each.question.score < _FAINT and not each.question.is_asked
        for each in heard
        if each not in polite
    ):
        return polite[-1:]
    if not weighty:
        understood = [each for each in heard if each.question.topic not in ("unknown", "unsure")]
        asked = [each for each in heard if each.question.is_asked]
        return (asked or understood or heard)[-1:]
    by_topic = {
        (each.question.topic, each.question.is_asked and each.reply.text): each
        for each in clear or [max(weighty, key=lambda each: each.question.score)]
    }
    return list(by_topic.values())[-_MOST_ANSWERED:]


def _stands_alone(question: Question) -> bool:
    if (question.is_asked and question.score >= _FAINT) or question.topic == "introduction":
        return True
    return question.score >= SURE and question.topic not in topics.FOLLOW_UPS


def _joined(replies: list[Reply]) -> Reply:
    if not replies[-1].offer:  # so that "Shall I?" is the last thing said
        replies = sorted(replies, key=lambda each: each.offer.startswith("/"))
    offering = [each for each in replies if each.offer]
    if len({each.offer for each in offering}) > 1:
        replies = [each for each in replies if each not in offering[1:]]
        replies.insert(0, Reply("One thing at a time: ask me for the other after this."))
    texts = [*(each.brief or each.text for each in replies[:-1]), replies[-1].text]
    return Reply(
        focus.without_repeats(*texts) if len(replies) > 1 else texts[0],
        sources=tuple(dict.fromkeys(source for each in replies for source in each.sources)),
        offer=offering[0].offer if offering else "",
        meal=next((each.meal for each in replies if each.meal), None),
        memories=[memory for each in replies for memory in each.memories],
    )
