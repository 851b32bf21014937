"""Dreams: replay what happened, recombine it, and stage guesses for later prices to test."""

from collections.abc import Sequence
from math import exp, expm1

from apps.golems.mind.art import scheduling
from apps.golems.mind.character import journal
from apps.golems.mind.learning import (
    counterfactuals,
    discoveries,
    patterns,
    recording,
    rule_variations,
)
from apps.golems.mind.learning.grimoire import strengthened
from apps.golems.mind.perception import model_questions
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.cues import OPPOSITE
from apps.golems.mind.protocol.events.learning import (
    DreamDeepened,
    DreamEnded,
    DreamStarted,
    HypothesisStaged,
)
from apps.golems.mind.protocol.letters import Answer
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Dream, DreamTrigger, Entry, Hypothesis, Origin
from apps.golems.mind.protocol.terms import (
    DAY,
    HOUR,
    MINUTE,
    Claim,
    Effect,
    Phase,
    Venue,
    clamp,
    micro,
)
from apps.golems.mind.state import Asked, Dreaming, EpisodeMemory, StagedHypothesis, State

LEAST_WAKING, MOST_WAKING = 4 * HOUR, 8 * HOUR  # from one dream's start to the next

# The shortest dream in minutes, the longest being twice that, and the cost.
_DEPTHS: dict[Phase, tuple[int, int]] = {
    "thriving": (30, micro(0.06)),
    "stable": (20, micro(0.05)),
    "conservation": (10, micro(0.03)),
    "declining": (5, micro(0.02)),
}
_REM_BEGINS, _INTEGRATION_BEGINS = 0.45, 0.8
_LEAST_MEMORIES = 3
_VENUE_EFFECTS: dict[Venue, tuple[Effect, Effect]] = {
    "pool": ("range_pays", "range_loses"),
    "lending": ("rate_rises", "rate_falls"),
}
_MOST_VENUE_GUESSES = 3  # each test of one takes hours, so more would crowd out the rest
_NIGHT = range(2, 6)  # UTC


def obstacle_to_dreaming(state: State) -> str | None:
    """Why it cannot begin a dream now, if it cannot."""
    if state.dream:
        return "I am dreaming already"
    if state.clocks.phase not in _DEPTHS:
        return "I am too near the end to dream"
    if len(state.study.memories) < _LEAST_MEMORIES:
        return "I have not lived enough to dream about"
    config, purse = state.config, state.purse
    budget = micro(config.heartbeat.max_daily_cost_usd * config.dreams.budget_fraction)
    room = min(
        budget - purse.spent_today("dreaming"), state.cage.daily_allowance(purse), purse.balance()
    )
    return (
        "a dream would take me over today's budget"
        if _DEPTHS[state.clocks.phase][1] > room
        else None
    )


def advance(state: State, out: Outcome) -> None:
    """Every tick: fall asleep, dream on, or wake."""
    if dream := state.dream:
        progress = (state.age - dream.since) / (dream.until - dream.since)
        if progress >= 1:
            wake(state, out, dream)
        elif progress >= _REM_BEGINS and dream.stage == "nrem":
            _recombine(state, out, dream)
        elif progress >= _INTEGRATION_BEGINS and dream.stage == "rem":
            dream.stage = "integration"
            text = "The dream is settling. I am sorting what to keep."
            out.events.append(DreamDeepened(text=text, cycle_id=dream.id, stage=dream.stage))
    elif (trigger := _trigger(state, out.at)) and not obstacle_to_dreaming(state):
        fall_asleep(state, out, trigger)


def _trigger(state: State, at: int) -> DreamTrigger | None:
    awake = state.age - state.last_dream_age
    if awake < LEAST_WAKING:
        return None
    if state.age >= state.next_dream_age:
        return "tired"
    if at % DAY // HOUR in _NIGHT:
        return "night"
    pleasure, arousal, _ = state.affect.pad
    urgency = (
        0.7 * awake / MOST_WAKING
        + 0.6 * state.attention.surprise_rate
        + 0.3 * max(0.0, arousal)
        + 0.3 * max(0.0, -pleasure)
    )
    return "urgent" if clamp(urgency) > state.config.dreams.autonomous_threshold else None


def fall_asleep(state: State, out: Outcome, trigger: DreamTrigger) -> None:
    shortest, cost = _DEPTHS[state.clocks.phase]
    minutes = round(state.dice.between(shortest, 2 * shortest))
    state.purse.charge("dreaming", cost)
    state.last_dream_age = state.age
    state.next_dream_age = state.age + round(
        state.dice.between(5 * HOUR, MOST_WAKING - 10 * MINUTE)
    )
    dream = Dreaming(
        state.bump("dream"),
        out.at,
        state.age,
        state.age + minutes * MINUTE,
        trigger,
        cost,
        _replay(state, minutes),
    )
    state.dream = dream
    out.events.append(DreamStarted(cycle_id=dream.id, minutes=minutes, trigger=trigger))
    text = (
        f"I am replaying {words.count(len(dream.replayed), 'episode')}."
        f" First, how {dream.replayed[0].gist}."
    )
    out.events.append(DreamDeepened(text=text, cycle_id=dream.id, stage="nrem"))
    state.song.hear("dream.start")


def _replay(state: State, minutes: int) -> list[EpisodeMemory]:
    """The most vivid and recent episodes, and a fifth as many picked at random."""
    ranked = sorted(
        state.study.memories,
        key=lambda memory: -memory.vividness * 2.0 ** ((memory.age - state.age) / (12 * HOUR)),
    )
    wanted = int(clamp(minutes // 4, 5, 15))
    chosen, rest = ranked[: wanted - wanted // 5], ranked[wanted - wanted // 5 :]
    while rest and len(chosen) < wanted:
        chosen.append(rest.pop(state.dice.bits() % len(rest)))
    return chosen


def _recombine(state: State, out: Outcome, dream: Dreaming) -> None:
    dream.stage = "rem"
    dream.counterfactual = counterfactuals.imagine(state, dream.replayed)
    text = dream.counterfactual or "The episodes are running into one another."
    out.events.append(DreamDeepened(text=text, cycle_id=dream.id, stage="rem"))
    # Dreaming of a thing takes the sting out of it.
    replayed = {memory.episode_id for memory in dream.replayed}
    state.study.memories = [
        memory._replace(vividness=round(memory.vividness * 0.6, 3))
        if memory.episode_id in replayed
        else memory
        for memory in state.study.memories
    ]
    state.affect.jolt(arousal=-0.3)
    dream.varied_a_rule = rule_variations.dream(state, out, dream.id)
    vivid = next((memory for memory in dream.replayed if memory.levels), None)
    coined = discoveries.coin(state, vivid) if vivid else None
    if _has_room_to_guess(state) and (
        claim := _wonder_about_a_venue(state, dream, coined) or _imagine(state, dream, coined)
    ):
        dream.hypotheses.append(_stage(state, out, dream.id, claim))


def _has_room_to_guess(state: State) -> bool:
    return len(state.study.staged) < state.config.dreams.max_staged_revisions


def _guessed_already(state: State) -> set[Claim]:
    staged = {staged.hypothesis.claim for staged in state.study.staged}
    return recording.known_claims(state, "insight") | staged


def _wonder_about_a_venue(state: State, dream: Dreaming, coined: str | None) -> Claim | None:
    """Now and then, a guess about when a range pays or which way the lending rate goes."""
    effects = [
        effect
        for venue, pair in _VENUE_EFFECTS.items()
        if state.senses.yields.is_open(venue, state.seen_until)
        for effect in pair
    ]
    staged = sum(each.hypothesis.claim.effect in cues.VENUE_HOURS for each in state.study.staged)
    under = (*dream.replayed[0].cues, coined) if coined else dream.replayed[0].cues
    if not (effects and under) or staged >= _MOST_VENUE_GUESSES or state.dice.roll() > 1 / 3:
        return None
    effect = state.dice.pick(effects)
    claim = cues.discovery((state.dice.pick(under),), effect)
    twins = {claim, claim._replace(effect=OPPOSITE[effect])}
    return None if twins & _guessed_already(state) else claim


def _imagine(state: State, dream: Dreaming, coined: str | None) -> Claim | None:
    """Blend two episodes, or one with a cue just coined, into a new claim whose cues do meet."""
    hours = [memory for memory in state.study.memories if memory.effects]
    sources = [memory for memory in dream.replayed if memory.effects] or hours
    known = _guessed_already(state)
    for attempt in range(8 if sources else 0):
        one, other = state.dice.pick(sources), state.dice.pick(sources)
        under = cues.in_order((state.dice.pick(one.cues), state.dice.pick(other.cues)))
        if coined and attempt < 2:
            under = (coined,) if attempt else (under[0], coined)
        effect = state.dice.pick(one.effects)
        echoes = [each.effects for each in hours if all(cue in each.noticed for cue in under)]
        if sum(OPPOSITE[effect] in echo for echo in echoes) > sum(
            effect in echo for echo in echoes
        ):
            effect = OPPOSITE[effect]
        if len(echoes) >= len(hours) / 8 and cues.discovery(under, effect) not in known:
            return cues.discovery(under, effect)
    return None


def _stage(state: State, out: Outcome, dream_id: int, claim: Claim, voice: str = "") -> Hypothesis:
    credit = f" (Guessed by {voice}.)" if voice else ""
    hypothesis = Hypothesis(
        id=state.bump("hypothesis"),
        at=out.at,
        dream_id=dream_id,
        claim=claim,
        text=f"{words.capital(cues.stated(claim))}.{credit}",
        confidence=patterns.STAGED_CONFIDENCE,
    )
    state.study.staged.append(StagedHypothesis(hypothesis, state.tick))
    out.records.append(hypothesis)
    text = f"What if, {cues.stated(claim)}? Only later prices can say.{credit}"
    out.events.append(
        HypothesisStaged(
            text=text,
            cycle_id=dream_id,
            hypothesis_id=hypothesis.id,
            confidence=hypothesis.confidence,
        )
    )
    state.song.hear("dream.hypothesis", confidence=hypothesis.confidence)
    return hypothesis


def _ask_to_retell(state: State, out: Outcome, dream: Dreaming, told: str) -> None:
    under = dream.replayed[0].cues[:2]
    sequels = {
        str(effect): f"you guess that {cues.named(under)} leads to {cues.EFFECT_NOUNS[effect]}"
        for effect in cues.PRICE_EFFECTS
        if under
    }
    choices = sequels | {"nothing": "you have no guess"}
    model_questions.ask(state, out, "dream", told, number=dream.id, choices=choices, cues=under)


def take_guess(state: State, out: Outcome, asked: Asked, answer: Answer) -> None:
    """A model's guess is staged as its own would be: only later prices can make it a belief."""
    for effect in cues.PRICE_EFFECTS:
        claim = cues.discovery(asked.cues, effect)
        if (
            effect == answer.choice
            and _has_room_to_guess(state)
            and claim not in _guessed_already(state)
        ):
            _stage(state, out, asked.number, claim, answer.voice)


def wake(state: State, out: Outcome, dream: Dreaming, *, early: bool = False) -> None:
    """End the dream. One that is cut short keeps its hypothesis, and brings nothing more."""
    if dream.stage == "nrem" and not early:
        _recombine(state, out, dream)
    drawn, revisited = ([], []) if early else _draw_edges(state, out, dream)
    insights = [] if early else _crystallise(state, out, dream)
    title, text, sibling_id = journal.compose(state, dream, insights + drawn, early=early)
    episode_ids = tuple(memory.episode_id for memory in dream.replayed)
    origin = Origin(kind="dream", id=dream.id)
    page = recording.add_entry(
        state, out, "dream_journal", title, text, origin, episode_ids=episode_ids, status="active"
    )
    senses, affect = state.senses, state.affect
    record = Dream(
        id=dream.id,
        at=dream.at,
        ended_at=out.at,
        trigger=dream.trigger,
        title=title,
        journal=text,
        journal_id=page.id,
        episode_ids=episode_ids,
        counterfactual=dream.counterfactual,
        hypothesis_ids=tuple(hypothesis.id for hypothesis in dream.hypotheses),
        edge_ids=tuple(edge.id for edge in drawn + revisited),
        insight_ids=tuple(insight.id for insight in insights),
        cost=dream.cost,
        phase=state.clocks.phase,
        emotion=affect.emotion,
        pad=affect.pad,
        regime=senses.regime,
        situation=page.situation,
        prices=tuple(
            round(senses.price * exp(level - senses.level), 2)
            for level in senses.quarters[::-4][::-1]
        ),
        mentions=sibling_id,
    )
    out.records.append(record)
    if not early:
        about = {cue for memory in dream.replayed[:1] for cue in memory.cues}
        about |= {cue for edge in drawn + revisited if edge.claim for cue in edge.claim.cues}
        scheduling.consolidate(state, out, record, cues.in_order(about), len(drawn))
        _ask_to_retell(state, out, dream, text)
    out.events.append(
        DreamEnded(
            cycle_id=dream.id,
            title=title,
            insights=len(insights),
            hypotheses=len(dream.hypotheses),
            edges=len(drawn),
            insight=_first_claim(insights),
            guess=_first_claim(dream.hypotheses),
            edge=_first_claim(drawn),
        )
    )
    state.song.hear("dream.complete", insights_crystallized=len(insights))
    state.bump("dreams")
    state.dream = None


def _first_claim(found: Sequence[Entry | Hypothesis]) -> str:
    return next((cues.stated(each.claim) for each in found if each.claim), "")


def _draw_edges(state: State, out: Outcome, dream: Dreaming) -> tuple[list[Entry], list[Entry]]:
    """Trace replayed hours to a cause. An edge that it has already is strengthened instead."""
    edges = {
        entry.claim: entry
        for entry in state.grimoire.entries.values()
        if entry.type == "causal_link"
    }
    drawn: list[Entry] = []
    revisited: list[Entry] = []
    for memory in [memory for memory in dream.replayed if memory.effects][:4]:
        effect = state.dice.pick(memory.effects)
        if effect in ("wilder", "calmer") and memory.was_wild is not None:
            effect = "wilder" if memory.was_wild else "calmer"  # an edge maps the market as it is
        hours = state.dice.pick((1, 4)) if effect in ("rise", "fall") else 1
        claim = Claim((state.dice.pick(memory.cues),), effect, hours)
        if edge := edges.pop(claim, None):
            revisited.append(state.grimoire.revise(out, edge, strength=strengthened(edge, 0.5)))
        elif not drawn and claim not in recording.known_claims(state, "causal_link"):
            text = (
                f"{words.capital(cues.stated(claim))}. I traced this in a dream, from an hour"
                f" in which ETH {words.moved(expm1(memory.move))}."
            )
            origin = Origin(kind="dream", id=dream.id)
            drawn.append(
                recording.believe(
                    state, out, "causal_link", claim, text, origin, episode_ids=(memory.episode_id,)
                )
            )
    return drawn, revisited


def _crystallise(state: State, out: Outcome, dream: Dreaming) -> list[Entry]:
    # Drawn by lot, so that neither kind of pattern crowds out the other.
    wanted = state.dice.pick((("rise", "fall"), ("wilder", "calmer")))
    found = [
        pattern
        for pattern in patterns.patterns(state, least_seen=3)
        if pattern.claim.effect in wanted
    ]
    return [patterns.form_insight(state, out, pattern, dream.id) for pattern in found[:1]]
