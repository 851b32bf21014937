"""Finding the note of the phrasebook that a clause is nearest to, if it is near enough.

It must be nearer than any saying of a topic, less a little if the topic is in doubt.
"""

import re
from dataclasses import replace

from apps.voice.reasoner import focus, particulars, spans, variations
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Thread
from apps.voice.reasoner.answers import ANSWERS
from apps.voice.reasoner.note_facts import FACTS
from apps.voice.understanding import listener, phrasebook, ranked, subjects, topics
from apps.voice.understanding.phrasebook import Note
from apps.voice.understanding.question import SURE, Question
from apps.voice.understanding.wording import whole_words

_NEAR, _NEAR_OF_KIN = 0.68, 0.85  # least cosines. "Your sibling" makes any two sentences alike.
_IN_CONTEXT = 0.08  # added for a note that is meant for this point of the talk
_FOR_EACH_POINT = 0.12  # of cosine, as the topic's score is over or under `SURE`
_PLAINLY_A_TOPIC = 0.8  # a score that only a very near note can beat
_SETTLED = 0.7
_GROUPS = {
    "money": "money costs fees funding performance benchmark luck sources breakeven news",
    "life": "condition lifespan death legacy needs worries plea anxious what_if_fed what_if_left"
    " about_death",
    "kin": " ".join((*topics.ABOUT_KIN, "siblings")),
    "owner": " ".join(topics.OF_THE_OWNER),
    "offered_rule": "rule",
}
_LEFT_ALONE = ("yes", "owner_danger", "introduction", "forget", "undo", "alert", "rule")
_BARE_QUESTION = re.compile("(?:how|what|which|why|when)(?: \\w+)?")  # leans on the last answer
_SLOT = re.compile(r"\{(\w+)(?:: ([^}]+))?\}")


def meant(
    context: AnswerContext, question: Question, typed: Question, *, least: float = _NEAR
) -> Question | None:
    """`question` is what its topic alone suggests, and `typed` the clause as it stands."""
    after, text = context.after, typed.text
    is_faint_alert = question.topic == "alert" and question.score < SURE and typed.has("^why")
    if (question.topic in _LEFT_ALONE and not is_faint_alert) or (
        question.topic == "no" and after and after.offer
    ):
        return None
    if question.kin:
        text = whole_words(topics.PERSON).sub("your sibling", text)
    text = text.replace("your parent", "your sibling")
    if after and after.focus and after.focus.kind in ("dream", "token"):
        text = whole_words(f"{context.character.traits.animal}(?:e?s)?").sub("animal", text)
    last, (cosines, of_topics) = _last_subjects(after), listener.loaded().nearness(text)
    is_since = typed.has("since|while|during|after")
    nearness, note = max(
        (
            (cosine + _IN_CONTEXT * bool(note.after), note)
            for note, cosine in zip(phrasebook.notes(), cosines, strict=True)
            if not note.after or last.intersection(note.after.split())
            if note.after or not (after and _BARE_QUESTION.fullmatch(text))
            if "your sibling" not in text or "sibling" in note.asks
            if not (is_since and "before the pause" in note.says + note.means)
        ),
        default=(0.0, Note("")),
    )
    # A score that came of filling in an "it" says little of the clause itself.
    sureness = ranked(text)[0][1] if question.text != text else question.score
    if question.score == 1 and question.said != question.typed:  # the last question, varied
        return None
    least = max(least, (_NEAR_OF_KIN + _IN_CONTEXT * bool(note.after)) * ("your sibling" in text))
    if sureness >= _PLAINLY_A_TOPIC and question.topic in ANSWERS:
        least = max(least, _NEAR_OF_KIN + _IN_CONTEXT * bool(note.after))
    if nearness < max(least, of_topics + _FOR_EACH_POINT * (min(sureness, 1) - SURE)):
        return None
    return answered(context, note, replace(typed, kin=question.kin))


def answered(context: AnswerContext, note: Note, typed: Question) -> Question:
    if note.means:
        topic, _, said = note.means.partition(": ")
        return _in_full(context, topic, said, typed)
    asked = replace(context, question=typed)
    parts = {slot[0]: _filled(asked, slot[1], slot[2]) for slot in _SLOT.finditer(note.says)}
    text = " ".join(_SLOT.sub(lambda slot: parts[slot[0]].text, note.says).split())
    meal = next((each.meal for each in parts.values() if each.meal), None)
    topic = "side_note" if note.after else "note"
    return replace(typed, kin=(), topic=topic, figure=text, meal=meal, score=_SETTLED)


def _last_subjects(after: Thread | None) -> set[str]:
    if not after:
        return set()
    last = {after.topic, after.settled}
    groups = {name for name, those in _GROUPS.items() if last.intersection(those.split())}
    found = (last - {"rule"}) | groups | set(map(subjects.of_topic, last))
    return found | ({after.focus.kind} if after.focus else set())


def _in_full(context: AnswerContext, topic: str, said: str, typed: Question) -> Question:
    question = replace(variations.read(context, said, topic), typed=typed.said, score=_SETTLED)
    last = context.last_span if topic in ("costs", "sources", "performance") else None
    if span := spans.of_an_event(context, typed) or replace(context, question=typed).span or last:
        question = replace(question, span=span)
    # Its yes or no would be to the note's wording, which may not be the owner's.
    question = replace(spans.carried(context, question), is_restated=True)
    return particulars.narrowed(replace(context, after=None), question)


def _filled(context: AnswerContext, name: str, said: str | None) -> Reply:
    if said is None:
        fact = FACTS[name](context)
        return fact if isinstance(fact, Reply) else Reply(fact or "")
    fresh = replace(context, after=None)
    fresh.question = _in_full(fresh, name, said, context.question)
    reply = focus.focused(fresh, ANSWERS[fresh.question.topic](fresh))
    return replace(reply, text=reply.text.removesuffix(" Shall I resume?"))
