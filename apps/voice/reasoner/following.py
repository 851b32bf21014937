"""What a clause means, given what was said before it."""

import re
from dataclasses import replace

from apps.voice.reasoner import (
    explanations,
    grammar,
    kin,
    kinds,
    neighbours,
    recollection,
    variations,
)
from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.reasoner.variations import read
from apps.voice.understanding import acts, names, phrasebook, ranked, subjects, topics
from apps.voice.understanding.question import CLEAR, LIKELY, POSSIBLE, SURE, Question
from apps.voice.understanding.wording import plain, whole_words

_FOR_AN_ORDER = 0.3
_LEAD = 1.3  # times the next score, by which a faint reading stands out
_NEARLY = 0.85  # of the best score, from which a second reading is answered too
_MOST_READINGS = 4
_SPELLED = 0.15  # taken from a reading that had to fill in an "it"
_IN_CONTEXT = 0.1  # added to a reading that fits the last answer
_NAMED = 0.05  # added to one whose subject is named outright
_ASTRAY = 0.55  # times one whose subject is neither named nor the last, though it points back
_LEANING = "it|that|one|ones|them|those|they|any|yours|whose"

_THING = whole_words(
    "it(?! true)|its|that one|this one"
    "|that(?! (?:trade|dream|rule|belief|painting|piece|you|i|we|the))"
)
_AS_FIRST_WORDS = {"simpler": "about_portal", "how_long": "lifespan", "how_much": "money"}
_SHOWS_THE_EFFECT = {  # of an offer that was taken
    **dict.fromkeys(("feed", "what_if_fed"), "condition"),
    **dict.fromkeys(("pause", "resume", *topics.STEERS), "doing"),
}
_PRESENT_VALUE = "now|current|currently|today|latest|at the moment|at$"
_POINTING = "it|that|this|there|those|so|then"
_NEVER_ASKED = (*topics.OWNERS_NEWS, "farewell", "yes", "affection", "introduction", "no", "insult")
_MOODS = ("mood", "anxious", "worries")
_PERSON = whole_words(topics.PERSON)
_RECEIVED = "you (?:inherit\\w*|get|got|learn\\w*) ~from|(?:teach|taught|leave|left) you"
_REMINDING = re.compile("remind me wh", re.I)
_MOST_WEIGHED = 24
_PEOPLE = whole_words("they|them|their")
_KIN_MAY_BE_IN = (
    "legacy",
    *topics.ABOUT_KIN,
    "withdraw",
    "about_death",
    "about_privacy",
    "owner_fact",
)
_ALWAYS_WEIGHED = {*_KIN_MAY_BE_IN, *topics.OWNERS_NEWS}


def understood(context: AnswerContext, said: str) -> Question:
    question, after = read(context, said), context.after
    if names.stated_name(said):
        return replace(question, topic="introduction")
    if for_another := kin.order_for_another(context, _with_people(question, after)):
        return for_another
    is_their_news = after and after.topic in topics.OWNERS_NEWS and not question.is_asked
    if (
        after
        and (question.kin or not is_their_news)
        and (
            continued := variations.chosen(context, question, after)
            or variations.varied(context, question, after)
        )
    ):
        return continued
    if after and (undone := grammar.undone(context, question, after)):
        return undone
    if compared := _compared(question, after):
        return compared
    if explanations.asks_for_a_term(question.text):
        return replace(question, topic="term")
    question = _classified(_with_people(question, after), after)
    if not (after and _adds_to_a_rule(question, after)) and (
        known := kinds.recognised(question, after)
    ):
        return _completed(context, known, after) if after and known.topic == "rule" else known
    question = grammar.corrected(question, after)
    if not after:
        return question
    is_asked = question.is_asked or _REMINDING.search(question.said)
    if is_asked and question.score < CLEAR and recollection.names_a_memory(context, question):
        return replace(question, topic="recall", score=SURE, perhaps=())
    return _completed(context, question, after)


def _compared(question: Question, after: Thread | None) -> Question | None:
    if question.has("^who is your (?:best|worst|richest|oldest) sibling"):
        return replace(question, topic="compare")
    if question.has(
        "^who .* (?:in the family|of (?:all of )?you)$|^who (?:\\w+ ){1,2}the (?:most|least)"
    ):
        return replace(question, topic="compare")
    if not (after and after.kin):
        return None
    if question.has("compared (?:to|with) (?:them|her|him)$"):
        return replace(question, topic="compare", kin=after.kin)
    if question.has("^(?:\\w+ ){1,2}than (?:them|her|him|your sibling)$"):
        return replace(question, topic="compare", kin=question.kin or after.kin)
    is_of_several = after.topic in ("siblings", "compare") or len(after.kin) > 1
    is_of_all = is_of_several and question.has(
        "^which (?:one|is|has)|^(?:the )?(?:best|worst)(?: one)?$"
    )
    return replace(question, topic="compare") if is_of_all else None


def _with_people(question: Question, after: Thread | None) -> Question:
    """ "She" is the Golem last spoken of, unless the owner has been telling of their own life."""
    if not (after and after.kin) or question.kin or after.topic in topics.OF_THE_OWNER:
        return question
    if question.has(f"my (?:\\w+ )?(?:{acts.PEOPLE})|^she (?:says|asks|wants)|not tell"):
        return question
    text = _PERSON.sub("your sibling", question.text)
    if after.topic in (*topics.ABOUT_KIN, "siblings"):
        text = _PEOPLE.sub("your sibling", text)
    return question if text == question.text else replace(question, text=text, kin=after.kin)


def _classified(question: Question, after: Thread | None) -> Question:
    readings = _readings(question, after)
    best = readings[0]
    if best.topic == "lineage" and question.kin and question.has("alive|dead"):
        return replace(best, topic="sibling")
    if question.kin and question.has(_RECEIVED):
        return replace(best, topic="kin_bond", score=SURE)
    is_their_news = after and after.topic in topics.OWNERS_NEWS and not question.is_asked
    if best.topic in neighbours.REPHRASED and is_their_news:
        return replace(best, topic="owner_fact", score=SURE)
    if best.topic in neighbours.REPHRASED:
        topic, text = neighbours.meaning_of(best.topic, after.topic if after else "")
        whom = after.kin if after and topic in topics.ABOUT_KIN else ()
        return replace(best, topic=topic, said=text, text=text, kin=whom)
    if not after:
        best = replace(best, topic=_AS_FIRST_WORDS.get(best.topic, best.topic))
    elif (
        after.topic in topics.OWNERS_NEWS
        and (after.topic in ("owner_low", "owner_loss") or best.has("advice|tips"))
        and best.has("(?:should|do|can) i|i should|in my place|advice|tips")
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
    stands_out = (
        best.topic not in topics.ORDERS
        and " " in best.text
        and best.score >= max(POSSIBLE, _LEAD * readings[1].score)
    )
    is_clear = best.score >= least or stands_out or question.kin
    rival = next((each for each in readings if each.topic != best.topic), best)
    if rival.score >= _NEARLY * best.score and rival is not best:
        best = replace(best, rival=rival.topic)
    return best if is_clear else _doubted(question, readings, after)


def _readings(question: Question, after: Thread | None) -> list[Question]:
    """As it stands and with "it" spelled out, the likeliest first."""
    readings = [
        replace(question, topic=topic, score=score)
        for place, (topic, score) in enumerate(ranked(question.text))
        if place < _MOST_WEIGHED or topic in _ALWAYS_WEIGHED
    ]
    readings = [each for each in readings if not _is_ruled_out(each)]
    if question.kin:
        return [each for each in readings if each.topic in _KIN_MAY_BE_IN]
    if question.said.rstrip().endswith("?"):
        barred = (*_NEVER_ASKED, *(() if " " in question.text else ("pause", "buy", "sell")))
        readings = [each for each in readings if each.topic not in barred]
    first = readings[0]
    if not after:
        alone = [each for each in readings if each.topic not in topics.FOLLOW_UPS]
        return alone if alone[0].score >= LIKELY else readings
    is_counting = question.has("^how many$")
    if first.score >= CLEAR and _needs_no_subject(first.topic, after) and not is_counting:
        return readings
    subject = after.subject or neighbours.subject_of(after.topic)
    if subject == "your sibling" and not question.is_asked:
        subject = ""
    spelled = _THING.sub(subject, question.text, count=1) if subject else question.text
    if (counted := neighbours.with_its_noun(question.text, after.topic)) != question.text:
        topic, score = ranked(counted)[0]
        if topic not in topics.FOLLOW_UPS and first.topic != "more":
            readings.append(replace(question, topic=topic, text=counted, score=score))
    if spelled != question.text:
        readings += [
            replace(
                question,
                topic=topic,
                text=spelled,
                score=score - _doubt_of_spelling(first, topic),
                kin=after.kin * (topic in topics.ABOUT_KIN),
            )
            for topic, score in ranked(spelled)[:_MOST_READINGS]
            # Naming the subject always suggests the last topic, so that takes more to believe.
            if topic not in topics.FOLLOW_UPS and (topic != after.topic or score >= CLEAR)
        ]
    weighed = [
        replace(each, score=_in_context(each, after))
        for each in readings
        if not _says_more_than_a_follow_up(each, after)
    ]
    return sorted(weighed, key=lambda each: -each.score)


def _is_ruled_out(reading: Question) -> bool:
    if reading.topic == "term":
        return reading.has(_PRESENT_VALUE) and not reading.has("means?|meaning|define|explain")
    return reading.topic == "daily" and not reading.has("(?:a|per|each|every) day|daily")


def _says_more_than_a_follow_up(reading: Question, after: Thread) -> bool:
    """ "How much would you need?" is no bare "how much?", least of all with no answer ready."""
    if reading.topic not in topics.FOLLOW_UPS or reading.text.count(" ") < 3:
        return False
    if reading.topic == "why":
        return reading.score < CLEAR and not reading.has("why|how come|reason|because|based")
    is_of_a_sum = reading.topic == "how_much" and not reading.has("(?:is|was) (?:that|it)")
    return reading.score < CLEAR and (is_of_a_sum or not _needs_no_subject(reading.topic, after))


def _doubt_of_spelling(plainly: Question, topic: str) -> float:
    """An "it" that stands for nothing, as in "what time is it", must not be filled in."""
    is_whole = plainly.score >= SURE and plainly.topic not in (
        *topics.FOLLOW_UPS,
        *neighbours.REPHRASED,
    )
    is_long = plainly.text.count(" ") > 6
    is_apt = plainly.score >= SURE and plainly.topic in neighbours.REPHRASED
    return _SPELLED * (is_whole + is_long + 2 * (is_apt or topic in topics.ABOUT_KIN))


def _needs_no_subject(topic: str, after: Thread) -> bool:
    general = ("why", "more", "sure", "simpler", "yes", "no", *topics.ASIDES, *neighbours.REPHRASED)
    return topic in general or topic in after.follow_ups


def _in_context(reading: Question, after: Thread) -> float:
    if reading.topic in topics.FOLLOW_UPS and (
        reading.has("^how many$") or not _needs_no_subject(reading.topic, after)
    ):
        return reading.score / 2
    goes_on = reading.topic in (*topics.FOLLOW_UPS, *neighbours.REPHRASED) and reading.has(
        _POINTING
    )
    is_near = reading.topic not in (*topics.ORDERS, "owner_loss") and any(
        neighbours.are_neighbours(reading.topic, last) for last in (after.topic, after.settled)
    )
    score = reading.score + _IN_CONTEXT * (goes_on or is_near)
    subject, last = subjects.of_topic(reading.topic), subjects.of_topic(after.topic)
    if subject and subject in subjects.named_in(reading.text):
        return score + _NAMED
    # "Your worst one" is not a trade while the talk is of pictures.
    is_astray = subject and last and subject != last and reading.has(_LEANING)
    return score * _ASTRAY if is_astray else score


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


def _adds_to_a_rule(question: Question, after: Thread) -> bool:
    return (
        after.topic == "rule"
        and not after.offer.startswith(("/alert", "/pause"))
        and question.topic in ("rule", "sell", "hold")
        and question.has("when|if|once|at|after|for|\\d\\S*")
        and not question.has("buy|lend|not|never")
    )


def _completed(context: AnswerContext, question: Question, after: Thread) -> Question:
    """The answer to a question of its own, or the other half of a rule."""
    if question.topic == "is_good" and question.has("work|help|helped") and not after.offer:
        return replace(question, topic=_SHOWS_THE_EFFECT.get(after.topic, "is_good"))
    is_statement = not question.is_asked and not question.has("you|your")
    if _adds_to_a_rule(question, after):
        return read(context, f"{after.question}; {question.said}", "rule")
    if after.topic == "rule" and question.has("bars?|candles?|chart") and not question.is_asked:
        return read(context, f"{after.question}; {question.said}", "rule")
    if (
        after.asks == "rule"
        and question.topic in ("rule", "buy")
        and not question.has("sell|profit")
        and "buy" not in after.question
    ):
        return (
            read(context, f"{question.said}; {after.question}", "rule")
            if "sell" in after.question
            else question
        )
    if after.asks == "introduction" and names.owner_name(question.said) and question.score < 0.8:
        return replace(question, topic="introduction")
    if (
        after.asks == "forecast"
        and question.has(f"{topics.RISING}|{topics.FALLING}")
        and is_statement
        and not acts.is_no_claim(question.text)
        and not grammar.asks_which_way(question)
    ):
        return replace(question, topic="forecast")
    if after.topic in topics.OWNERS_NEWS and is_statement and question.topic in _MOODS:
        return replace(question, topic="owner_low", score=SURE)  # "bit nervous"
    if after.asks in topics.OWNERS_NEWS and is_statement and question.topic != "owner_danger":
        is_vague = (
            question.score < (CLEAR if after.asks == "owner_low" else SURE)
            or question.topic == "unknown"
        )
        if is_vague and len(question.text.split()) > 1:
            is_detail = after.asks == "owner_low" and question.topic == "owner_fact"
            return replace(question, topic="owner_fact" if is_detail else after.asks, score=SURE)
    return question
