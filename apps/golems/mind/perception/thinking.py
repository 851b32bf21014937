"""The gate: how surprised the Golem is, whether that is worth a thought, and the thought."""

from math import expm1

from apps.golems.mind.learning import habits, patterns, recording
from apps.golems.mind.perception import model_questions
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.events.life import Deliberated
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import (
    DOLLAR,
    HOUR,
    Habit,
    Pad,
    SteerChoice,
    clamp,
    micro,
    pull,
)
from apps.golems.mind.state import State
from apps.golems.mind.trading import exiting

TIER_COSTS = (0, micro(0.002), micro(0.05))

_HABITS: dict[int, Habit] = {1: "glance", 2: "deep_thought"}
_BUDGET_SHARES = (1.0, 0.9, 0.7)  # of the daily budget, past which each tier stops
_STEER_THRESHOLDS: dict[SteerChoice | None, float] = {"thrifty": 1.5, "curious": 0.75}
_CONTRARY_TICKS = 100
_BETWEEN_WAKING_INSIGHTS = 8 * HOUR
_LEANS = {
    "wary": "you would stake less for an hour",
    "steady": "you would change nothing",
    "keen": "you would stake more for an hour",
}
_SELLING = {"sell": "you would sell your ETH now"}


def gate(state: State, surprise: float, seconds: int, *, steered: bool) -> int:
    """Choose this tick's tier, and pay for it."""
    attention, clocks, heartbeat = state.attention, state.clocks, state.config.heartbeat
    threshold = clamp(
        heartbeat.base_deliberation_threshold
        * (1 + 0.5 * state.oracle.accuracy)
        * (1 - 0.3 * (1 - clocks.vitality))
        * state.affect.threshold_factor
        * _STEER_THRESHOLDS.get(state.steer, 1.0),
        0.05,
        0.8,
    )
    tier = 2 if steered or surprise >= 2 * threshold else int(surprise >= threshold)
    if state.dream:
        tier = 0
    elif tier and clocks.phase not in ("thriving", "stable"):
        tier = 1
    if tier:
        tier = _within_means(state, tier)
    # Its owner's word buys a thought whatever thoughts have been worth.
    if tier and not (steered or state.steer == "curious"):
        tier -= not habits.takes_chance(state, _HABITS[tier])
    attention.tier, attention.surprise, attention.threshold = tier, surprise, threshold
    attention.surprise_rate += pull(seconds, HOUR / 2) * (
        (surprise >= threshold) - attention.surprise_rate
    )
    if tier:
        state.purse.charge("thinking", TIER_COSTS[tier])
        state.song.hear("inference.start", tier=tier)
        state.song.hear("inference.end", cost_usd=TIER_COSTS[tier] / DOLLAR)
    attention.tiers[tier] += 1
    return tier


def judge_thoughts(state: State, out: Outcome) -> None:
    """A thought is worth what acting sooner gained. One that brought an insight breaks even."""
    for thought in state.attention.unjudged:
        gain = state.senses.worth(thought.wei) - worth(thought.wei, thought.price)
        result = gain / TIER_COSTS[thought.tier] - (not thought.insight)
        habits.judge(state, out, _HABITS[thought.tier], result)
    state.attention.unjudged = []


def _within_means(state: State, tier: int) -> int:
    budget = micro(state.config.heartbeat.max_daily_cost_usd)
    spent = state.purse.spent_today("thinking", "dreaming", "speech")
    cash = min(state.cage.daily_allowance(state.purse), state.purse.balance())
    while tier and TIER_COSTS[tier] > min(cash, budget * _BUDGET_SHARES[tier] - spent):
        tier -= 1
    return tier


def look_closer(state: State, out: Outcome, move: float, seconds: int) -> None:
    """A T1 thought needs no words, unless there is a model to put it to."""
    if model_questions.may_ask(state, "glance"):
        seen = f"I saw that ETH {words.moved(expm1(move))} in {words.span(seconds)}."
        model_questions.ask(state, out, "glance", f"{seen} {_bearings(state)}", choices=_LEANS)


def _bearings(state: State) -> str:
    regime = "in crisis" if state.senses.regime == "crisis" else state.senses.regime
    return (
        f"The market is {regime}, and I notice {cues.named(state.study.cues)}."
        f" I feel {state.affect.emotion}."
    )


def deliberate(state: State, out: Outcome, move: float, seconds: int, jolt: float) -> None:
    """A T2 thought about a `move` that was `jolt` times the size it expected."""
    gist = f"ETH {words.moved(expm1(move))} in {words.span(seconds)}"
    size = abs(move) / state.senses.deviation(seconds / 60)
    episode = recording.remember(state, out, "shock", gist, vividness=size / 8, move=move)
    if jolt >= 2:
        noticed = f"{gist}, {jolt:.1f} times what I expected."
    else:
        noticed = f"I stopped to take stock: {gist}, to {words.price(state.senses.price)}."
    recalled = _recall(state)
    thoughts = [noticed, _consider(state, recalled), _decide(state, out, move, jolt)]
    out.events.append(
        Deliberated(
            text=" ".join(thoughts),
            cost=TIER_COSTS[2],
            episode_id=episode.id,
            recalled_id=recalled.id if recalled else None,
        )
    )
    if model_questions.may_ask(state, "thought"):
        holding = rule.holding if (rule := state.desk.position) else None
        model_questions.ask(
            state,
            out,
            "thought",
            " ".join((_bearings(state), *thoughts)),
            number=holding.trade.id if holding else 0,
            choices=_LEANS | _SELLING if holding else _LEANS,
        )
    if state.age - state.study.last_insight_age >= _BETWEEN_WAKING_INSIGHTS:
        found = patterns.patterns(state, least_seen=5)
        if pattern := next((p for p in found if cues.applies(p.claim, state.study.noticed)), None):
            patterns.form_insight(state, out, pattern)


def _recall(state: State) -> Entry | None:
    pad = state.affect.pad
    # Now and then it recalls as if in the opposite mood, so that a mood cannot feed on itself.
    if state.tick - state.attention.last_contrary_tick >= _CONTRARY_TICKS:
        state.attention.last_contrary_tick = state.tick
        pad = Pad(-pad.pleasure, -pad.arousal, -pad.dominance)
    beliefs = state.grimoire.beliefs()
    relevant = (
        entry for entry in beliefs if entry.claim and cues.applies(entry.claim, state.study.noticed)
    )
    return state.grimoire.recall(state.senses.situation(), pad, state.age, relevant)


def _consider(state: State, recalled: Entry | None) -> str:
    if not (recalled and recalled.claim):
        return state.voice.pick(
            ("Nothing that I believe speaks to this.", "I have no page for this yet.")
        )
    belief, trust = cues.stated(recalled.claim), trust_in(recalled, state.age)
    forms: tuple[str, ...]
    if trust >= 0.7:
        forms = (
            "I have good reason to think that {}.",
            "I have seen it often: {}.",
            "Experience says that {}.",
        )
    elif trust >= 0.4:
        forms = ("I half believe that {}.", "I have a note that {}.", "It may be that {}.")
    else:
        forms = (
            "I once thought that {}, and now doubt it.",
            "An old note says that {}, but it has let me down.",
        )
    return state.voice.pick(forms).format(belief)


def _decide(state: State, out: Outcome, move: float, jolt: float) -> str:
    rule = state.desk.position
    if not (rule and rule.holding):
        if at_risk := state.at_risk:
            return f"I have {words.dollars(at_risk)} at stake, and no trade to defend."
        return state.voice.pick(
            (
                "I hold no ETH, so I can afford to watch.",
                "Nothing of mine is at stake.",
                "I am in dollars.",
            )
        )
    trade = rule.holding.trade
    standing = state.senses.price / trade.entry_price - 1
    if move < 0 and jolt >= 2 and standing < 0 and state.affect.emotion == "fear":
        exiting.close(state, out, rule, "I lost my nerve")
        return "I was afraid already, and I sold."
    return (
        f"My position stands at {words.signed(standing)}. I will hold, with a"
        f" stop at {words.price(trade.stop_price)}."
    )
