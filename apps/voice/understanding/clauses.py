"""Parting a message into the things that it says, so that each can be answered."""

import re

from apps.voice.understanding.wording import plain

_ASKING = (
    r"(?:what|how|why|when|where|who|which)(?:'?s|'d)?\b"
    r"|(?:is|are|was|were|do|does|did|have|has|will|would|can|could|should|r)(?:n'?t)?"
    r" (?:you|u|i|it|we|that|there|this|your|ur|my|eth|the|she|he|they)\b"
)
_TELLING = r"(?:i|i'?m|i'?ve|my|you'?re|today)\b"
# A question that follows a remark with no stop between: "im worried is my money safe".
_RUN_ON = re.compile(
    r"^((?:i|i'?m|i'?ve|my|feeling|so|ugh|sorry|bit|had|just)\b(?: [^\s,]+){1,12}?)"
    r"(?<! know)(?<! ask)(?<! me)(?<! wonder)(?<! wondering)(?<! if)(?<! sure)(?<! understand)"
    r"(?<! about)(?<! see)(?<! asked)(?<! what)(?<! how)(?<! why)(?<! and)(?<! but)(?<! so) "
    r"(?=(?:how|what|why|when)(?:'?s| (?:is|are|r|do|did|much|long|should|can|have))\b"
    r"|(?:are|r|will|can|did|have) (?:you|u)\b|is (?:my|everything|this|it)\b|should i\b)",
    re.I,
)
_BIDDING = (
    r"(?:please|be|stop|pause|tell|don'?t|do not|let me|here'?s|go|wake|just|any|anything"
    r"|you)\b(?! or)"
)
_BREAK = re.compile(
    rf"(?<!\bvs)(?<!\bno)[.;!]+\s+|(?<=\?)\s+|\s+[-–—]+\s+(?!\d)"
    rf"|,? (?:and|but|also|plus|so) (?:also )?(?={_ASKING}|{_TELLING}|tell me|be )"
    rf"|: (?={_ASKING})"
    rf"|, (?={_ASKING}|{_TELLING}|{_BIDDING}|(?:rough|bad|long|awful|terrible|had an?) )",
    re.I,
)
# What follows one of these is the rest of the same thought.
_SUPPOSING = re.compile(
    r"(?:(?:so|and|ok|but),? )*(?:if|suppose|say|imagine|assuming)\b[^?]*$", re.I
)
_FILLER = (
    "oh no|oh dear|phew|ok|so|well|hm|hmm|um|uh|oh|ah|lol|haha|wait|hey|hi|hello|yo|also|anyway"
    "|anyways|btw|by the way"
    "|alright|actually|honestly|seriously|and|but|then|now|cool|wow|oof|ugh|ouch|damn|please|dude"
    "|mate|buddy|bro|man|quick question|be honest|just curious|out of curiosity|morning"
    "|god|omg|gosh|right(?! now)|look|listen|sorry(?= (?:what|how|why|but|is|are|can))"
    "|no(?= i mean)"
    "|i meant?(?= (?:what|how|why|is|are))|dumb question|silly question|one more thing|dear"
    "|love(?= (?:how|are))"
    "|(?:i was |i am |just )+wondering|(?:can|may) i ask"
    "|i (?:want|would like|need) to know(?= (?:what|how|why))"
    "|(?:my \\w+|she|he) (?:wants to know|is asking|asks|was wondering)(?: if| whether)?"
    "|good morning|fine|fair enough|got it|thanks|remind me(?= (?:what|how|why|who))"
    "|(?:can you |could you )?tell me(?= (?:what|how|why|who|which|honestly))"
)
_PAUSES = ("hold on", "hang on", "one sec", "one second", "quick q", "wait a sec")
_LEADING = re.compile(rf"^(?:(?:{_FILLER}) )+(?=\S+ \S)")
_TRAILING = re.compile(
    r"(?<=\S)(?: (?:lol|haha|btw|by the way|though|anyway|please|mate|buddy|bud|bro|dude|tbh"
    r"|dear|really|at all|honestly|exactly|though right|huh|eh|or what|my friend"
    r"|little (?:one|guy)))+$"
)


def clauses(said: str) -> list[str]:
    found: list[str] = []
    for piece in _BREAK.split(_RUN_ON.sub(r"\1. ", said.replace("’", "'"))):
        if found and _SUPPOSING.match(found[-1]):
            found[-1] += f", {piece}"
        elif plain(piece):
            found.append(piece.strip())
    return [each for each in found if plain(each) not in _PAUSES] or [said]


def without_lead_in(said: str, also: str) -> str:
    """A follow-up as plain text, less the words that join it to the talk and any of `also`."""
    return re.sub(f"^(?:(?:and|so|ok|but|well|hmm|{also}) )+", "", plain(said))


def core(text: str) -> str:
    """Plain text without the words that only ease into it or round it off."""
    trimmed = _LEADING.sub("", text)
    if _TRAILING.sub("", f"- {trimmed}") == "-":  # "hey little one" is its first word
        return text
    return _TRAILING.sub("", trimmed) if trimmed.count(" ") > 1 else trimmed
