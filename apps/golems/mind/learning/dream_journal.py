"""A dream, told on waking."""

from math import expm1

from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.records import DreamTrigger, Entry
from apps.golems.mind.protocol.terms import YEAR, Emotion
from apps.golems.mind.state import Dreaming, EpisodeMemory, State

_NARROW = 0.02
_OPENINGS: dict[DreamTrigger, tuple[str, ...]] = {
    "tired": (
        "I had watched for long enough, and slept with ETH near {}.",
        "Sleep came on its own, with ETH near {}.",
    ),
    "night": (
        "In the small hours, with ETH near {}, I slept.",
        "It was night, and ETH stood near {}.",
    ),
    "urgent": (
        "Too much had happened to stay awake. ETH was near {}.",
        "I slept early, my head full, with ETH near {}.",
    ),
    "owner": ("I was told to dream, and did, with ETH near {}.",),
}
_WAKINGS: dict[Emotion, tuple[str, ...]] = {
    "joy": ("I woke glad.", "I woke wanting the next candle."),
    "trust": ("I woke at ease.", "I woke steady."),
    "fear": ("I woke afraid.", "I woke and checked the purse."),
    "surprise": ("I woke with a start.", "I woke unsure where I was."),
    "sadness": ("I woke heavy.", "I woke slowly, and would have slept on."),
    "disgust": ("I woke tired of it all.", "I woke with a sour taste."),
    "anger": ("I woke spoiling for a fight.", "I woke with something to prove."),
    "anticipation": ("I woke listening.", "I woke waiting for something."),
}


def counterfactual(state: State, replayed: list[EpisodeMemory]) -> str | None:
    """What the largest replayed move would have done to the largest position allowed."""
    hours = [memory for memory in replayed if memory.effects and memory.move]
    stake = state.cage.position_limit(state.nav)
    if not hours or not stake:
        return None
    memory = max(hours, key=lambda held: abs(held.move))
    change = expm1(memory.move)
    result = round(stake * change)
    burn = words.span(abs(result) / max(state.purse.burn_per_day, 1) * 86_400)
    return state.voice.pick(
        (
            *_in_other_venues(state, stake, change),
            (
                "I dreamed that I held all the ETH I am allowed through the hour when it"
                f" {words.moved(change)}, and {words.made(result)}: {burn} of life."
            ),
            (
                f"I dreamed the hour when ETH {words.moved(change)} in reverse. Fully"
                f" invested, I would have {words.made(-result)}."
            ),
            (
                f"I dreamed that a move of {words.signed(change)} came three times as hard."
                f" Fully invested, I would have {words.made(3 * result)}."
            ),
        )
    )


def _in_other_venues(state: State, stake: int, change: float) -> list[str]:
    """What the same hour would have been to a range, and to lent cash."""
    yields, price, told = state.senses.yields, state.senses.price, []
    hour = f"the hour when ETH {words.moved(change)}"
    if yields.is_open("pool", state.seen_until):
        bounds, after = Bounds.around(price, _NARROW), price * (1 + change)
        ether, dollars = bounds.coins(price)
        loss = round(stake * (ether * after + dollars - bounds.worth(after)) / bounds.worth(price))
        told.append(
            f"I dreamed that all I may stake lay in a narrow range through {hour}. Before its"
            f" fees, it fell {words.dollars(loss)} behind the coins that I had put in."
        )
    if yields.rate and yields.rate.rate > 0.001 and yields.is_open("lending", state.seen_until):
        told.append(
            f"I dreamed that I had lent everything, and slept through {hour}. Interest would take"
            f" {words.span(abs(change) / yields.rate.rate * YEAR)} to move as far."
        )
    return told


def compose(
    state: State, dream: Dreaming, edges: list[Entry], insights: list[Entry], *, early: bool
) -> tuple[str, str]:
    """The dream's title and its journal."""
    pick = state.voice.pick
    first, *others = dream.replayed
    lines = [
        pick(_OPENINGS[dream.trigger]).format(words.price(state.senses.price)),
        pick(
            (
                "I kept going back to how {}.",
                "Again and again I saw how {}.",
                "The dream began with how {}.",
            )
        ).format(first.gist),
    ]
    if others:
        lines.append(
            pick(
                (
                    "It ran together with how {}.",
                    "Then, out of order: {}.",
                    "Behind that was another time, when {}.",
                )
            ).format(pick(others).gist)
        )
    if dream.counterfactual:
        lines.append(dream.counterfactual)
    lines += [
        pick(
            (
                "A guess came to me: that {}.",
                "I wondered whether, {}.",
                "I want to test a guess: {}.",
            )
        ).format(cues.stated(hypothesis.claim))
        for hypothesis in dream.hypotheses
    ]
    lines += [f"I drew a line {cues.traced(edge.claim)}." for edge in edges if edge.claim]
    lines += [
        pick(("One thing came clear: {}.", "I kept this: {}.", "By the end I saw that {}.")).format(
            cues.stated(insight.claim)
        )
        for insight in insights
        if insight.claim
    ]
    if dream.varied_a_rule:  # a journal may be shared, so it does not say which, or how
        lines.append("I turned over a rule of my owner's, and changed one of its numbers.")
    lines.append("It was cut short." if early else pick(_WAKINGS[state.affect.emotion]))
    return _title(state, dream, edges + insights), " ".join(lines)


def _title(state: State, dream: Dreaming, findings: list[Entry]) -> str:
    claims = [entry.claim for entry in findings if entry.claim] + [
        held.claim for held in dream.hypotheses
    ]
    subject = (
        cues.named((claims[0].cues if claims else dream.replayed[0].cues)[:1]) or "the first hours"
    )
    forms = [
        f"A dream of {subject}",
        f"{state.affect.emotion} and {subject}",
        f"{subject} at {words.price(state.senses.price)}",
    ]
    if claims:
        forms.append(f"From {subject} to {cues.EFFECT_NOUNS[claims[0].effect]}")
    return words.capital(state.voice.pick(forms))
