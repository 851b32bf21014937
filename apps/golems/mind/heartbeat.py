"""One tick, from the candles that it sees to the events that it leaves."""

from collections.abc import Sequence
from math import exp, expm1, sqrt
from typing import NamedTuple

from apps.golems.mind import daily_records, digest, inbox, milestones
from apps.golems.mind.art import minting, scheduling
from apps.golems.mind.character import observing
from apps.golems.mind.learning import curator, dreams, patterns
from apps.golems.mind.mortality import ageing, bloodstains, death
from apps.golems.mind.perception import contagion, lookout, thinking
from apps.golems.mind.perception.oracle import PRICE, Results
from apps.golems.mind.perception.senses import QUARTER
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.life import RegimeChanged, Slept, Tick
from apps.golems.mind.protocol.language.streaming import ClosedBar
from apps.golems.mind.protocol.letters import Letter, Primed, Retire, Steer
from apps.golems.mind.protocol.limits import CURATOR_CYCLE_TICKS
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import CATEGORIES, HOUR, MINUTE, Regime, clamp, rounded
from apps.golems.mind.state import State, Thought
from apps.golems.mind.trading import (
    approvals,
    entering,
    execution,
    managing,
    rule_following,
    venues,
)
from apps.golems.mind.trading.venues import earnings
from apps.market.candles import Candle
from apps.market.yields import YieldRow, rows_between

_LONG_GAP = 15 * MINUTE  # a longer one voids open predictions and trials
_REGIME_NEWS: dict[Regime, str] = {
    "calm": "The market has gone calm",
    "trending": "The market is trending",
    "volatile": "The market has turned volatile",
    "crisis": "The market is in crisis",
}


class Observation(NamedTuple):
    """The closed candles since the last tick. There is at least one."""

    candles: Sequence[Candle]
    rows: Sequence[YieldRow] = ()  # that became known during them

    @property
    def at(self) -> int:
        return self.candles[-1].closes_at


class Glance(NamedTuple):
    """What an observation came to."""

    seconds: int
    move: float
    jolt: float  # the move, as a multiple of the one expected
    bars: list[ClosedBar]
    quarter: ClosedBar | None  # the last of those that are 15 minutes long
    new_hour: bool
    new_pool_row: bool
    results: Results

    @property
    def new_quarter(self) -> bool:
        return self.quarter is not None


def observe(state: State, candles: Sequence[Candle]) -> Observation:
    unseen = [candle for candle in candles if candle.closes_at > state.seen_until]
    if not unseen:
        raise ValueError("a tick needs a candle that the Golem has not seen")
    return Observation(unseen)


def tick(state: State, observation: Observation, letters: Sequence[Letter]) -> Outcome:
    if not state.alive:
        raise ValueError("the dead do not tick")
    state.tick += 1
    out = Outcome(state.tick, observation.at, letters_read=len(letters))
    state.song.begin_beat(change=0.02 + 0.5 * state.attention.surprise_rate)

    glance = _perceive(state, out, observation)
    out.age = state.age
    gain = state.performance.mark(state.purse, state.senses.price)
    approvals.lapse_overdue(state, out)
    for letter in letters:
        inbox.read(state, out, letter)
        if isinstance(letter, Primed) and letter.primer:
            lookout.absorb(state, letter.primer, observation.candles)
    kinds = set(map(type, letters))
    _respond(state, out, glance, steered=Steer in kinds)

    state.purse.pay_rent(glance.seconds, state.age)
    if out.postings:
        gain += state.performance.mark(state.purse, state.senses.price)
    ageing.advance_clocks(state, out)
    ageing.feel(state, out, glance.results, gain, glance.seconds)

    cause = state.clocks.toll(glance.seconds, state.age, state.config.mortality) or (
        "retired" if Retire in kinds else None
    )
    side = venues.side_of(state)
    if Retire in kinds and not side.simulated:
        cause = "retired"  # though its owner has emptied the purse first
    if cause:
        death.die(state, out, cause)
    else:
        _keep_house(state, out, glance)
    side.end_tick(out)

    band = plan_next_beat(state)
    out.events.insert(0, _report(state, glance, band))
    seal(state, out)
    return out


def _perceive(state: State, out: Outcome, observation: Observation) -> Glance:
    senses, config = state.senses, state.config
    clock, level, expected = senses.clock, senses.level, senses.variance.fast
    results, price, pool = Results(), senses.price, senses.yields.pool
    watch, bars = lookout.watch_of(state), []
    for candle in observation.candles:
        gap = candle.opens_at - state.seen_until
        if gap > _LONG_GAP:
            state.oracle.pending.clear()
            state.forecaster.open.clear()
            patterns.abandon_trials(state)
            out.events.append(Slept(seconds=gap))
        before = senses.price or candle.open
        lowest = senses.take(candle)
        rows = observation.rows and rows_between(
            observation.rows, state.seen_until, candle.closes_at
        )
        earnings.take(state, candle, before, rows)
        state.forecaster.watch(senses)
        bars += lookout.take(state, watch, candle)
        state.oracle.watch(senses, lowest, config.oracle, results)
        state.seen_until = candle.closes_at
    seconds, move = senses.clock - clock, senses.level - level
    state.age += seconds
    state.performance.expose(state.purse, price, senses.price, move, seconds)
    if new_hour := senses.clock // HOUR > clock // HOUR:
        judged = state.oracle.resolved >= config.mortality.epistemic.minimum_predictions
        state.clocks.judge_hour(senses.hours[-1], state.age, judged)
    out.resolutions = results.resolutions

    song = state.song
    song.hear("clock.theta_tick", predictions_resolved=results.judged)
    for result in results.resolutions:
        if result.slot % len(CATEGORIES) == PRICE:
            residual = rounded(clamp(result.residual / 2, -1, 1), 100)
            song.hear(
                "prediction.resolved", residual=residual, within_interval=abs(result.residual) <= 1
            )
    song.hear("clock.gamma_tick", arousal=state.affect.pad.arousal)
    jolt = abs(move) / sqrt(expected * seconds / MINUTE)
    quarter = next((b for b in reversed(bars) if b.bar_seconds == QUARTER), None) if bars else None
    return Glance(seconds, move, jolt, bars, quarter, new_hour, senses.yields.pool != pool, results)


def _respond(state: State, out: Outcome, glance: Glance, *, steered: bool) -> None:
    senses = state.senses
    surprise, previous, is_quarter = glance.jolt / 4, senses.regime, glance.new_quarter
    if senses.judge_regime():
        surprise += 0.4
        text = (
            f"{_REGIME_NEWS[senses.regime]}: ETH {words.moved(expm1(senses.move(16)))} in four"
            f" hours, and its swings are {senses.heat:.1f} times the usual."
        )
        out.events.append(RegimeChanged(text=text, previous=previous, regime=senses.regime))
    if glance.quarter:
        lookout.notice(state, glance.quarter)
        patterns.check_claims(state, out)
        bloodstains.sense(state, out)
        thinking.judge_thoughts(state, out)
    managing.protect(state, out, quarter=is_quarter)
    rule_following.follow(state, out, glance.bars)

    wei, insights = state.purse.wei, state.count("insights")
    tier = thinking.gate(state, min(1.0, surprise), glance.seconds, steered=steered)
    if tier == 2:
        thinking.deliberate(state, out, glance.move, glance.seconds, glance.jolt)
    elif tier:
        thinking.look_closer(state, out, glance.move, glance.seconds)
    # Unprompted, it looks for signals every quarter hour. A thought makes it look now.
    if tier or is_quarter:
        written = len(out.records)
        entering.follow_signals(state, out, lookout.signals(state, glance.quarter))
        if tier == 2 or len(out.records) > written:
            execution.run(state, out)
    if tier:
        sooner = 0 if is_quarter else state.purse.wei - wei
        thought = Thought(tier, sooner, senses.price, state.count("insights") > insights)
        state.attention.unjudged.append(thought)
    if is_quarter or glance.new_hour or glance.new_pool_row:
        managing.allocate(
            state,
            out,
            pool_row=glance.new_pool_row,
            quarter=is_quarter,
            hour=glance.new_hour,
        )


def _keep_house(state: State, out: Outcome, glance: Glance) -> None:
    dreams.advance(state, out)
    if state.tick % CURATOR_CYCLE_TICKS == 0:
        curator.curate(state, out)
    if state.steering and state.age >= state.steering.until:
        inbox.end_steer(state, out)
    if state.age // HOUR > (state.age - glance.seconds) // HOUR:
        daily_records.close_hour(state, out)
        contagion.close_hour(state, out)
        scheduling.close_hour(state)
    if state.age >= state.studio.round_due:
        scheduling.review_pieces(state, out)
    # Only a sale can earn one in an instant. The rest can wait for the quarter hour.
    if out.postings or glance.new_quarter:
        milestones.award(state, out)
        observing.read_records(state, out)


def plan_next_beat(state: State) -> tuple[float, float]:
    """Set the pace and predict. Returns where it expects the price at the next beat."""
    senses, attention = state.senses, state.attention
    base, candle = state.config.heartbeat.base_interval_seconds, senses.candle_seconds
    wanted = base * (2 if senses.regime == "calm" else 1) * (2 if state.clocks.rank >= 2 else 1)
    beat, slowest = wanted + -wanted % candle, 4 * base + -4 * base % candle
    if attention.beat and beat != attention.beat:
        state.song.hear("clock.frequency_adjusted", scale=rounded(attention.beat / beat, 100))
    attention.beat, state.due_at = beat, state.seen_until + beat
    if not (state.alive and senses.price):
        return senses.price, senses.price
    forecast = state.oracle.predict(senses, beat, slowest)
    state.song.hear("prediction.created", confidence=rounded(state.oracle.recent_accuracy, 100))
    centre, half = forecast.claims[PRICE]
    low = senses.price * exp((centre - half) * forecast.deviation)
    high = senses.price * exp(min((centre + half) * forecast.deviation, 9))
    return rounded(low, 100), rounded(high, 100)


def _report(state: State, glance: Glance, band: tuple[float, float]) -> Tick:
    attention, clocks, results = state.attention, state.clocks, glance.results
    return Tick(
        tier=attention.tier,
        surprise=rounded(attention.surprise, 1_000),
        threshold=rounded(attention.threshold, 1_000),
        price=state.senses.price,
        move=rounded(expm1(glance.move), 100_000),
        regime=state.senses.regime,
        marks="".join(results.marks),
        residuals=tuple([int(100 * result.residual) for result in results.resolutions]),
        ripple=results.ripple,
        band=band,
        pad=state.affect.pad,
        emotion=state.affect.emotion,
        clocks=(
            rounded(clocks.economic, 1_000),
            rounded(clocks.epistemic, 1_000),
            rounded(clocks.stochastic, 1_000),
        ),
        vitality=rounded(clocks.vitality, 1_000),
        phase=clocks.phase,
        dreaming=state.dream is not None,
        nav=state.nav,
        next_in=attention.beat,
    )


def seal(state: State, out: Outcome) -> None:
    """Capture this tick's mints, and chain all that it did into the digest."""
    minting.capture(state, out)
    if not state.alive:
        death.bequeath(state, out)
    state.digest = digest.extend(state.digest, out)
