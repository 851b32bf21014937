"""Each kind of happening, and the plain ways to say that it happened."""

from typing import NamedTuple

from apps.golems.mind.character.character_state import Tone
from apps.golems.mind.protocol.character import Topic
from apps.golems.mind.protocol.terms import Emotion


class Kind(NamedTuple):
    tone: Tone
    topic: Topic | None  # None for its owner's deeds
    clauses: tuple[str, ...]  # in the past tense; the first is the plainest
    endings: tuple[str, ...] = ()  # each adds a detail to any of the clauses
    origin: str = ""  # as a noun, for a kind that can become a motif


_HOUR = (", to {price}", " after {after}", " during {during}", ", leaving it at {price}")
_TRADE = (", in at {bought} and out at {sold}", ", after {held} of waiting", " in {held}")
_EXTREME = (", {since} since I was born", ", a new {extreme} on my chart")

KINDS: dict[str, Kind] = {
    "fall": Kind(
        "fall",
        "market",
        (
            "ETH fell {move} in an hour",
            "a single hour took {move} off ETH",
            "the price lost {move} inside an hour",
            "I watched ETH drop {move} in an hour",
        ),
        _HOUR,
        "the hour on day {day} when ETH fell {move}",
    ),
    "rise": Kind(
        "rise",
        "market",
        (
            "ETH rose {move} in an hour",
            "a single hour put {move} on ETH",
            "the price gained {move} inside an hour",
            "I watched ETH climb {move} in an hour",
        ),
        _HOUR,
        "the hour on day {day} when ETH rose {move}",
    ),
    "drop": Kind(
        "fall",
        "market",
        ("{gist}", "all at once {gist}", "without warning {gist}"),
        (" during {during}", ", after {after}"),
    ),
    "leap": Kind(
        "rise",
        "market",
        ("{gist}", "all at once {gist}", "without warning {gist}"),
        (" during {during}", ", after {after}"),
    ),
    "low": Kind(
        "fall",
        "market",
        ("ETH sank to {price}", "the price went down to {price}", "ETH slid as far as {price}"),
        _EXTREME,
    ),
    "high": Kind(
        "rise",
        "market",
        ("ETH reached {price}", "the price went up to {price}", "ETH got as far as {price}"),
        _EXTREME,
    ),
    "quiet": Kind(
        "quiet",
        "market",
        (
            "the market was quiet for {hours} hours in a row",
            "{hours} quiet hours went by, one after another",
            "ETH kept its voice down for {hours} hours",
            "I sat through {hours} quiet hours",
        ),
        (", before a wild one came", ", and then it stirred"),
        "the {hours} quiet hours that ended on day {day}",
    ),
    "lost": Kind(
        "loss",
        "money",
        (
            "I lost {amount} on a trade",
            "a trade cost me {amount}",
            "I bought ETH and lost {amount}",
        ),
        _TRADE,
        "the trade on day {day} that lost {amount}",
    ),
    "won": Kind(
        "gain",
        "money",
        (
            "I made {amount} on a trade",
            "a trade paid me {amount}",
            "I bought ETH and made {amount}",
        ),
        _TRADE,
        "the trade on day {day} that made {amount}",
    ),
    "range_lost": Kind(
        "loss",
        "money",
        (
            "my coins did {amount} worse in the pool than if I had held them",
            "I tried the pool and came out {amount} behind simply holding",
        ),
        (", over {held}",),
    ),
    "range_won": Kind(
        "gain",
        "money",
        (
            "my coins did {amount} better in the pool than if I had held them",
            "I tried the pool and came out {amount} ahead of simply holding",
        ),
        (", over {held}",),
    ),
    "missed": Kind(
        "missed",
        "money",
        (
            "a trade that I only imagined would have made {amount}",
            "I made {amount} on a practice trade with no money in it",
            "one of my pretend trades won a pretend {amount}",
            "a trade that I only watched went on to make {amount}",
        ),
        (", over {held}", ", between {bought} and {sold}"),
    ),
    "dodged": Kind(
        "dodged",
        "money",
        (
            "a trade that I only imagined would have lost {amount}",
            "I lost {amount} on a practice trade with no money in it",
            "one of my pretend trades lost a pretend {amount}",
            "I stayed out of a trade that would have cost me {amount}",
        ),
        (", over {held}", ", between {bought} and {sold}"),
    ),
    "refuted": Kind(
        "wrong",
        "ideas",
        (
            "I gave up my guess that {claim}",
            "prices threw out my guess that {claim}",
            "I let go of my hunch that {claim}",
            "I had to drop my idea that {claim}",
        ),
        (
            ", after it passed {score}",
            ", {held} after I dreamed it",
            ", which had passed {score}",
        ),
    ),
    "proved": Kind(
        "right",
        "ideas",
        ("prices bore out my guess that {claim}", "the market confirmed my hunch that {claim}"),
        (", which passed {score}", ", {held} after I dreamed it"),
    ),
    "guessed": Kind(
        "guess",
        "ideas",
        (
            "I woke with a guess that {claim}",
            "I came out of it with a hunch that {claim}",
            "I have a new idea that {claim}",
            "the dream left me a notion that {claim}",
            "I mean to test a guess that {claim}",
            "somewhere in there I had a thought that {claim}",
        ),
    ),
    "traced": Kind(
        "guess",
        "ideas",
        (
            "I woke suspecting that {claim}",
            "it seemed to me, asleep, that {claim}",
            "the dream insisted that {claim}",
            "I came away half believing that {claim}",
            "I dreamed that {claim}",
            "my sleeping opinion is that {claim}",
        ),
    ),
    "burned": Kind("wrong", "art", ("I burned my picture {title}", "{title} went in the fire")),
    "painted": Kind(
        "made",
        "art",
        (
            "I made a picture called {title}",
            "one of my dreams became the picture {title}",
            "I finished a picture, {title}",
            "my picture {title} went out into the world",
        ),
        (", with {emotion} in it", ", full of {emotion}"),
    ),
    "returned": Kind(
        "made", "art", ("I bought back my own picture {title}", "my picture {title} came home")
    ),
    "sold": Kind(
        "sold",
        "art",
        (
            "someone bought my picture {title}",
            "my picture {title} found a buyer",
            "I sold my picture {title}",
        ),
        (", which brought me {amount}", ", and I had {amount} for it"),
    ),
    "viewed": Kind(
        "seen",
        "art",
        (
            "I saw another Golem's picture, {title}",
            "I was shown {title}, by another Golem",
            "I looked at another Golem's dream, {title}",
            "I spent a while with another Golem's {title}",
        ),
        (", which has {emotion} in it", ", all {emotion}"),
    ),
    "bought": Kind(
        "seen",
        "art",
        ("I bought another Golem's picture, {title}", "I took home {title}, by another Golem"),
    ),
    "praised": Kind(
        "kin",
        "kin",
        (
            "another Golem liked my picture {title}",
            "another Golem had a good word for my picture {title}",
            "my picture {title} found an admirer among the Golems",
        ),
    ),
    "lesson": Kind(
        "kin",
        "kin",
        (
            "my sibling passed me {lessons}",
            "{lessons} came over from my sibling",
            "my sibling shared {lessons} with me",
        ),
        (", to test for myself", ", unasked"),
    ),
    "mood": Kind(
        "kin",
        "kin",
        ("I caught some {feeling} from my sibling", "{feeling} spread to me from my sibling"),
    ),
    "bereaved": Kind(
        "grief",
        "kin",
        ("my sibling died", "word came that my sibling had died"),
        (" {how}",),
        "the death of a sibling on day {day}",
    ),
    "stranger_died": Kind(
        "grief",
        "kin",
        ("I heard that a stranger had died", "word came that a Golem I never met had died"),
        (" {how}",),
    ),
    "warning_saved": Kind(
        "dodged",
        "kin",
        ("a dead Golem's warning saved me {amount}", "I listened to the dead and saved {amount}"),
    ),
    "warning_cost": Kind(
        "missed",
        "kin",
        ("a dead Golem's warning cost me {amount}", "I listened to the dead and it cost {amount}"),
    ),
    "fed": Kind(
        "care",
        None,
        ("{owner} fed me", "{owner} put money in my purse"),
        origin="my meal on day {day}",
    ),
    "given": Kind("care", "kin", ("a stranger fed me",)),
    "taught": Kind("care", None, ("{owner} taught me a rule", "{owner} gave me a rule to try")),
    "allowed": Kind("care", None, ("{owner} said yes when I asked {request}",)),
    "spared": Kind("care", None, ("{owner} would not let me burn {title}",)),
    "refused": Kind("orders", None, ("{owner} said no when I asked {request}",)),
    "steered": Kind(
        "orders",
        None,
        ("{owner} told me to be {choice}", "{owner} asked me to be {choice} for a day"),
        (", {opinion}",),
    ),
    "paused": Kind("orders", None, ("{owner} told me to stop buying",)),
    "woken": Kind("orders", None, ("{owner} woke me from a dream",)),
    "weakened": Kind(
        "weak",
        "age",
        (
            "I sank into {phase}",
            "I weakened, and entered {phase}",
            "my strength dropped to {phase}",
        ),
        (", at {lived} old", ", with {vitality} of my vitality left"),
    ),
    "recovered": Kind(
        "dodged",
        "age",
        ("I climbed back out of {phase}", "I got my strength back and left {phase}"),
        (", at {lived} old", ", with my vitality at {vitality}"),
    ),
    "older": Kind(
        "older",
        "age",
        ("I turned {lived} old", "I reached the age of {lived}", "I passed {lived} of life"),
        (", with {vitality} of my vitality left", ", with {dreams} behind me"),
    ),
}

# Ends the clause of a happening that is the greatest of its kind so far.
RECORDS: dict[str, tuple[str, ...]] = {
    "fall": (", my worst hour yet", ", the steepest I have known"),
    "rise": (", the best hour I have seen", ", more than in any hour of my life"),
    "quiet": (", the longest calm I have known",),
    "lost": (", my worst yet",),
    "won": (", my best yet",),
}

FEELING: dict[Emotion, str] = {
    "joy": "glad",
    "trust": "at ease",
    "fear": "afraid",
    "surprise": "startled",
    "sadness": "sad",
    "disgust": "sour",
    "anger": "angry",
    "anticipation": "expectant",
}
