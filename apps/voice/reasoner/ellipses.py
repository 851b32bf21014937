"""A fragment, completed from the words of the last question.

"And the target?" takes the place of "stop" in it, "how often?" goes in front of it, and the "it"
that follows "what is RSI?" is that term.
"""

import re

from apps.voice.reasoner import explanations
from apps.voice.reasoner.answer_context import Thread
from apps.voice.reasoner.variations import is_glue
from apps.voice.understanding import clauses, times, topics
from apps.voice.understanding.wording import plain, whole_words

# The words of each of these can stand in each other's place.
_ALTERNATIVES = (
    "best|worst",
    "most|least",
    "(?:bigg|larg|small|high|low|cheap|long|short)est",
    "won|lost|made",
    "win|lose|make",
    "winners?|losers?|wins?|loss(?:es)?",
    "stop|target",
    "upper|lower",
    "top|bottom",
    "high|low",
    "buy|sell",
    "bought|sold",
    "lent|in (?:the pool|eth|cash)|cash",
    "money|art|paintings|pictures|beliefs|knowledge",
    "vitality|accuracy|mood|worth|balance",
)
_AROUND_AN_ALTERNATIVE = whole_words("your|my|an?|one|how many")
_QUESTION_WORDS = re.compile(
    "(?:for |by )?how (?:much|often|long|many(?: times)?)|(?:of|about|on|with) what|which|where"
    "|(?:till|until) when"
)
_FOLLOW_UP_OF = {"how much": "how_much", "how long": "how_long", "when": "how_long"}
_POLAR = re.compile("(?:is|are|was|were|do|does|did|have|has|will|would|can|could) .*")
_AGAINST = re.compile("(?:compared (?:to|with)|vs|versus|(?:better|worse|more|less) than) ")
_WHICH_OF_TWO = re.compile("which (?:one |day )?(?:was|is) (?:better|worse|more|less|best)")


def completed(after: Thread, said: str) -> str | None:
    if after.mirror or after.topic in (*topics.OF_THE_OWNER, *topics.ORDERS):
        return None
    text, last = (clauses.without_lead_in(each, "then") for each in (said, after.question))
    readers = (_with_its_term, _with_an_alternative, _with_a_question_word, _against_a_time)
    return next(filter(None, (each(after, text, last) for each in readers)), None)


def _with_its_term(after: Thread, text: str, last: str) -> str | None:
    term = {"term": explanations.term_in(last), "about_rent": "rent"}.get(after.topic)
    if not term or whole_words("means?|meaning|good|bad").search(text):
        return None
    text, count = whole_words("yours|one of those").subn(f"your {term}", text, count=1)
    if not count:
        text, count = whole_words("it").subn(f"the {term}", text, count=1)
    return text if count else None


def _with_an_alternative(after: Thread, text: str, last: str) -> str | None:
    """A record's own fragments, such as "and the worst?", are read with its shelf."""
    if after.focus and after.focus.number is not None:
        return None
    for words in map(whole_words, _ALTERNATIVES):
        new, old = words.search(text), words.search(last)
        if not (new and old) or new[0] == old[0] or times.names_a_time(text):
            continue
        if is_glue(_AROUND_AN_ALTERNATIVE.sub("", words.sub("", text))):
            return last[: old.start()] + new[0] + last[old.end() :]
    return None


def _with_a_question_word(after: Thread, text: str, last: str) -> str | None:
    """After a question of yes or no, where its answer left nothing for that."""
    if after.facet or not (_QUESTION_WORDS.fullmatch(text) and _POLAR.fullmatch(last)):
        return None
    if any(text.endswith(end) and name in after.follow_ups for end, name in _FOLLOW_UP_OF.items()):
        return None
    return f"{text} {last}?"


def _against_a_time(after: Thread, text: str, last: str) -> str | None:
    if _AGAINST.match(text) and times.names_a_time(text):
        return f"how is that {text}"
    one, other = (times.only_times(each) for each in (plain(after.previous), last))
    return f"was {one} better than {other}" if one and other and _WHICH_OF_TWO.match(text) else None
