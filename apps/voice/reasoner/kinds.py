"""Orders, grievances and personal news, which are known by their form before any topic."""

from dataclasses import replace

from apps.voice.reasoner.answer_context import Thread
from apps.voice.understanding import acts, feelings, limits, orders, ranked, topics
from apps.voice.understanding.orders import Order
from apps.voice.understanding.question import CLEAR, SURE, Question
from apps.voice.understanding.wording import whole_words

_RECOGNISED, _FAINT = 0.8, 0.35
_MEET_A_GRIEVANCE = ("misheard", "retire", "owner_loss", "sceptical", "condition")
# For each subject: the topics of an order for it and against it, and of one for more and for less.
_TOPICS = {
    "risk": ("steer_bold", "steer_careful", "steer_bold", "steer_careful"),
    "lending": ("venue_order",) * 4,
    "range": ("venue_order",) * 4,
    "selling": ("sell", "hold", "sell", "hold"),
    "buying": ("buy", "pause", "buy", "settings_order"),
    "trading": ("resume", "pause", "steer_bold", "settings_order"),
    "thinking": ("steer_curious", "steer_thrifty", "steer_curious", "steer_thrifty"),
    "sleep": ("steer_dream", "steer_wake", "steer_dream", "settings_order"),
    "eth": ("buy", "sell", "buy", "settings_order"),
    "spending": ("steer_curious", "steer_thrifty", "steer_curious", "steer_thrifty"),
}
_OPPOSITES = {"steer_bold": "steer_careful", "pause": "resume", "steer_curious": "steer_thrifty"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
# Words alone mislead on these: "sell" may be part of a rule, and "trade" may be a noun.
_LOOSE = ("selling", "buying", "trading", "eth", "sleep", "thinking", "spending")
_BEYOND_DOUBT = ("owner_danger", "introduction", "trick", "withdraw", "alert", "forecast", "short")
_CONDITIONAL = (
    "if|when|whenever|once|every|each time|at \\S+ ?\\d\\S*|at \\d+|below|above|under|after an?"
)
_TURNING = "not|never|no|less|too|stop|quit|enough|more|up|bigger|raise|so|being"
_ALERTING = (
    "^(?:\\w+ ){0,4}(?:(?:ping|alert|notify|warn|text|email|message|buzz|nudge) me"
    "|(?:tell me|let me know|give me a (?:shout|heads up)|wake me(?: up)?) (?:if|when|once|as soon)"
    " .*(?:hits?|drops?|falls?|goes|gets|reaches|crosses|breaks|lose|buy|sell|dips?|rises?))"
    "|^(?:\\w+ ){0,3}(?:send|give|mail) me ~(?:summary|report|update|digest) (?:every|each|daily)"
    "|^(?:no more|stop|do not) ~(?:alert\\w*|ping\\w*|notif\\w+)"
)
_PLAINLY_FOR = (
    "(?:start|keep|continue|carry on|back to|go on) \\w+ing|resume|unpause|again"
    "|you (?:can|may) trade|^(?:actually |no |ok )*trade"
    "|(?:buy|sell|held|owned|had) (?:\\S+ )*(?:eth|now|some|it|all|everything|half)"
)
_CALLED_OFF = "(?:^(?:\\w+ )?(?:do not|never)|i do not want (?:you )?to)(?! remember| keep| store)"
_TO_BE_KEPT = {"forget my name": "my_name", "forget (?:that|my) \\w+ \\w+": "owner_fact"}
_HEARD_WELL = (*topics.OWNERS_NEWS, "farewell", "insult", "about_pausing")
_CANNOT_BE_UNDONE = ("forget", "retire", "unteach", "press")
_WITHOUT_FIGURES = (
    *topics.OF_THE_OWNER, *topics.ASIDES, *_BEYOND_DOUBT, "farewell", "feed", "what_if_left",
    "counsel", "forget", "retire", "anxious", "sceptical", "affection", "outlook", "simpler",
    "resume", "pause", "insult",
)  # fmt: skip


def recognised(question: Question, after: Thread | None) -> Question | None:
    """`question` has the topic that the encoder heard in it."""
    if question.kin or question.topic == "owner_danger":
        return None
    if topic := _of_an_order(question) or _of_a_remark(question, after):
        return replace(
            question, topic=topic, score=_RECOGNISED, perhaps=(), rival="", is_recognised=True
        )
    return _if_negation_was_missed(question)


def topic_of(order: Order) -> str:
    return _TOPICS[order.subject][2 * order.is_by_degree + (not order.is_for)]


def _of_an_order(question: Question) -> str | None:
    if question.topic == "yes" or (question.topic in _HEARD_WELL and question.score >= CLEAR):
        return None
    if question.has("^(?:please )?forget (?:the|my) \\w+ (?:thing|stuff|bit|part)"):
        return "forget"
    if question.has(_ALERTING) and not question.has("did|why"):
        return "alert"
    if question.topic in _CANNOT_BE_UNDONE and question.has(_CALLED_OFF):
        return question.choose(_TO_BE_KEPT, "no")
    if limits.limit_in(question.text):
        return "settings_order"
    if question.has("^(?:\\w+ )?get (?:me|us) out"):
        return "sell"
    if question.topic in _BEYOND_DOUBT and question.score >= SURE:
        return None
    if question.has("^why|^how|^what") and question.topic not in topics.ORDERS:
        return None  # "why not sell?" may well want a reason
    order = orders.order_in(question.said) or orders.order_in(question.text)
    return order and _topic_meant(question, order)


def _topic_meant(question: Question, order: Order) -> str | None:
    topic = topic_of(order)
    if (topic, question.topic) == ("steer_bold", "steer_careful") and not question.has(_TURNING):
        return None  # no word explains why the two disagree, so the safer reading stands
    if order.subject in ("buying", "selling", "lending", "range") and question.has(_CONDITIONAL):
        if order.is_for:
            return "rule" if question.topic == "rule" or question.has("if|when\\w*") else None
        return "rule" if order.subject == "buying" else topic
    if order.subject == "eth" and (of_eth := _of_eth(question, order)):
        return of_eth
    if question.score >= CLEAR and question.topic not in (topic, _OPPOSITES.get(topic)):
        return topic if _overrules(question, order) else None
    is_vague = order.is_for and not order.is_by_degree and order.subject in _LOOSE
    is_heard = question.topic in topics.ORDERS and question.topic != _OPPOSITES.get(topic)
    if is_vague and not question.has("not|never") and (is_heard or not question.has(_PLAINLY_FOR)):
        return None
    return topic


def _of_eth(question: Question, order: Order) -> str | None:
    """An order that names ETH, and neither buying nor selling."""
    is_negated = question.has("not|never|no|stop")
    if question.has("(?:to|into|for) (?:cash|usdc|dollars|stable\\w*)"):
        return "hold" if is_negated else "sell"
    if order.is_by_degree:
        return None
    if order.is_for:
        return "hold" if is_negated or question.has("hold|keep|stay|hang") else None
    return "pause" if is_negated and not question.has("hold\\w*|keep\\w*") else None


def _overrules(question: Question, order: Order) -> bool:
    """Whether it does so though the encoder is sure of another topic."""
    if question.topic in ("steer_steady", "settings_order", "farewell", "affection", "rule"):
        return False
    if order.subject not in _LOOSE:
        is_of_a_venue = order.subject != "risk" or question.topic not in ("buy", "sell", "hold")
        return is_of_a_venue and (not question.is_asked or question.has("you|i"))
    if question.topic in ("buy", "sell", "hold", "steer_dream", "steer_wake"):
        return question.has("not|never|no|stop|less|too") and not question.has("a stop|trade")
    return order.is_by_degree and question.topic not in topics.STEERS and not question.is_asked


def _of_a_remark(question: Question, after: Thread | None) -> str | None:
    text = question.text
    if question.has("^(?:\\w+ )?(?:(?:stop|quit) losing|(?:start making|make (?:me|some)) ~money)"):
        return None if question.topic == "resume" and question.score >= CLEAR else "insult"
    if question.is_asked or (orders.is_order(text) and question.topic in topics.ORDERS):
        return None
    if feelings.is_grievance(text) and not question.has("^if"):
        is_met = question.topic in (*topics.ORDERS, *_MEET_A_GRIEVANCE)
        return None if is_met and question.score >= CLEAR else "insult"
    if after and after.topic in topics.OWNERS_NEWS and _goes_on_with_their_news(question):
        return feelings.tone_of(text) or after.topic.replace("owner_loss", "owner_low")
    if not feelings.is_personal(text) or question.score >= _RECOGNISED:
        return None
    tone = feelings.tone_of(text)
    if question.topic in topics.OWNERS_NEWS:
        is_felt = question.topic == "owner_fact" and question.has("^(?:i am|i feel|feeling)")
        return tone if tone == question.topic or is_felt or question.score < _FAINT else None
    if acts.is_imperative(text) or (question.topic in _WITHOUT_FIGURES and question.score >= SURE):
        return None
    is_a_fragment = after and text.count(" ") < 2 and not text.startswith(("feeling", "long"))
    return None if is_a_fragment or question.has("^(?:and|best|worst)") else tone or "owner_fact"


def _goes_on_with_their_news(question: Question) -> bool:
    if question.topic in (*_WITHOUT_FIGURES, "yes", "no") and question.score >= SURE:
        return False
    is_a_detail = question.has("^(?:about|with|over|because|mostly|since|for|\\d+)")
    is_vague = question.score < SURE and question.text.count(" ") > 1
    is_told = not (feelings.is_of_its_affairs(question.text) or acts.is_imperative(question.text))
    return is_told and (is_a_detail or (is_vague and question.topic not in topics.OWNERS_NEWS))


def _if_negation_was_missed(question: Question) -> Question | None:
    """An idiom that is heard alike with its "do not" and without may go either way, so it asks."""
    negation = whole_words("^(?:please )?(?:do not|never|stop|quit)")
    if question.topic not in _OPPOSITES or not negation.search(question.text):
        return None
    rest = negation.sub("", question.text).strip()
    topic, score = ranked(rest)[0] if rest else ("", 0)
    if topic != question.topic or score < question.score:
        return None
    return replace(question, topic="unsure", perhaps=(_OPPOSITES[topic], topic), is_recognised=True)
