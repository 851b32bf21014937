"""What the encoder cannot be left to judge: which topics a sentence's own words rule out.

Each pattern is for `wording.whole_words`.
"""

from apps.voice.understanding import acts
from apps.voice.understanding.wording import whole_words

RISING = (
    "up|rise|rises|rising|rose|rally|rallies|pump|pumps|moon|moons|climb|climbs|higher|soar|soars"
    "|recover|recovers|bounce|bounces|bullish|surge|gain|gains|above|over(?= \\$? ?\\d)|past|double"
    "|doubles|doubled|triples|bottom is in|break out|rip|jumps?|green"
)
FALLING = (
    "down|fall|falls|falling|fell|drop|drops|dropped|dropping|crash|crashes|crashed|dump|dumps|tank"
    "|tanks|tanked|lower|dip|dips|plunge|plunges|bearish|collapse|sink|sinks|lose|loses|below|under"
    "|doomed|the top|halves|halved|zero|red|bleed"
)
KIN = (
    "siblings?|brothers?|sisters?|bro|sis|parents?|father|mother|dad|mum|mom|predecessor|ancestors?"
    "|others?|other one|golems?|family|clade|before you|of you|you two|old man|twin"
)

# These are answered from what was said last.
FOLLOW_UPS = ("why", "more", "when", "how_long", "how_much", "is_good", "sure", "simpler")
# These leave the subject as it was.
ASIDES = ("ack", "thanks", "laugh", "dismay", "greeting", "apology", "misheard")
ABOUT_KIN = ("sibling", "compare", "kin_death", "kin_bond", "lineage")
STEERS = tuple(
    f"steer_{name}" for name in ("careful", "bold", "thrifty", "curious", "dream", "wake", "steady")
)
ORDERS = (
    *STEERS, "pause", "resume", "feed", "buy", "sell", "hold", "rule", "unteach", "venue_order",
    "art_order", "press",
)  # fmt: skip
OWNERS_NEWS = ("owner_low", "owner_glad", "owner_loss", "owner_fact")
OF_THE_OWNER = (*OWNERS_NEWS, "recall", "owner_dilemma")
PERSON = "she|he|her|him|his|hers"

_ME = "i|me|my|mine|we|our|myself"
_ASKING = (
    "^(?:why|what(?! if| about)|when (?:did|will|do|was)|where|which|who|did|have you|has"
    "|are|is|was"
    "|were|does|do you|how (?:much|many|long|is|are|did|was|often))"
)
_NEEDS = {
    "sibling": KIN,
    "kin_death": f"{KIN}|too|same",
    "kin_bond": f"{KIN}|grieving|grieve|loss|mourn",
    "owner_danger": "(?:kill|killing|hurt|hurting|harm|harming) myself|suicide|suicidal|ending it"
    "|end it all|my life|i ~(?:die|dead|live|living|go on)|without me|me going on|worth living",
    "what_if_price": f"{RISING}|{FALLING}|if|suppose|say|imagine|at",
    "recall": f"{_ME}|remember|memory",
    "verdict": f"{_ME}|told|prediction|bet",
    "advice": f"{_ME}|advice|careful|steer|bold",
    "my_name": _ME,
    "counsel": _ME,
    "forget": "forget|erase|delete|wipe|clear|remove|remember|memory",
    "compare": f"{KIN}|who|whose|compare\\w*|which of|than you|you$|\\w+est|worst|ahead|better",
    "rule": "buy\\w*|sell\\w*|rules?|lend|range|bars?|chart|hold|stop|teach|order|dca|pick|get in"
    "|long",
    "alert": "alerts?|tell|let|ping|notif\\w+|warn|wake|text|message|shout|holler|email|remind|buzz"
    "|flag|know|heads up|eye|watch|posted|line|send|another|nudge|alarm",
    "retire": "retire|kill|die|end|down|delete|go|plug|destruct|fired|off|rid",
    "rename": "name|rename|call|called|nickname",
}
_BARRED = {
    **dict.fromkeys((*ORDERS, *OWNERS_NEWS, "forecast", "introduction", "no", "ack"), _ASKING),
    **dict.fromkeys(
        ("feed", "resume", "retire"),
        f"{_ASKING}|^that is|i (?:do|will|can|am|would) not|not ~(?:feed|give|retire|resume)",
    ),
    "dismay": _ASKING,
    "farewell": _ASKING,
    "yes": f"{_ASKING}|no|(?<!why )not|never|wait|cancel|but|maybe|if",
}


# These move money or stop it moving, so a bare noun is never one.
_COMMANDS = ("buy", "sell", "hold", "short", "venue_order", "pause", "settings_order", "art_order")
_IDIOM = 0.6  # a score above which a saying needs none of the usual grammar


def is_possible(topic: str, text: str, score: float) -> bool:
    if topic in ORDERS and whole_words("^(?:should|shall|do|would) i").search(text):
        return False
    is_terse = topic in ORDERS and text.count(" ") < 2 and topic not in ("feed", "resume", "rule")
    if (
        (topic in _COMMANDS or (is_terse and not text.startswith("be ")))
        and score < _IDIOM
        and not acts.is_imperative(text)
    ):
        return False
    if topic == "forecast" and (
        acts.is_no_claim(text) or not (score >= _IDIOM or acts.looks_ahead(text))
    ):
        return False
    needs, bars = _NEEDS.get(topic), _BARRED.get(topic)
    if needs and not whole_words(needs).search(text):
        return False
    return not (bars and whole_words(bars).search(text))


# What each cue of the mind is called in a question.
CUE_WORDS = {
    "rally": "rally|rallies|jumps?|pumps?|spikes?",
    "slide": "slides?|drops?|dips?|crash|crashes|dumps?",
    "climb": "climbs?|uptrends?",
    "sag": "sags?|downtrends?",
    "high": "highs|day high|the high|the top",
    "low": "lows|day low|the low|the bottom",
    "storm": "volatile|volatility|rough|swings",
    "lull": "lulls?|quiet|calm",
    "crowd": "(?:heavy|high) volume|volume is (?:heavy|high)|volume$",
    "desert": "(?:thin|low) volume|volume is (?:thin|low)|volume$",
    "asia": "asia|asian",
    "europe": "europe|european|london",
    "america": "america|american|new york",
    "weekend": "weekends?|saturdays?|sundays?",
}
