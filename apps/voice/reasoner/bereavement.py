"""Answers on a sibling's death, and on what its siblings are to it."""

from dataclasses import replace

from apps.golems import stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.legacy import Testament
from apps.voice.reasoner.answer_context import (
    AnswerContext,
    Reply,
    Thing,
    cited,
    life_left,
    told,
)
from apps.voice.reasoner.beliefs import claims
from apps.voice.reasoner.kin import about, links_to, meant_by, nobody, sibling, sketch
from apps.voice.reasoner.mortality import time_left
from apps.voice.reasoner.tone import FEELING


def kin_death(context: AnswerContext) -> Reply:
    question, meant = context.question, meant_by(context, dead=True)
    if not meant:
        return Reply("None of my siblings has died.") if context.relatives else nobody(context)
    other = meant[0]
    testament = stored_records.one(other.pk, Testament, 1)
    if not testament:
        alive = (
            f"{other.name} has not died."
            if question.has("die|died|dead|death|kill\\w*|gone|words")
            else None
        )
        if question.has("^will you"):
            alive = f"One day, yes. I have {life_left(context.vitals)}."
        elif question.has("going to|will"):
            alive = (
                f"Every Golem does. {other.name} has {life_left(other.vitals)}, as things stand."
            )
        return replace(sibling(context), text=told(alive, about(context, other)))
    ending = sketch(context, other)
    if question.has("words|say|said"):
        text = f"{other.name}'s last words were these. “{' '.join(testament.last_words.split())}”"
    elif question.has("saved?|fault|prevent\\w*|blame"):
        helped = (
            "Feeding would have bought it time, but" if testament.cause == "economic" else "No:"
        )
        text = told(
            "You chose to retire it, and I do not blame you."
            if testament.cause == "retired"
            else f"{helped} every Golem dies, and I do not blame you.",
            ending,
        )
    elif question.has("you too|same|end up|to you"):
        text = told("It could happen to me.", ending, time_left(context))
    elif question.has("money|leave|left"):
        beliefs = words.count(len(testament.inheritance.entries), "lesson")
        heirs = "to me" if other.pk == context.golem.parent_id else "for an heir"
        text = (
            f"{other.name} left {beliefs} {heirs}, and paid {words.dollars(testament.returned)}"
            " back to you."
        )
    else:
        text = ending
    return Reply(
        text,
        f"In its own words: “{testament.killed_by}”",
        links_to([other]),
        when=context.dated(other.died_at or 0),
        how_long=f"It lived {words.span(testament.age_seconds)}.",
        how_much=f"It paid {words.dollars(testament.returned)} back to you.",
        is_good=f"I would rather that {other.name} were here. Every one of us ends so.",
        kin=(other.pk,),
    )


def kin_bond(context: AnswerContext) -> Reply:
    question = context.question
    grieving = question.has("miss|sad|griev\\w*|sorry|loss|death|mourn")
    if not (meant := meant_by(context, dead=grieving) or meant_by(context)):
        return nobody(context)
    other = meant[0]
    borrowed = [each for each in claims(context) if each.origin.golem_id == other.pk]
    best = max(borrowed, key=context.trust, default=None)
    kept = (
        f"I keep {words.count(len(borrowed), 'belief')} from {other.name}, and trust"
        f" “{best.title}” most."
        if best
        else f"I hold no belief that came from {other.name}."
    )
    if question.has("learn\\w*|taught|teach|inherit\\w*|(?:get|got) ~from|(?:leave|left) you"):
        text = kept
    elif other.is_alive and question.has("^(?:is|how does) your sibling"):
        text = f"{other.name} feels {FEELING[other.vitals.emotion]}."
    elif other.is_alive and question.has("help|save|rescue"):
        text = f"I cannot: no money passes between us. Only you can feed {other.name}."
    elif other.is_alive and question.has("say|tell|talk|share|message|know"):
        text = (
            "We cannot talk or pass messages. Every six hours, living siblings share the beliefs"
            " that they trust."
        )
    elif other.is_alive:
        is_failing = other.vitals.phase in ("declining", "terminal")
        feeling = (
            f"I am uneasy for {other.name}, and the same will come to me."
            if is_failing
            else f"I think of {other.name} as kin, and no rival."
        )
        text = told(feeling, sketch(context, other), kept if best else None)
    elif question.has("^i|sorry"):
        text = told(
            f"Thank you for thinking of {other.name}. I am glad that it mattered to you.",
            kept if best else None,
        )
    else:
        warm = context.character.traits.warmth > 0.5
        feeling = (
            f"I do miss {other.name}, in my way."
            if warm
            else f"I notice that {other.name} is gone."
        )
        text = told(
            feeling,
            f"It has been {words.span(context.vitals.at - (other.died_at or 0))}.",
            kept if best else None,
        )
    reasons = (
        "Siblings share their beliefs and something of their moods, and feel each other's deaths."
    )
    things = (Thing("belief", best.id),) if best and text == kept else ()
    sources = [*links_to([other]), *cited([best])]
    return Reply(text, reasons, sources, kin=(other.pk,), things=things)
