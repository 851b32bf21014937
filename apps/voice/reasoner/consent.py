"""What counts as a yes to an offer, and how long the offer stays the subject."""

import re

from apps.voice.reasoner.answer_context import Reply, Thread
from apps.voice.reasoner.turns import Heard
from apps.voice.understanding import topics
from apps.voice.understanding.question import SURE, Question
from apps.voice.understanding.wording import plain

_MILD_YES = re.compile(
    "(?:(?:oh|ah|well|yeah) )?"
    "(?:(?:ok|k|kk|okey|sure|alright|all right|fine|very well|sounds good)(?: |$))+(?:then|please)?"
)
# Another command undoes each of these, and none moves money. The rest need a plain yes.
_UNDOABLE = ("/pause", "/resume", "/steer", "/alert", "/unalert", "/teach", "/unteach")
_MOST_CARRIED = 2  # replies through which an offer lasts without being put again
# The words, beside the command's own, of a general question that bears on it.
_BEARING_ON = {
    "/feed": "feed\\w*|fed|meals?|money|real|pay|charged?",
    "/pause": "paus\\w+|resum\\w+",
    "/resume": "paus\\w+|resum\\w+",
    "/steer": "steer\\w*|limits?|risk\\w*",
    "/teach": "rules?|teach\\w*|limits?|bars?|stop|target|average|practice|shadow",
    "/alert": "alerts?|notif\\w+|email",
}


def decision(said: str, heard: list[Heard], after: Thread | None) -> bool | None:
    """Only a plain yes confirms: a doubt, a question or a different order beside it does not."""
    if not (after and after.offer):
        return None
    if _is_a_mild_yes(said, after):
        return True
    rest = [each for each in heard if each.question.topic not in ("yes", "no", *topics.ASIDES)]
    sure = {each.question.topic for each in heard if each.question.score >= SURE}
    if "no" in {each.question.topic for each in heard}:
        return None if rest else False
    repeats = all(
        each.reply.offer == after.offer and each.question.topic in topics.ORDERS for each in rest
    )
    agrees = "yes" in sure or (bool(rest) and heard[0].question.has("^(?:yes|yeah|yep|sure)"))
    return True if agrees and repeats and "?" not in said else None


def _is_a_mild_yes(said: str, after: Thread) -> bool:
    """Anywhere but straight after "Shall I?", "ok" may mean only "I see"."""
    is_ok = "?" not in said and _MILD_YES.fullmatch(plain(said)) is not None
    return is_ok and after.asks_consent and after.offer.split()[0] in _UNDOABLE


def with_offer(thread: Thread, question: Question, reply: Reply, after: Thread | None) -> Thread:
    """With the command that a "yes" would now mean, if any."""
    offer, age = reply.offer * reply.offer.startswith("/"), 0
    if after and after.offer and _carries(question, reply, after):
        age = after.offer_age + 1
        offer = after.offer * (age <= _MOST_CARRIED)
    asks_consent = bool(offer) and not age and reply.text.endswith("?")
    return thread.model_copy(
        update={"offer": offer, "offer_age": age, "asks_consent": asks_consent}
    )


def _carries(question: Question, reply: Reply, after: Thread) -> bool:
    """A question about an offer leaves it open, and a change of subject does not."""
    if reply.offer:
        return question.topic in topics.FOLLOW_UPS and reply.offer == after.offer
    if question.topic == "side_note":
        return after.topic in (*topics.ORDERS, "alert")
    if question.topic != "note" and question.has("^(?:does|will|would) (?:that|it)"):
        return True
    if question.topic.startswith("about_") or question.topic in ("term", "limits"):
        return _bears_on(question, after.offer)
    return question.topic in ("thanks", "laugh")


def _bears_on(question: Question, command: str) -> bool:
    own = re.findall("[a-z]{3,}", command)
    signs = ("that|it|this", _BEARING_ON.get(command.split()[0]), *own)
    return question.has("|".join(filter(None, signs)))
