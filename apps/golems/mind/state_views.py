"""The state as others see it: `vitals` for pages, `moment` for the sound engine."""

from apps.golems.mind.learning import playbook
from apps.golems.mind.perception import oracle
from apps.golems.mind.protocol.cortex import CorticalState, Moment
from apps.golems.mind.protocol.limits import TERMINAL_SECONDS
from apps.golems.mind.protocol.money import LIVING_COSTS, TRADING_COSTS, worth
from apps.golems.mind.protocol.terms import CATEGORIES, DAY, EMOTIONS, HOUR, REGIMES, Account
from apps.golems.mind.protocol.vitals import Counts, Position, SteerEffect, Vitals
from apps.golems.mind.state import State
from apps.golems.mind.trading import portfolio_view, venues


def ledger_balances(state: State) -> dict[Account, int]:
    """What all postings so far add up to, by account. Accounts at zero are left out."""
    return state.purse.posted_balances()


def attention(state: State) -> tuple[int, int]:
    """How many things it is following, and how many of those are in play."""
    study, rules = state.study, state.desk.rules
    trials = sum(bool(watch.trial) for watch in study.watches) + sum(
        bool(staged.trial) for staged in study.staged
    )
    market = 1  # always followed, and always in play
    return (
        market + len(study.watches) + len(study.staged) + len(rules) + len(state.stains),
        market + trials + sum(bool(rule.holding) for rule in rules),
    )


def moment(state: State) -> Moment:
    clocks, affect, seer = state.clocks, state.affect, state.oracle
    universe, active = attention(state)
    return Moment(
        captured_at_tick=state.tick,
        generation=state.generation,
        seed=state.song.seed,
        register=state.song.register,
        vitality=round(clocks.vitality, 4),
        age_seconds=state.age,
        cortical_state=CorticalState(
            pleasure=affect.pad.pleasure,
            arousal=affect.pad.arousal,
            dominance=affect.pad.dominance,
            primary_emotion=EMOTIONS.index(affect.emotion),
            aggregate_accuracy=round(seer.recent_accuracy, 4),
            accuracy_trend=seer.trend,
            # The sixteenth is the one belief that its life depends on.
            category_accuracies=tuple(
                round(share, 4)
                for share in (*(slot.accuracy for slot in seer.correctors), clocks.epistemic)
            ),
            surprise_rate=round(state.attention.surprise_rate, 4),
            universe_size=universe,
            active_count=active,
            pending_predictions=len(seer.pending) * len(CATEGORIES),
            creative_mode=state.dream is not None,
            fragments_captured=state.count("hypothesis"),
            regime=REGIMES.index(state.senses.regime),
            gas_gwei=round(state.senses.gas.gwei, 4),
            economic_vitality=round(clocks.economic, 4),
            epistemic_vitality=round(clocks.epistemic, 4),
            stochastic_vitality=round(clocks.stochastic, 4),
            behavioral_phase=clocks.rank,
            compounding_momentum=round(state.chronicle.momentum, 4),
        ),
        recent_events=state.song.loop(),
        held_gates=("dream_gate",) if state.song.dreaming_at_start else (),
    )


def vitals(state: State) -> Vitals:
    clocks, purse, performance, seer = state.clocks, state.purse, state.performance, state.oracle
    price, alive = state.senses.price, state.alive
    terminal = clocks.phase == "terminal"
    mortal = alive and not state.config.mortality.immortal
    dies_at = state.date_of(clocks.phase_since + TERMINAL_SECONDS) if terminal and mortal else None
    return Vitals(
        alive=alive,
        cause=state.cause,
        at=state.seen_until,
        tick=state.tick,
        due_at=state.due_at,
        age_seconds=state.age,
        generation=state.generation,
        vitality=clocks.vitality,
        economic=clocks.economic,
        epistemic=clocks.epistemic,
        stochastic=clocks.stochastic,
        survival=clocks.survival,
        hazard_per_day=clocks.hazard_per_day(state.age) if mortal else 0.0,
        senescent=clocks.senescent,
        weaker_clock="economic" if state.config.mortality.immortal else clocks.weaker,
        phase=clocks.phase,
        dies_at=dies_at,
        emotion=state.affect.emotion,
        pad=state.affect.pad,
        regime=state.senses.regime,
        price=price,
        cues=state.study.cues,
        tier=state.attention.tier,
        surprise=state.attention.surprise,
        threshold=state.attention.threshold,
        dreaming=state.dream is not None,
        dream_stage=state.dream.stage if state.dream else None,
        next_dream_at=None if terminal else state.date_of(max(state.age, state.next_dream_age)),
        on_chain=not venues.side_of(state).simulated,
        funding=purse.funding,
        balance=purse.balance(),
        reserve=purse.balance("reserve"),
        nav=state.nav,
        position=_position(state),
        portfolio=portfolio_view.portfolio(state),
        volatility=portfolio_view.forecast_record(state),
        burn_per_day=round(purse.burn_per_day),
        seconds_left=_seconds_left(state, dies_at),
        money_seconds=_money_seconds(state),
        earned=purse.earned(price),
        accounts=purse.accounts,
        unposted=purse.unposted,
        costs={account: purse.balance(account) for account in LIVING_COSTS + TRADING_COSTS},
        pnl=purse.pnl(price),
        trading_return=performance.index - 1,
        hold_return=performance.hold_return(price),
        max_drawdown=performance.max_drawdown,
        sharpe=performance.sharpe,
        accuracy=seer.accuracy,
        accuracy_trend=seer.trend,
        coverage=oracle.coverage(seer.hits, seer.judged),
        category_accuracy=oracle.by_category(seer.hits, seer.judged),
        strategy=state.config.strategy.name,
        risk=state.config.strategy.risk,
        playbook=playbook.lines(state),
        steer=state.steer,
        steer_until=state.date_of(state.steering.until) if state.steering else None,
        steer_effect=steer_effect(state),
        paused=state.desk.paused,
        halted_until=state.date_of(state.cage.halted_until)
        if state.cage.halted_until > state.age
        else None,
        limits=state.cage.limits,
        spent_today=purse.committed_today(),
        next_press_at=state.next_press_at,
        milestones=tuple(state.chronicle.milestones),
        counts=_counts(state),
    )


def _position(state: State) -> Position | None:
    rule = state.desk.position
    if not (rule and rule.holding):
        return None
    trade = rule.holding.trade
    return Position(
        trade_id=trade.id,
        method=trade.method,
        wei=trade.wei,
        value=worth(trade.wei, state.senses.price),
        stake=trade.stake,
        entry_price=trade.entry_price,
        stop_price=trade.stop_price,
        target_price=trade.target_price,
    )


def steer_effect(state: State) -> SteerEffect | None:
    if not (steering := state.steering):
        return None
    seconds, before = state.age - steering.since, steering.since
    return SteerEffect(
        seconds=seconds,
        trades=state.count("trades") - steering.trades,
        pnl=state.performance.pnl - steering.pnl,
        thinking=state.purse.balance("thinking") - steering.thinking,
        usual_thinking=steering.thinking * seconds // before if before >= HOUR else None,
    )


def _money_seconds(state: State) -> int:
    purse, threshold = state.purse, state.config.mortality.economic.terminal_threshold
    spendable = state.nav - threshold * purse.endowment
    return max(0, round(spendable / max(purse.burn_per_day, 1) * DAY))


def _seconds_left(state: State, dies_at: int | None) -> int:
    mortality, limits = state.config.mortality, [_money_seconds(state)]
    if not mortality.immortal:
        limits.append(mortality.stochastic.hayflick_days * DAY - state.age)
    if dies_at:
        limits.append(dies_at - state.seen_until)
    return max(0, min(limits))


def _counts(state: State) -> Counts:
    count, (t0, t1, t2) = state.count, state.attention.tiers
    return Counts(
        predictions=state.oracle.resolved,
        tiers=(t0, t1, t2),
        entries=count("entry"),
        insights=count("insights"),
        dreams=count("dreams"),
        hypotheses=count("hypothesis"),
        validated=count("validated"),
        shadow_trades=count("shadow_trades"),
        trades=count("trades"),
        wins=count("wins"),
        pending_decisions=len(state.cage.decisions),
        ranges=count("ranges"),
        shadow_ranges=count("shadow_ranges"),
    )
