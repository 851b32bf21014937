"""What a clause means, given what was said before it."""

import re
from dataclasses import replace

from apps.voice.reasoner import explanations, kin
from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.understanding import clauses, listener, names, ranked, times, topics
from apps.voice.understanding.question import Question
from apps.voice.understanding.wording import plain, whole_words

# Under the first score it says that it does not follow, and under the second it asks.
POSSIBLE, LIKELY, SURE = 0.14, 0.22, 0.45
_CLEAR = 0.55
_IN_CONTEXT = 0.06  # added to a reading that fits the last answer

# What "it" or "that" stands for, by the last answer's first source, or else by its topic.
_BY_PAGE = {"trade": "that trade", "dream": "that dream", "token": "that painting"}
_BY_TOPIC = {
    "eth": ("market", "outlook", "forecast", "verdict", "what_if_price", "alert", "headlines"),
    "lending": ("lending",),
    "your range": ("ranges",),
    "your position": ("position", "exit_plan"),
    "that belief": ("beliefs", "doubts"),
    "that rule": ("rule", "taught", "unteach"),
    "your strategy": ("strategy",),
    "your money": ("money", "funding"),
    "dying": ("death", "lifespan"),
    "that dream": ("dreams", "guesses"),
    "pausing": ("pause", "about_pausing"),
    "feeding": ("feed", "about_feeding", "what_if_fed"),
    "your sibling": (*topics.ABOUT_KIN, "siblings"),
}
_SUBJECTS = {topic: subject for subject, those in _BY_TOPIC.items() for topic in those}
_THING = whole_words("it|its|that one|this one|that(?! (?:trade|dream|rule|belief|painting|piece))")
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
    return _completed(context, question, after) if after else question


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
    scores = ranked(question.text)
    if question.kin:
        scores = [(topic, max(score, LIKELY)) for topic, score in scores if topic in _KIN_MAY_BE_IN]
    (topic, score), text = scores[0], question.text
    if after and topic in topics.FOLLOW_UPS and score >= _CLEAR and _can_follow(topic, after):
        return replace(question, topic=topic, score=score)
    if after and not question.kin and topic not in ("yes", "no", *topics.ASIDES):
        subject = _subject(after)
        if subject and (spelled := _THING.sub(subject, text, count=1)) != text:
            others = [each for each in ranked(spelled) if each[0] not in topics.FOLLOW_UPS]
            bar = min(score, SURE) if topic in topics.FOLLOW_UPS else score
            if others[0][1] + _IN_CONTEXT > bar:
                scores, (topic, score) = others, others[0]
                question = replace(
                    question, text=spelled, kin=after.kin * (topic in topics.ABOUT_KIN)
                )
    if topic in topics.FOLLOW_UPS and not (after and _can_follow(topic, after)):
        alone = next(each for each in scores if each[0] not in topics.FOLLOW_UPS)
        topic, score = alone if alone[1] >= LIKELY else (topic, score)
    if score >= LIKELY or (
        score >= POSSIBLE and topic in ("unknown", *topics.OWNERS_NEWS, *topics.ASIDES)
    ):
        return replace(question, topic=topic, score=score)
    return _doubted(question, scores)


def _can_follow(topic: str, after: Thread) -> bool:
    return topic in ("why", "more", "sure", "simpler") or topic in after.follow_ups


def _subject(after: Thread) -> str | None:
    by_page = _BY_PAGE.get(after.sources[0].page) if after.sources else None
    return after.subject or _SUBJECTS.get(after.topic) or by_page


def _doubted(question: Question, scores: list[tuple[str, float]]) -> Question:
    unnamed = (
        "unknown",
        "yes",
        "no",
        "term",
        "introduction",
        *topics.FOLLOW_UPS,
        *topics.OWNERS_NEWS,
        *topics.ASIDES,
    )
    perhaps = tuple(
        topic for topic, score in scores[:2] if score >= POSSIBLE and topic not in unnamed
    )
    if question.has("^(?:my|i am|i have|i was|i had|i just|we)") and "?" not in question.said:
        topic = next(topic for topic, _ in scores if topic in topics.OWNERS_NEWS)
        return replace(question, topic=topic, score=scores[0][1])
    return replace(
        question, topic="unsure" if perhaps else "unknown", perhaps=perhaps, score=scores[0][1]
    )


def _completed(context: AnswerContext, question: Question, after: Thread) -> Question:
    """The answer to a question of its own, or the other half of a rule."""
    is_statement = "?" not in question.said and not question.has("you|your")
    if (
        after.topic == "rule"
        and question.topic in ("rule", "sell", "hold")
        and not question.has("buy")
    ):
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
    if (
        after.asks in ("owner_low", "owner_fact")
        and is_statement
        and question.topic != "owner_danger"
    ):
        is_vague = question.score < SURE or question.topic in ("unknown", "owner_fact")
        if is_vague and len(question.text.split()) > 3:
            return replace(question, topic=after.asks, score=SURE)
    return question
