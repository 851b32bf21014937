"""From a signal to a buy: first in shadow, then with a stake that the cage allows."""

from math import exp, expm1

from apps.golems.mind.learning import playbook, shared_knowledge
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.events.conduct import PermitBlocked, Swapped, WarningHeeded
from apps.golems.mind.protocol.intents import Swap
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Trade
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR, Rank, SteerChoice
from apps.golems.mind.state import Alarm, OpenTrade, Rule, State, WatchedClaim
from apps.golems.mind.trading import onchain_swaps, paper_swaps
from apps.golems.mind.trading.strategies import APPETITES, INTUITION_HOURS, STRATEGIES

_LEAST_STAKE = DOLLAR
_DEAREST_BUY = 0.0035  # costs, as a share of the stake
_RANK_SHARES: dict[Rank, float] = {
    "shadow": 0.9,
    "candidate": 0.9,
    "tactical": 1.1,
    "strategic": 1.25,
}
_STEER_SHARES: dict[SteerChoice | None, float] = {"careful": 0.5, "bold": 1.5}
_TARGET_OVER_STOP = 1.5
_HEEDED_CONFIDENCE, _OBEYED_CONFIDENCE = 0.4, 0.6


def follow_signals(state: State, out: Outcome) -> None:
    config = state.config.strategy
    exploring = config.explore and state.clocks.phase in ("thriving", "stable")
    known = {rule.method for rule in state.desk.rules}
    for name, plan in STRATEGIES.items():
        if name not in known and (name == config.name or exploring) and plan.fires(state.senses):
            playbook.adopt_strategy(state, out, name)
    # Its own strategy has first call on the purse.
    for rule in sorted(state.desk.rules, key=lambda rule: rule.method != config.name):
        free = not rule.holding and state.age >= rule.rests_until
        if free and (config.explore or rule.method == config.name) and _fires(state, rule):
            _enter(state, out, rule)


def _fires(state: State, rule: Rule) -> bool:
    if rule.method == "intuition":
        return all(cue in state.study.cues for cue in rule.cues)
    return STRATEGIES[rule.method].fires(state.senses)


def _enter(state: State, out: Outcome, rule: Rule) -> None:
    stake = _stake(state, rule)
    warning = _warning(state)
    alarm = state.alarms[-1] if state.alarms and state.age < state.alarms[-1].until else None
    if not _may_stake(state, rule) or not _worth_it(state, stake) or _blocked(state, out, stake):
        # A shadow trade that stands for no real one takes a standard size, whatever the purse.
        _open(state, out, rule, max(stake, 10 * DOLLAR), shadow=True)
    elif alarm:
        _stand_back(state, out, rule, stake, alarm)
    elif warning:
        _heed(state, out, rule, stake, warning)
    else:
        _open(state, out, rule, stake, shadow=False)


def _may_stake(state: State, rule: Rule) -> bool:
    clocks, desk, last_swap = state.clocks, state.desk, state.cage.last_swap
    # Each swap has a cost, so a strategy that is losing gets its small stake just once a day.
    if rule.total_return < 0 and last_swap is not None and state.age - last_swap < DAY:
        return False
    if state.custody and state.custody.order:
        return False
    hindered = desk.paused or desk.position or state.dream or clocks.senescent
    return rule.rank != "shadow" and not hindered and clocks.phase not in ("declining", "terminal")


def _worth_it(state: State, stake: int) -> bool:
    return (
        stake >= _LEAST_STAKE
        and paper_swaps.quote_buy(state.senses, stake).costs <= _DEAREST_BUY * stake
    )


def _stake(state: State, rule: Rule) -> int:
    share = (
        APPETITES[state.config.strategy.risk].stake
        * _RANK_SHARES[rule.rank]
        * _STEER_SHARES.get(state.steer, 1.0)
        * state.affect.risk_factor
        * (state.counsel.lean if state.age < state.counsel.lean_until else 1.0)
        * (0.5 if state.clocks.phase == "conservation" else 1.0)
    )
    return int(state.cage.position_limit(state.nav) * min(1.0, share))


def _blocked(state: State, out: Outcome, stake: int) -> bool:
    cage = state.cage
    objection = cage.objection_to_buying(stake, state.nav, state.age)
    said, when = cage.last_objection
    if objection and (objection != said or state.age - when > DAY / 4):
        cage.last_objection = (objection, state.age)
        text = f"I wanted to buy {words.dollars(stake)} of ETH, and the cage said no: {objection}."
        out.events.append(PermitBlocked(text=text, action="buy"))
    return objection is not None


def _warning(state: State) -> WatchedClaim | None:
    relevant = (
        watch
        for watch in state.study.watches
        if watch.warning
        and watch.confidence >= _HEEDED_CONFIDENCE
        and cues.applies(watch.claim, state.study.cues)
    )
    return max(
        relevant, key=lambda watch: (watch.claim.effect == "fall", watch.confidence), default=None
    )


def _heed(state: State, out: Outcome, rule: Rule, stake: int, warning: WatchedClaim) -> None:
    obeyed = warning.claim.effect == "fall" and warning.confidence >= _OBEYED_CONFIDENCE
    refused = obeyed or not _worth_it(state, stake // 2)
    holding = _open(
        state,
        out,
        rule,
        stake if refused else stake // 2,
        shadow=refused,
        warned_by=warning.entry_id,
    )
    deed = "kept my money and followed it in shadow" if refused else "halved the stake"
    text = (
        f"“{rule.title}” said buy, but I have learned that {cues.stated(warning.claim)}. I {deed}."
    )
    out.events.append(
        WarningHeeded(text=text, entry_id=warning.entry_id, trade_id=holding.trade.id)
    )
    shared_knowledge.act_on(state, out, warning.entry_id)
    state.song.hear("daimon.somatic_marker", valence=-warning.confidence)


def _stand_back(state: State, out: Outcome, rule: Rule, stake: int, alarm: Alarm) -> None:
    heeding = alarm.heeding
    # It holds one position at a time, so only one refused trade at a time has a price.
    first = not any(held.holding and held.holding.heeding_id for held in state.desk.rules)
    holding = _open(state, out, rule, stake, shadow=True, warned_by=heeding.entry_id)
    if first:
        holding.heeding_id = heeding.id
        alarm.heeding = heeding.model_copy(
            update={"trade_ids": (*heeding.trade_ids, holding.trade.id)}
        )
        text = (
            f"“{rule.title}” said buy, but a Golem died in a market like"
            f" this. I kept my {words.dollars(stake)}."
        )
        out.events.append(
            WarningHeeded(text=text, entry_id=heeding.entry_id, trade_id=holding.trade.id)
        )


def _open(
    state: State,
    out: Outcome,
    rule: Rule,
    stake: int,
    *,
    shadow: bool,
    warned_by: int | None = None,
) -> OpenTrade:
    senses = state.senses
    if rule.method == "intuition":
        hours, reason = INTUITION_HOURS, f"I saw {cues.named(rule.cues)}"
    else:
        hours = STRATEGIES[rule.method].hours
        reason = (
            f"ETH {words.moved(expm1(senses.move(4)))} in an hour and stood"
            f" {words.signed(expm1(senses.move(96)))} on the day"
        )
    room = APPETITES[state.config.strategy.risk].stop * senses.deviation(hours * 60)
    fill = paper_swaps.quote_buy(senses, stake)

    trade = Trade(
        id=state.bump("trade"),
        at=out.at,
        shadow=shadow or state.custody is not None,
        heuristic_id=rule.entry_id,
        method=rule.method,
        regime=senses.regime,
        reason=reason,
        stake=stake,
        wei=max(0, fill.wei),
        entry_price=senses.price,
        stop_price=round(senses.price * exp(-room), 4),
        target_price=round(senses.price * exp(_TARGET_OVER_STOP * room), 4),
        fees=fill.fees,
        slippage=fill.slippage,
        gas=fill.gas,
        warned_by=warned_by,
    )
    out.records.append(trade)
    rule.holding = OpenTrade(trade, state.age + hours * HOUR, state.study.cues)
    if not shadow and state.custody:
        onchain_swaps.buy(state, out, state.custody, trade)
    elif not shadow:
        capability = state.cage.issue("buy", stake, state.tick)
        paper_swaps.buy(state, out, capability, fill, trade.id)
        _announce(state, out, rule, trade, capability.permit_id)
    return rule.holding


def take_fill(state: State, out: Outcome, rule: Rule, order: Swap, fill: paper_swaps.Fill) -> None:
    """The chain has filled the buy, so the trade comes out of shadow with the true figures."""
    if holding := rule.holding:
        costs = {"fees": fill.fees, "slippage": fill.slippage, "gas": fill.gas}
        holding.trade = holding.trade.model_copy(
            update={"shadow": False, "stake": fill.value + fill.costs, "wei": fill.wei, **costs}
        )
        out.records.append(holding.trade)
        state.cage.buys.append((state.age, order.amount))
        _announce(state, out, rule, holding.trade, order.permit_id)


def _announce(state: State, out: Outcome, rule: Rule, trade: Trade, permit_id: int) -> None:
    out.events.append(
        Swapped(
            text=(
                f"Bought {words.dollars(trade.stake)} of ETH at"
                f" {words.price(trade.entry_price)}, following “{rule.title}”: {trade.reason}."
            ),
            side="buy",
            trade_id=trade.id,
            heuristic_id=rule.entry_id,
            price=trade.entry_price,
            pnl=None,
            permit_id=permit_id,
        )
    )
    shared_knowledge.act_on(state, out, rule.entry_id)
    state.song.hear("trading.swap_executed", pnl_usd=0.0)
