"""Learning from the market: episodes, the patterns in them, and tests on later prices."""

from collections import Counter
from itertools import combinations, product
from math import expm1, sqrt
from typing import NamedTuple

from apps.golems.mind.learning import recording
from apps.golems.mind.perception import outlook
from apps.golems.mind.perception.noticing import ClaimTest
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.cues import OPPOSITE
from apps.golems.mind.protocol.events.learning import HypothesisDecided
from apps.golems.mind.protocol.gauges import thresholds
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry, Origin
from apps.golems.mind.protocol.terms import Claim, Effect
from apps.golems.mind.state import EpisodeMemory, StagedHypothesis, State

STAGED_CONFIDENCE = 0.2

# For a coin flip, the odds to the power of 1.46 do not grow on average. So by Ville's inequality
# at most 1 in 26 can ever climb from 0.2 to 0.7, however long it is tried.
_HIT_ODDS, _MISS_ODDS = 1.2, 0.78
_VALIDATED, _REFUTED = 0.7, 0.1
_PATIENCE_TICKS = 5_000
_LEAST_AGREEMENT = 0.75
_LEAST_WEIGHT = 1.4  # three sightings in three, for a single cue


def check_claims(state: State, out: Outcome) -> None:
    """Every quarter of an hour: forecast, and end and begin trials."""
    study, senses = state.study, state.senses
    outlook.forecast(state)
    if study.hour and _over(state, study.hour[0]):
        _close_episode(state, out, *study.hour)
        study.hour = None
    if not study.hour:
        study.hour, study.hour_levels = (_begin(state), study.cues), study.levels

    for watch in study.watches:
        if watch.trial and _over(state, watch.trial):
            if (held := watch.trial.verdict(senses, watch.claim)) is not None:
                watch.results.append(held)
            watch.trial = None
        if not watch.trial and cues.applies(watch.claim, study.noticed):
            watch.trial = _begin(state, watch.claim.hours)

    for staged in study.staged:
        _try_hypothesis(state, out, staged)
    study.staged = [staged for staged in study.staged if staged.hypothesis.status == "staged"]


def abandon_trials(state: State) -> None:
    """After a long gap, what follows says nothing about what came before."""
    state.study.hour = None
    for watch in state.study.watches:
        watch.trial = None
    for staged in state.study.staged:
        staged.trial = None


def _begin(state: State, hours: int = 1) -> ClaimTest:
    return ClaimTest.begin(state.senses, state.forecaster.even_odds, hours)


def _over(state: State, trial: ClaimTest) -> bool:
    # Ticks fall a little after each quarter hour, by varying amounts. Allow for half of one.
    return state.senses.clock >= trial.due - 450


def _close_episode(state: State, out: Outcome, trial: ClaimTest, under: tuple[str, ...]) -> None:
    move = state.senses.level - trial.level
    effects = trial.effects(state.senses, beyond_forecast=True)
    was_wild = "wilder" in trial.effects(state.senses, beyond_forecast=False)
    hour = "a wild hour" if was_wild else "a quiet hour"
    signs = tuple(cue for cue in under if cue not in cues.CALENDAR)
    lead = f"after {cues.named(signs[:2])}" if signs else f"during {cues.named(under[:1])}"
    recording.remember(
        state,
        out,
        "market",
        f"ETH {words.moved(expm1(move))} in {hour} {lead}",
        vividness=abs(move) / state.senses.deviation(60) / 2,
        move=move,
        under=under,
        effects=effects,
        was_wild=was_wild,
        levels=state.study.hour_levels,
    )


def _try_hypothesis(state: State, out: Outcome, staged: StagedHypothesis) -> None:
    hypothesis = staged.hypothesis
    if staged.trial and _over(state, staged.trial):
        held = staged.trial.verdict(state.senses, hypothesis.claim)
        staged.trial = None
        if held is not None:
            hits, misses = hypothesis.hits + held, hypothesis.misses + (not held)
            odds = (
                STAGED_CONFIDENCE / (1 - STAGED_CONFIDENCE) * _HIT_ODDS**hits * _MISS_ODDS**misses
            )
            confidence = odds / (1 + odds)
            staged.tested_tick = state.tick
            staged.hypothesis = hypothesis.model_copy(
                update={"hits": hits, "misses": misses, "confidence": round(confidence, 3)}
            )
            if confidence >= _VALIDATED or confidence < _REFUTED:
                _decide(state, out, staged, "validated" if confidence >= _VALIDATED else "refuted")
                return
            out.records.append(staged.hypothesis)
    if state.tick - staged.tested_tick > _PATIENCE_TICKS:
        _decide(state, out, staged, "expired")
    elif not staged.trial and cues.applies(hypothesis.claim, state.study.noticed):
        staged.trial = _begin(state, hypothesis.claim.hours)


def _decide(state: State, out: Outcome, staged: StagedHypothesis, status: str) -> None:
    hypothesis = staged.hypothesis
    claim, dream = hypothesis.claim, f"dream {hypothesis.dream_id}"
    score = f"{hypothesis.hits} of {hypothesis.hits + hypothesis.misses} times"
    text = {
        "validated": f"What I guessed in {dream} came true {score}: {cues.stated(claim)}.",
        "refuted": f"In {dream} I guessed that {cues.stated(claim)}. It held {score}. I let it go.",
        "expired": (
            f"The market has stopped testing my guess from {dream}, that {cues.stated(claim)}."
        ),
    }[status]
    out.events.append(
        HypothesisDecided(
            text=text, cycle_id=hypothesis.dream_id, hypothesis_id=hypothesis.id, status=status
        )
    )
    entry_id = None
    if status == "validated":
        state.bump("validated")
        entry_id = recording.believe(
            state,
            out,
            "insight",
            claim,
            f"{words.capital(cues.stated(claim))}. I dreamed it first, and then it held {score}.",
            Origin(kind="dream", id=hypothesis.dream_id),
            confidence=_VALIDATED,
            status="active",
            validated=hypothesis.hits,
            contradicted=hypothesis.misses,
        ).id
    else:
        recording.discard(state, claim)
    staged.hypothesis = hypothesis.model_copy(
        update={"status": status, "decided_at": out.at, "entry_id": entry_id}
    )
    out.records.append(staged.hypothesis)


class Pattern(NamedTuple):
    claim: Claim
    seen: int
    chances: int

    @property
    def weight(self) -> float:
        # A pair of cues is easier to find by luck than a single one.
        return (2 * self.seen - self.chances) / sqrt(self.chances) - 0.3 * len(self.claim.cues)


def _subsets(memory: EpisodeMemory, coined: list[str]) -> list[tuple[str, ...]]:
    """Each cue that held, and each pair of them with no more than one that is coined."""
    own = [cue for cue in coined if thresholds()[cue].holds(memory.levels)]
    return [
        *((cue,) for cue in (*memory.cues, *own)),
        *combinations(memory.cues, 2),
        *product(memory.cues, own),
    ]


def patterns(state: State, least_seen: int) -> list[Pattern]:
    """What the fresh episodes keep repeating, and it does not yet believe. Strongest first."""
    sightings: Counter[tuple[tuple[str, ...], Effect]] = Counter(
        (subset, effect)
        for memory in state.study.memories
        if memory.effects
        for subset in _subsets(memory, state.study.coined)
        for effect in memory.effects
    )
    known = recording.known_claims(state, "insight") | {
        staged.hypothesis.claim for staged in state.study.staged
    }
    found = [
        Pattern(cues.discovery(subset, effect), seen, chances)
        for (subset, effect), seen in sightings.items()
        if seen >= least_seen
        and seen >= _LEAST_AGREEMENT * (chances := seen + sightings[subset, OPPOSITE[effect]])
        and cues.discovery(subset, effect) not in known
    ]
    strong = (pattern for pattern in found if pattern.weight >= _LEAST_WEIGHT)
    return sorted(strong, key=lambda pattern: -pattern.weight)


def form_insight(
    state: State, out: Outcome, pattern: Pattern, dream_id: int | None = None
) -> Entry:
    claim = pattern.claim
    episode_ids = tuple(
        memory.episode_id
        for memory in state.study.memories
        if claim.effect in memory.effects and cues.applies(claim, memory.noticed)
    )[-5:]
    tally = (
        f"all {pattern.seen} times"
        if pattern.seen == pattern.chances
        else f"{pattern.seen} times in {pattern.chances}"
    )
    evidence = state.voice.pick(
        (
            f"It has gone that way {tally} lately.",
            f"I looked back, and it held {tally}.",
            f"That was so {tally}; whether it lasts, I will see.",
        )
    )
    origin = (
        Origin(kind="dream", id=dream_id)
        if dream_id
        else Origin(kind="episode", id=episode_ids[-1])
    )
    text = f"{words.capital(cues.stated(claim))}. {evidence}"
    return recording.believe(state, out, "insight", claim, text, origin, episode_ids=episode_ids)
