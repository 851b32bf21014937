"""From a timed trade to its sale, and what the Golem takes from the result."""

from math import inf, sqrt

from apps.golems.mind.learning import habits, recording, rule_records
from apps.golems.mind.perception import outlook
from apps.golems.mind.perception.senses import QUARTER
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.costs import Fill
from apps.golems.mind.protocol.events.conduct import ShadowClosed, Swapped
from apps.golems.mind.protocol.intents import Swap
from apps.golems.mind.protocol.legacy import TradeMemory
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import Influence
from apps.golems.mind.protocol.records import Origin, Trade
from apps.golems.mind.protocol.terms import DOLLAR, HOUR, MINUTE, Claim, clamp
from apps.golems.mind.state import Alarm, OpenTrade, Rule, State
from apps.golems.mind.trading import choices
from apps.golems.mind.trading.strategies import STEP_OUT

_WOUND = -0.05
_LESSON = -0.01
_REST, _WRITTEN_REST = HOUR, 10 * MINUTE


def check_trades(state: State, out: Outcome) -> None:
    """Every tick, asleep or awake: honour stops, targets and deadlines, and heed the forecast."""
    price, expected = state.senses.price, outlook.next_hour(state)
    for rule in state.desk.rules:
        if not (holding := rule.holding):
            continue
        trade = holding.trade
        if (standing := price / trade.entry_price - 1) < holding.worst:
            holding.worst = standing
        if rule.method == "intuition" and not all(cue in state.study.noticed for cue in rule.cues):
            holding.until = min(holding.until, state.age + HOUR - QUARTER)
        if not trade.stop_price < price < (trade.target_price or inf):
            stop, target = holding.plain_exits or (price, price)
            reason = (
                "it fell to my stop price" if price <= trade.stop_price else "it reached my target"
            )
            otherwise = f"held on between {words.price(stop)} and {words.price(target)}"
            close(state, out, rule, reason, otherwise=otherwise if stop < price < target else None)
        elif state.age >= holding.until:
            close(state, out, rule, "its time was up")
        elif holding.sized_for and (swell := sqrt(expected / holding.sized_for)) > STEP_OUT:
            reason = f"I expect swings {swell:.1f} times those that I bought for"
            beliefs = choices.in_forecast(state)
            close(state, out, rule, reason, otherwise="held on", influences=beliefs)


def close(
    state: State,
    out: Outcome,
    rule: Rule,
    reason: str,
    *,
    otherwise: str | None = None,
    influences: list[Influence] | None = None,
) -> None:
    """A shadow trade ends here. A staked one is marked, and ends when its sale is filled."""
    holding = _holding_of(rule)
    opened = holding.trade
    if holding.buying or holding.selling:
        return
    if not opened.shadow:
        holding.selling, value = reason, state.senses.worth(opened.wei)
        choices.write(
            state,
            out,
            "sell",
            "ether",
            f"Sell {words.dollars(value)} of ETH, because {reason}.",
            value,
            otherwise=otherwise,
            influences=influences or (),
            trade_id=opened.id,
        )
        return
    price = state.senses.price
    trade, pnl = _record(state, out, rule, reason, price, state.senses.quotes.sale(opened.wei))
    state.bump("shadow_trades")
    for alarm in _alarms_of(state, holding):
        alarm.saved -= pnl
    text = (
        f"In practice, “{rule.title}” would have {'made' if pnl > 0 else 'lost'}"
        f" {words.percent(pnl / trade.stake)} after costs: {reason}."
    )
    out.events.append(
        ShadowClosed(text=text, trade_id=trade.id, heuristic_id=rule.entry_id, price=price, pnl=pnl)
    )


def take_fill(state: State, out: Outcome, rule: Rule, order: Swap, fill: Fill) -> None:
    holding = _holding_of(rule)
    trade, pnl = _record(state, out, rule, holding.selling, order.price, fill)
    _announce(state, out, rule, trade, order.permit_id)
    _reflect(state, out, rule, holding, pnl)
    for alarm in _alarms_of(state, holding):
        _follow_as_if_kept(state, out, rule, holding, fill, alarm)


def hand_over(state: State, out: Outcome, rule: Rule) -> None:
    """WETH goes back to the owner as it is, so that no refund waits on a pool."""
    wei, price = _holding_of(rule).trade.wei, state.senses.price
    fill = Fill(wei, worth(wei, price), 0, 0, 0)
    trade, pnl = _record(state, out, rule, "its WETH went to my owner unsold", price, fill)
    _keep_score(state, rule, trade, pnl)


def _alarms_of(state: State, holding: OpenTrade) -> list[Alarm]:
    return [alarm for alarm in state.alarms if alarm.heeding.id == holding.heeding_id]


def _follow_as_if_kept(
    state: State, out: Outcome, rule: Rule, sold: OpenTrade, fill: Fill, alarm: Alarm
) -> None:
    """A bloodstain made it sell. A shadow trade shows what keeping the ETH would have brought."""
    ghost = sold.trade.model_copy(
        update={
            "id": state.bump("trade"),
            "at": out.at,
            "shadow": True,
            "reason": f"This follows the ETH of trade {sold.trade.id}, as if I had kept it",
            "stake": max(1, fill.value - fill.costs),
            "entry_price": state.senses.price,
            "fees": 0,
            "slippage": 0,
            "gas": 0,
            "warned_by": alarm.heeding.entry_id,
        }
    )
    rule.holding = OpenTrade(ghost, sold.until, sold.cues, counts=False, since=state.age)
    alarm.price_by(rule.holding)
    out.records += [ghost, alarm.heeding]


def _holding_of(rule: Rule) -> OpenTrade:
    if rule.holding is None:
        raise ValueError(f"“{rule.title}” has no open trade")
    return rule.holding


def _record(
    state: State, out: Outcome, rule: Rule, reason: str, price: float, fill: Fill
) -> tuple[Trade, int]:
    """End the trade, and give it with its profit."""
    holding = _holding_of(rule)
    opened = holding.trade
    pnl = fill.value - fill.costs - opened.stake
    seconds, drift = state.age - holding.since, state.performance.drift
    edge = pnl - round(opened.stake * drift * seconds)
    trade = opened.model_copy(
        update={
            "edge": edge,
            "closed_at": out.at,
            "exit_price": price,
            "exit_reason": reason,
            "worst_return": round(holding.worst, 5),
            "fees": opened.fees + fill.fees,
            "slippage": opened.slippage + fill.slippage,
            "gas": opened.gas + fill.gas,
            "pnl": pnl,
        }
    )
    out.records.append(trade)
    rule.holding, rule.rests_until = None, state.age + (_WRITTEN_REST if rule.written else _REST)
    if holding.counts:
        result = pnl / trade.stake
        rule_records.credit(state, out, rule, "buy", result, trade.regime, seconds)
        # One restless rule of its owner's must not put it off all timed trades.
        if not rule.written:
            habits.judge(state, out, "timing", result, seconds)
    return trade, pnl


def _announce(state: State, out: Outcome, rule: Rule, trade: Trade, permit_id: int) -> None:
    price, pnl = trade.exit_price or 0.0, trade.pnl or 0
    out.events.append(
        Swapped(
            text=(
                f"Sold at {words.price(price)} because {trade.exit_reason}, and"
                f" {words.made(pnl)} ({words.signed(pnl / trade.stake)}) after costs."
            ),
            side="sell",
            trade_id=trade.id,
            heuristic_id=rule.entry_id,
            price=price,
            pnl=pnl,
            permit_id=permit_id,
        )
    )
    state.song.hear("trading.swap_executed", pnl_usd=round(pnl / DOLLAR, 4))
    _keep_score(state, rule, trade, pnl)


def _keep_score(state: State, rule: Rule, trade: Trade, pnl: int) -> None:
    desk = state.desk
    mark = TradeMemory(trade.id, pnl, rule.title, state.age)
    desk.first = desk.first or mark
    desk.best = max(desk.best or mark, mark, key=lambda held: held.pnl)
    desk.worst = min(desk.worst or mark, mark, key=lambda held: held.pnl)
    desk.win_streak = desk.win_streak + 1 if pnl > 0 else 0
    desk.calls = desk.calls[-99:] + ("1" if state.senses.price > trade.entry_price else "0")
    state.bump("trades")
    if pnl > 0:
        state.bump("wins")
    if pnl / trade.stake <= _WOUND:
        desk.wounded_age = state.age


def _reflect(state: State, out: Outcome, rule: Rule, holding: OpenTrade, pnl: int) -> None:
    result = pnl / holding.trade.stake
    feeling = clamp(result / 0.02, -1, 1)
    state.affect.jolt(pleasure=0.6 * feeling, arousal=0.3 * abs(feeling), dominance=0.3 * feeling)
    # Dreams and last words retell episodes, and may be public. An owner's rule is not.
    followed = "a rule of my owner's" if rule.written else f"“{rule.title}”"
    episode = recording.remember(
        state,
        out,
        "trade",
        f"I followed {followed} and {words.made(pnl)}",
        vividness=0.5 + abs(feeling),
        move=result,
        under=holding.cues,
    )
    claim = Claim(holding.cues[:2], "fall", 4)
    if (
        result <= _LESSON
        and claim.cues
        and state.alive
        and claim not in recording.known_claims(state, "warning")
    ):
        text = (
            f"I bought amid {cues.named(claim.cues)}, and it cost me"
            f" {words.percent(result)} of the stake. I will be slower to do that again."
        )
        origin = Origin(kind="episode", id=episode.id)
        recording.believe(state, out, "warning", claim, text, origin, episode_ids=(episode.id,))
