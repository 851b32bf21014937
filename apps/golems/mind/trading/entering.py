"""From a signal to a buy: first in shadow, then with a stake that the cage allows."""

from math import exp, expm1
from typing import NamedTuple

from apps.golems.mind.learning import habits, playbook, rule_records, shared_knowledge
from apps.golems.mind.perception import outlook
from apps.golems.mind.perception.outlook import Outlook
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.costs import Fill
from apps.golems.mind.protocol.events.conduct import Swapped, WarningHeeded
from apps.golems.mind.protocol.intents import Swap
from apps.golems.mind.protocol.language import english
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import Influence
from apps.golems.mind.protocol.records import Trade
from apps.golems.mind.protocol.taught import longest_hours, shortened
from apps.golems.mind.protocol.terms import DOLLAR, HOUR, Rank, Signal, clamp
from apps.golems.mind.state import Alarm, OpenTrade, Rule, State, WatchedClaim
from apps.golems.mind.trading import choices, stakes
from apps.golems.mind.trading.strategies import APPETITES, INTUITION_HOURS, SIGNALS

_DEAREST_BUY = 0.0035  # costs, as a share of the stake
_RANK_SHARES: dict[Rank, float] = {
    "shadow": 0.9,
    "candidate": 0.9,
    "tactical": 1.1,
    "strategic": 1.25,
}
_TARGET_OVER_STOP = 1.5
_WRITTEN_STOP = 3  # times as far away: a written rule has its own exits, and this is for disasters
_HEEDED_CONFIDENCE, _OBEYED_CONFIDENCE = 0.4, 0.6
_PROVEN = 0.03  # the doubt under which a rule's own record outweighs that of all timed trades


class _Terms(NamedTuple):
    """A trade as one view of the market would make it."""

    stake: int
    stop: float
    target: float | None


def follow_signals(state: State, out: Outcome, signals: list[Signal]) -> None:
    config, exploring = state.config.strategy, stakes.is_exploring(state)
    known = {rule.method for rule in state.desk.rules}
    for name in signals:
        if name not in known and (name == config.name or exploring):
            playbook.adopt_strategy(state, out, name)
    # Its own strategy has first call on the purse.
    for rule in sorted(state.desk.rules, key=lambda rule: rule.method != config.name):
        free = not rule.holding and state.age >= rule.rests_until
        if free and (config.explore or rule.method == config.name) and _fires(state, rule, signals):
            enter(state, out, rule)


def take_fill(state: State, out: Outcome, rule: Rule, order: Swap, fill: Fill) -> None:
    """The buy is filled, so the trade comes out of shadow with the true figures."""
    if not (holding := rule.holding):
        return
    costs = {"fees": fill.fees, "slippage": fill.slippage, "gas": fill.gas}
    holding.buying = 0
    holding.trade = trade = holding.trade.model_copy(
        update={"shadow": False, "stake": fill.value + fill.costs, "wei": fill.wei, **costs}
    )
    out.records.append(trade)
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
            permit_id=order.permit_id,
        )
    )
    shared_knowledge.act_on(state, out, rule.entry_id)
    state.song.hear("trading.swap_executed", pnl_usd=0.0)


def _fires(state: State, rule: Rule, signals: list[Signal]) -> bool:
    if rule.method == "intuition":
        return all(cue in state.study.noticed for cue in rule.cues)
    return rule.method in signals


def enter(state: State, out: Outcome, rule: Rule) -> None:
    terms = _terms(state, rule, outlook.current(state))
    deed = f"buy {words.dollars(terms.stake)} of ETH"
    if (
        not _may_stake(state, rule)
        or not _worth_it(state, terms.stake)
        or stakes.is_blocked(state, out, terms.stake, deed)
    ):
        # A shadow trade that stands for no real one takes a standard size, whatever the purse.
        _open(state, out, rule, terms._replace(stake=max(terms.stake, 10 * DOLLAR)))
    elif not _takes_chance(state, rule):
        trade = _open(state, out, rule, terms).trade
        reason = "timed trades have not repaid their cost"
        _pass(state, out, rule, trade, reason, habits.influence(state, "timing"))
    elif alarm := stakes.alarm_about(state, "timing"):
        _stand_back(state, out, rule, terms, alarm)
    elif warning := _warning(state):
        _heed(state, out, rule, terms, warning)
    else:
        _stake(state, out, rule, _open(state, out, rule, terms))


def _may_stake(state: State, rule: Rule) -> bool:
    rules = state.desk.rules
    busy = state.desk.position or any(each.holding and each.holding.buying for each in rules)
    return rule_records.has_earned(state, rule, "buy") and not busy and stakes.may_stake(state)


def _takes_chance(state: State, rule: Rule) -> bool:
    if rule.payoff.doubt < _PROVEN or state.steer == "bold":
        return True
    own = rule.method == state.config.strategy.name or rule.written is not None
    return habits.takes_chance(state, "timing", habits.OWN_STRATEGY * own)


def _worth_it(state: State, stake: int) -> bool:
    costs = state.senses.quotes.buy(stake).costs
    return stake >= stakes.LEAST_STAKE and costs <= _DEAREST_BUY * stake


def _hours(rule: Rule) -> float:
    if rule.written:
        return longest_hours(rule.written.rule, "buy")
    return next((SIGNALS[name].hours for name in SIGNALS if name == rule.method), INTUITION_HOURS)


def _terms(state: State, rule: Rule, view: Outlook) -> _Terms:
    appetite, price = APPETITES[state.config.strategy.risk], state.senses.price
    share = (
        appetite.stake
        * _RANK_SHARES[rule.rank]
        * state.affect.risk_factor
        * (state.counsel.lean if state.age < state.counsel.lean_until else 1.0)
    )
    hours = clamp(_hours(rule), 1, 24)
    stake = min(stakes.sized(state, share, view, hours), stakes.room(state))
    distance = appetite.stop * view.deviation(hours)
    if rule.written:
        stop = round(price * exp(-_WRITTEN_STOP * distance), 4)
        return _Terms(int(stake * rule.written.size), stop, None)
    target = round(price * exp(_TARGET_OVER_STOP * distance), 4)
    return _Terms(stake, round(price * exp(-distance), 4), target)


def _warning(state: State) -> WatchedClaim | None:
    relevant = (
        watch
        for watch in state.study.watches
        if watch.warning
        and state.informed
        and watch.confidence >= _HEEDED_CONFIDENCE
        and watch.claim.effect in cues.PRICE_EFFECTS
        and cues.applies(watch.claim, state.study.noticed)
    )
    return max(
        relevant, key=lambda watch: (watch.claim.effect == "fall", watch.confidence), default=None
    )


def _heed(state: State, out: Outcome, rule: Rule, terms: _Terms, warning: WatchedClaim) -> None:
    obeyed = warning.claim.effect == "fall" and warning.confidence >= _OBEYED_CONFIDENCE
    refused = obeyed or not _worth_it(state, terms.stake // 2)
    terms = terms if refused else terms._replace(stake=terms.stake // 2)
    holding = _open(state, out, rule, terms, warned_by=warning.entry_id)
    influence = choices.belief(warning.entry_id, warning.claim)
    if refused:
        _pass(state, out, rule, holding.trade, "a Warning of mine applies", influence)
    else:
        _stake(state, out, rule, holding, influence)
    deed = "kept my money, and only practised the trade" if refused else "halved the stake"
    text = (
        f"“{rule.title}” said buy, but I have learned that {cues.stated(warning.claim)}. I {deed}."
    )
    out.events.append(
        WarningHeeded(text=text, entry_id=warning.entry_id, trade_id=holding.trade.id)
    )
    shared_knowledge.act_on(state, out, warning.entry_id)
    state.song.hear("daimon.somatic_marker", valence=-warning.confidence)


def _stand_back(state: State, out: Outcome, rule: Rule, terms: _Terms, alarm: Alarm) -> None:
    entry_id = alarm.heeding.entry_id
    # It holds one trade at a time, so only one refused trade at a time has a price.
    first = not any(held.holding and held.holding.heeding_id for held in state.desk.rules)
    holding = _open(state, out, rule, terms, warned_by=entry_id)
    if first:
        alarm.price_by(holding)
        reason = "a Golem died in a market like this"
        influence = Influence(text="A bloodstain warns of it.", entry_id=entry_id)
        _pass(state, out, rule, holding.trade, reason, influence)
        text = f"“{rule.title}” said buy, but {reason}. I kept my {words.dollars(terms.stake)}."
        out.events.append(WarningHeeded(text=text, entry_id=entry_id, trade_id=holding.trade.id))


def _open(
    state: State, out: Outcome, rule: Rule, terms: _Terms, *, warned_by: int | None = None
) -> OpenTrade:
    """Every trade begins in shadow."""
    senses = state.senses
    if rule.written:
        reason = shortened(f"I saw that {english(rule.written.rule.tree('buy'))}", 300)
        if rule.written.rule.tree("buy").op == "always":
            reason = "the rule buys at every chance"
    elif rule.method == "intuition":
        reason = f"I saw {cues.named(rule.cues)}"
    else:
        reason = (
            f"ETH {words.moved(expm1(senses.move(4)))} in an hour and stood"
            f" {words.signed(expm1(senses.move(96)))} on the day"
        )
    fill = senses.quotes.buy(terms.stake)
    trade = Trade(
        id=state.bump("trade"),
        at=out.at,
        shadow=True,
        heuristic_id=rule.entry_id,
        method=rule.method,
        regime=senses.regime,
        reason=reason,
        stake=terms.stake,
        wei=max(0, fill.wei),
        entry_price=senses.price,
        stop_price=terms.stop,
        target_price=terms.target,
        fees=fill.fees,
        slippage=fill.slippage,
        gas=fill.gas,
        warned_by=warned_by,
    )
    out.records.append(trade)
    rule.holding = OpenTrade(
        trade,
        state.age + round(_hours(rule) * HOUR),
        state.study.cues,
        since=state.age,
        sized_for=0.0 if rule.written else max(outlook.current(state)),
    )
    return rule.holding


def _stake(state: State, out: Outcome, rule: Rule, holding: OpenTrade, *more: Influence) -> None:
    trade, plain = holding.trade, _terms(state, rule, outlook.uninformed(state))
    distances = (trade.entry_price - trade.stop_price, trade.entry_price - plain.stop)
    changed = choices.differs(trade.stake, plain.stake) or choices.differs(*distances)
    choices.write(
        state,
        out,
        "buy",
        "ether",
        f"Buy {words.dollars(trade.stake)} of ETH with a stop at {words.price(trade.stop_price)},"
        f" following “{rule.title}”.",
        trade.stake,
        otherwise=_bought(plain) if changed else None,
        influences=[*more, *choices.in_forecast(state)],
        trade_id=trade.id,
    )
    holding.buying = trade.stake
    holding.plain_exits = (plain.stop, plain.target) if plain.target else None


def _pass(
    state: State, out: Outcome, rule: Rule, trade: Trade, reason: str, influence: Influence
) -> None:
    choices.write(
        state,
        out,
        "pass",
        "ether",
        f"Follow “{rule.title}” only in shadow, because {reason}.",
        0,
        otherwise=_bought(_terms(state, rule, outlook.uninformed(state))),
        influences=[influence],
        trade_id=trade.id,
    )


def _bought(terms: _Terms) -> str:
    return f"bought {words.dollars(terms.stake)} of ETH with a stop at {words.price(terms.stop)}"
