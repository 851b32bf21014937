"""A follow-up of a word or two, written out as the question that it stands for."""

import re

from apps.voice.reasoner import ellipses, explanations
from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.reasoner.holdings import HOLDING
from apps.voice.understanding import clauses, quantities, subjects, topics
from apps.voice.understanding.wording import plain, whole_words

_BEFORE_A_FRAGMENT = "what about|how about|the|your|its|no|also"
_SHARE = "(?:what |as a |in )?(?:share|%|percent\\w*|fraction|proportion)(?: of \\w+(?: \\w+)?)?"
_RESULT = (
    "(?:any )?(?:profit|pnl|result|return|earnings|gain|loss)|(?:up or down|profit or loss"
    "|win or lose|earned|made|paid off)"
    "|(?:are you|is it) (?:up|down|in profit)(?: or down)?(?: on (?:it|that))?"
)
_PRICE = "(?:at )?(?:what )?price|at what|entry|bought at|how much for|for how much"
_NOW = "(?:right )?now|currently|at the moment"
_MAY_BE_TOLD = "so|and|good|bad|enough|exactly|because|being"
_OPPOSITE = "(?:i meant? the )?(?:other way(?: round| around)?|opposite|reverse)"
_ANOTHER_ALERT = (
    "(?:another |one )*(?:at |for |if it \\w+ )?(?:under |below |above "
    "|over )?(?:\\$ )?\\d\\S+(?: too| as well)?"
)
_A_CHANGE = "(?:(?:can|could) (?:we|you|i) )?(lower|raise|reduce|change|tighten) (?:that|it)(.*)"
_REQUEST = re.compile(
    "i (?:would like|want|need) ((?:an?|the) (?:\\w+ )?(?:summary|report|update|overview|breakdown"
    "|rundown|list|status).*)"
)
_PRICE_THEN = "(?:at )?what price|(?:what|where) was (?:the price|eth)(?: at)? then"
_RISK = "risks?|risky|safe|downside"
_A_BARE_MOVE = re.compile(
    f"(?:what )?(?:if )?(?:it |eth )?(?:goes |went )?(?:(?P<up>{topics.RISING})|{topics.FALLING})"
    " (?:by )?(?P<size>\\d\\d?(?:\\.\\d+)?)"
)
_A_PLACE = re.compile(f"(?:in |as )?(?:the )?({'|'.join(quantities.PLACES.values())})")

# For each subject or topic of the last answer: a fragment's words, and the question in full.
_AFTER = {
    "what_if_price": {
        "(?:if it (?:goes|went) )?(?:down|lower)|(?:if it )?(?:drops|falls)": "what if eth falls",
        "(?:if it (?:goes|went) )?(?:up|higher)|(?:if it )?rises": "what if eth rises",
        "(?:if it )?(doubles|triples|halves|crashes|moons)": r"what if eth \1",
        _OPPOSITE: "what if eth goes the other way",
    },
    "holding": {
        _SHARE: "what share of your money is in eth",
        _RESULT: "are you up on the eth that you hold",
        _PRICE: "what price did you pay for your eth",
        _NOW: "how much eth do you hold",
        "(?:in )?total": "what are you worth now",
        "when will (?:you|it) break even|break ?even|what .* get back"
        " to": "what is the break even price",
        _RISK: "what if eth crashes",
    },
    "steer_bold": {_OPPOSITE: "be more careful"},
    "steer_careful": {_OPPOSITE: "be bolder"},
    "steer_thrifty": {_OPPOSITE: "think more"},
    "steer_curious": {_OPPOSITE: "think less"},
    "trade": {
        _NOW: "what is your position now",
        "(.*?)(?:number|no) (\\d+)": r"\1trade \2",
    },
    "token": {
        "i will (?:give|pay|offer)(?: you)? (?:\\$ )?(\\d+).*": r"i would pay \1 dollars for that"
    },
    "lending": {
        _SHARE: "what share of your money is lent",
        _RESULT: "how much has lending made",
        "(?:at )?(?:what )?rate|at what": "what rate does lending pay",
        "(?:on|from|with) (?:how much|what)": "how much have you lent",
        _NOW: "what rate does lending pay now",
        _RISK: "is lending safe",
        "(?:what )?if it (.*)": r"what if the rate \1",
        "eth|in eth": "how much eth do you hold",
    },
    "shadow": {
        "how many(?: of \\w+)?(?: were)? (?:won|lost|win\\w*"
        "|los\\w+)": "how many practice trades won"
    },
    "worst_trade": {"(?:on|in) (?:a|one) (?:single )?day": "what was your worst day"},
    "best_trade": {"(?:on|in) (?:a|one) (?:single )?day": "what was your best day"},
    "fees": {"(?:how much is that )?(?:in )?total": "how much have you paid in fees overall"},
    "idle": {
        "what (?:did you miss|have you missed|is (?:it|that) costing(?: me)?)": (
            "what have you missed while paused"
        )
    },
    "tally": {"what went wrong": "what was your worst trade"},
    "dream": {"did you paint (?:either|any)(?: of them)?": "did you paint it"},
    "alert": {"(?:at )?what price(?: is (?:that|it))?": "what alerts do i have"},
    "order": {
        "what (?:has |have you )?changed|what is different(?: now)?": "did that take effect?"
    },
    "belief": {
        "(?:how do you know |are you sure )?(?:it is|that is|is it|is that|could (?:it|that) be)"
        " (?:not )?(?:just )?(?:luck|chance|a fluke|(?:a )?coincidence)": "how sure are you?"
    },
    "news": {"any(?:thing)? good": "any good news?"},
    "range": {
        "apr|apy|yield|rate": "annualised yield of the pool?",
        "(?:still )?in range": "is eth inside your range?",
        _SHARE: "what share of your money is in the pool",
        _NOW: "how is your range now",
        "(?:in )?total|overall|altogether|all time": "how much have you made from the pool overall",
        "(?:lower|upper|top|bottom)(?: one| bound| edge| end)?": "distance to your range edge",
        "how many times|how often": "how many ranges have you opened",
    },
    "market": {
        _NOW: "what is eth at now",
        "(?:is it |is that )?(up or down.*)": r"is eth \1",
        "(volatile|calm|quiet|choppy)": r"is the market \1",
    },
    "exit_plan": {
        "(?:if|at) .*target.*": "how much would you make at the target",
    },
    "legacy": {"(art|paintings|pictures|beliefs|money)": r"what happens to your \1 when you die"},
    "retire": {
        "(?:what (?:would|will) happen |what happens )?(?:to )?(?:the |your )?(art|paintings"
        "|pictures|beliefs|money)": r"what happens to your \1 when you die"
    },
    "age": {"in (minutes|hours|days|weeks)": r"how old are you in \1"},
    "money": {
        "eth|in eth": "how much eth do you hold",
        "at (?:birth|the start|the beginning)": "how much did you start with",
        "on what|gone where": "what do you spend your money on",
        "where|where is it|in what|split|breakdown|break (?:it|that) down": "where is your money",
        "(?:in )?(?:total|all)|altogether|overall": "what are you worth now",
        _NOW: "what are you worth now",
    },
    "costs": {
        "on what|for what|breakdown|where": "and what did you spend that on",
        "(?:which|what) (?:one )?(?:is|was) (?:the )?(\\w+est|most|least)": r"and your \1 cost",
    },
    "performance": {
        "(?:not counting|before|without|excluding) (?:the |your )?(?:costs|them|those|that"
        "|expenses)": "and what did you make before rent",
        "(?:what|how many) (?:%|percent\\w*) is that": "and what did you make in percent",
        "mostly|mainly|from what|on what|where|where from"
        "|breakdown|how": "where did your result come from",
        _NOW: "what are you worth now",
    },
    "life": {
        "(?:is that |is it )?enough": "would feeding you that be enough",
        "(?:\\w+ ){0,3}with (?:another )?(?:\\$ )?(\\d+)(?: dollars| bucks| more)*": (
            r"what if i gave you \1"
        ),
        "then|then what|after that": "what happens when you die",
    },
    "": {
        "so|so what|verdict|(?:good|bad)(?: or (?:good|bad))?|enough": "is that good?",
        "which is|namely|being|numbers?|figures?|exactly|roughly": "how much?",
        "bruh|sheesh|meh|jeez|smh|wtf|ffs|welp|argh|bah": "oh dear",
        "because|reason|how so|how is that": "why?",
        "like what|such as|for example|for instance|example|and": "tell me more",
    },
}
_GROUPS = {
    "order": (*topics.STEERS, "pause", "resume"),
    "life": ("lifespan", "needs", "what_if_fed", "condition"),
    "money": ("money", "funding"),
    "costs": ("costs", "fees"),
    "performance": ("performance", "news"),
}
_OF_ITS_OWN = (
    "yours|you|mine|ours|for you|how much(?: \\w+){0,4}|any|what is yours"
    "|(?:do|have|did) you (?:\\w+ ){1,2}(?:any|one|it|that|much)"
)
_TERMS = {
    "impermanent": "how much impermanent loss have you had in total",
    "drawdown": "what is your max drawdown",
    "slippage": "how much have you paid in slippage",
    "gas": "how much have you paid in gas",
    "vitality": "how is your vitality",
    "sharpe": "what is your sharpe ratio",
    "stop": "where is your stop",
    "range|pool|liquidity": "how is your range doing",
    "rent": "how much rent have you paid",
    "apy|apr|interest|lending": "what rate does lending pay",
}


def in_full(context: AnswerContext, said: str) -> str | None:
    if request := _REQUEST.match(plain(said)):
        return f"give me {request[1]}"
    if not (after := context.after) or after.mirror:
        return None
    text = clauses.without_lead_in(said, _BEFORE_A_FRAGMENT)
    return (
        _in_the_last_terms(after, text)
        or _by_its_subject(after, text, is_asked="?" in said)
        or ellipses.completed(after, said)
    )


def _by_its_subject(after: Thread, text: str, *, is_asked: bool) -> str | None:
    if after.topic == "term" or explanations.asks_for_a_term(plain(after.question)):
        terms = (full for signs, full in _TERMS.items() if _has(plain(after.question), signs))
        return next(terms, None) if re.fullmatch(_OF_ITS_OWN, text) else None
    if after.topic == "alert" and re.fullmatch(_ANOTHER_ALERT, text) and " " in text:
        return f"alert me {text}"
    if after.topic == "limits" and (change := re.fullmatch(_A_CHANGE, text)):
        limit = "loss" if _has(plain(after.question), "los\\w+|halt\\w*") else "position"
        return f"{change[1]} your {limit} limit{change[2]}"
    if after.facet in ("ended", "why_ended") and re.fullmatch(_PRICE_THEN, text):
        return "exit price?"
    if text == "how long" and "how_long" in after.follow_ups and not after.focus:
        return "for how long?"
    if after.topic in topics.OF_THE_OWNER or (after.is_timed and re.fullmatch(_NOW, text)):
        return None
    for subject in _subjects(after, is_asked=is_asked or not re.fullmatch(_MAY_BE_TOLD, text)):
        for signs, full in _AFTER.get(subject, {}).items():
            if found := re.fullmatch(signs, text):
                return found.expand(full)
    return None


def _in_the_last_terms(after: Thread, text: str) -> str | None:
    """After a question in percent, "and up 20?" and "and in the pool?" are in percent too."""
    if not _has(plain(after.question), _SHARE):
        return None
    if after.topic == "what_if_price" and (move := _A_BARE_MOVE.fullmatch(text)):
        return f"what if eth {'rises' if move['up'] else 'falls'} {move['size']}%"
    if after.topic == "money" and (place := _A_PLACE.fullmatch(text)):
        return f"what share of your money is in {place[1]}"
    return None


def _has(text: str, signs: str) -> bool:
    return whole_words(signs).search(text) is not None


def _subjects(after: Thread, *, is_asked: bool) -> list[str]:
    """The narrowest first."""
    subject = subjects.of_topic(after.topic)
    groups = [name for name, those in _GROUPS.items() if {after.topic, after.settled} & {*those}]
    holding = ["holding"] * (after.subject == HOLDING)
    anything = [""] * (is_asked and subject != "dream")
    return [after.topic, *holding, *filter(None, [subject]), *groups, *anything]
