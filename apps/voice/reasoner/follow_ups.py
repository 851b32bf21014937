"""Answers to "why?", "when?", "how much?" and the like, from what the last answer left for them."""

import re

from apps.voice.reasoner import explanations
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Thread, made, sentences, told
from apps.voice.understanding import times, topics
from apps.voice.understanding.wording import plain

_FROM_RECORDS = "I am sure of it. I take it from my own records, and say nothing that they do not."


def follow_up(context: AnswerContext, after: Thread) -> Reply:
    topic = context.question.topic
    if topic == "when" and context.question.has("till|until|til"):
        topic = "how_long"
    if topic == "remark":
        verdict = after.follow_ups.get("is_good", "")
        more = verdict if verdict not in after.spoken else "You have the facts as I have them."
        return Reply(told(context.pick("I see why you say so.", "I take the point."), more))
    if topic == "is_good" and after.topic in topics.OF_THE_OWNER:
        return Reply("I am no judge of people, but it makes sense to me.")
    prepared = after.reasons if topic in ("why", "more") else after.follow_ups.get(topic)
    return Reply(
        prepared or _unprepared(context, after),
        sources=after.sources,
        offer=after.offer,
        meal=(after.meal_in_how_much or after.meal) if topic == "how_much" else None,
    )


def _unprepared(context: AnswerContext, after: Thread) -> str:
    gist = " ".join(sentences(after.reply)[:2])
    match context.question.topic:
        case "sure":
            if context.question.has("chance|luck|noise|coincidence|random|guess\\w*"):
                return told("It may be chance: one short life proves little.", after.reasons)
            return told(_FROM_RECORDS, after.reasons)
        case "simpler":
            meanings = explanations.meanings_in(
                re.sub(r"\b(?:eth|hold)\b", "", plain(after.reply)), 1
            )
            return told(*meanings, f"In short: {gist}" if not meanings else after.reasons)
        case "is_good":
            return told(
                "I have no yardstick for that.",
                after.reasons or f"After all costs I have {made(context.vitals.earned)}.",
            )
        case "when":
            if context.question.has("will"):
                return "I cannot say when: that is up to the market."
            dated = (each for each in sentences(after.spoken) if " ago" in each)
            return next(dated, f"That is as of now, {times.moment(context.vitals.at)}.")
        case "how_long":
            return told("I cannot put a time on that.", after.reasons)
        case "how_much":
            return (
                gist
                if re.search(r"\d", gist)
                else told(
                    "I am not sure which figure you mean, so name it and I will look.",
                    context.status.money,
                )
            )
    return told("That is as far down as my reasons go.", after.follow_ups.get("is_good"))
