"""From a position to a sale, and what the Golem takes from the result."""

from apps.golems.mind.learning import recording
from apps.golems.mind.perception.senses import QUARTER
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.events.conduct import ShadowClosed, Swapped, TradingHalted
from apps.golems.mind.protocol.intents import Swap
from apps.golems.mind.protocol.legacy import TradeMemory
from apps.golems.mind.protocol.money import RENT_PER_HOUR, worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Origin, Trade
from apps.golems.mind.protocol.terms import DOLLAR, HOUR, Claim, clamp
from apps.golems.mind.state import OpenTrade, Rule, State
from apps.golems.mind.trading import approvals, onchain_swaps, paper_swaps

_LIMIT_SLACK = 1.25  # a position may outgrow its limit by this much before it is sold
_WOUND = -0.05
_LESSON = -0.01


def check_positions(state: State, out: Outcome) -> None:
    """Every tick, asleep or awake: honour stops, targets, deadlines and the cage."""
    price = state.senses.price
    _guard_drawdown(state, out)
    for rule in state.desk.rules:
        if holding := rule.holding:
            holding.worst = min(holding.worst, price / holding.trade.entry_price - 1)
            if rule.method == "intuition" and not all(cue in state.study.cues for cue in rule.cues):
                holding.until = min(holding.until, state.age + HOUR - QUARTER)
            if reason := _reason_to_sell(state, holding):
                close(state, out, rule, reason)
    if state.custody:
        onchain_swaps.sell_pending(state, out, state.custody)


def _reason_to_sell(state: State, holding: OpenTrade) -> str | None:
    trade, price = holding.trade, state.senses.price
    if price <= trade.stop_price:
        return "it hit my stop"
    if price >= trade.target_price:
        return "it reached my target"
    if state.age >= holding.until:
        return "its time was up"
    if trade.shadow:
        return None
    if state.clocks.phase in ("declining", "terminal") or state.purse.balance() < 2 * RENT_PER_HOUR:
        return "I need the money to live"
    if worth(trade.wei, price) > _LIMIT_SLACK * state.cage.position_limit(state.nav):
        return "it had outgrown my position limit"
    return None


def _guard_drawdown(state: State, out: Outcome) -> None:
    cage, performance = state.cage, state.performance
    window = cage.limits.drawdown_window
    # Measuring the window is dear, and needless while its whole life has been within the limit.
    if performance.max_drawdown * 10_000 < cage.limits.max_drawdown_bps:
        return
    drawdown = performance.drawdown(window)
    if drawdown * 10_000 < cage.limits.max_drawdown_bps:
        return
    if rule := state.desk.position:
        loss = -(close(state, out, rule, "the cage's drawdown limit was reached").pnl or 0)
        state.song.hear("trading.position_liquidated", loss_usd=max(0, loss) / DOLLAR)
        performance.mark(state.purse, state.senses.price)
    # The next drawdown is measured from here, or this one would halt it twice.
    performance.hourly_peaks = [performance.index]
    cage.halted_until = state.age + window
    state.desk.wounded_age = state.age
    text = (
        f"I am down {words.percent(drawdown)} from my peak. The cage has"
        f" halted my trading for {words.span(window)}."
    )
    out.events.append(TradingHalted(text=text, drawdown=round(drawdown, 5)))
    approvals.ask_to_resume(state, out, drawdown)


def close(state: State, out: Outcome, rule: Rule, reason: str) -> Trade:
    """From an on-chain purse this only orders the sale, and the trade comes back still open."""
    holding, price, custody = _holding_of(rule), state.senses.price, state.custody
    opened = holding.trade
    if custody and not opened.shadow:
        if not state.alive:
            return hand_over(state, out, rule)
        if not (custody.selling and custody.selling[0] == opened.id):
            custody.selling = (opened.id, reason)
        onchain_swaps.sell_pending(state, out, custody)
        return opened
    if custody and custody.order and custody.order.trade_id == opened.id:
        return opened  # in shadow only until its buy is filled

    fill = paper_swaps.quote_sale(state.senses, opened.wei)
    trade, pnl = _record(state, out, rule, reason, price, fill)
    if trade.shadow:
        state.bump("shadow_trades")
        text = (
            f"In shadow, “{rule.title}” would have {'made' if pnl > 0 else 'lost'}"
            f" {words.percent(pnl / trade.stake)} after costs: {reason}."
        )
        out.events.append(
            ShadowClosed(
                text=text, trade_id=trade.id, heuristic_id=rule.entry_id, price=price, pnl=pnl
            )
        )
        return trade
    capability = state.cage.issue("sell", fill.value, state.tick)
    paper_swaps.sell(state, out, capability, fill, trade.id)
    _announce(state, out, rule, trade, capability.permit_id)
    _reflect(state, out, rule, holding, pnl)
    return trade


def take_fill(state: State, out: Outcome, rule: Rule, order: Swap, fill: paper_swaps.Fill) -> None:
    """The chain has filled the sale."""
    holding, decided = _holding_of(rule), state.custody and state.custody.selling
    reason = decided[1] if decided else "its time was up"
    trade, pnl = _record(state, out, rule, reason, order.price, fill)
    _announce(state, out, rule, trade, order.permit_id)
    _reflect(state, out, rule, holding, pnl)


def hand_over(state: State, out: Outcome, rule: Rule) -> Trade:
    """WETH goes back to the owner as it is, so that no refund waits on a pool."""
    wei, price = _holding_of(rule).trade.wei, state.senses.price
    fill = paper_swaps.Fill(wei, worth(wei, price), 0, 0, 0)
    trade, pnl = _record(state, out, rule, "its WETH went to my owner unsold", price, fill)
    _keep_score(state, rule, trade, pnl)
    return trade


def _holding_of(rule: Rule) -> OpenTrade:
    if rule.holding is None:
        raise ValueError(f"“{rule.title}” has no open trade")
    return rule.holding


def _record(
    state: State, out: Outcome, rule: Rule, reason: str, price: float, fill: paper_swaps.Fill
) -> tuple[Trade, int]:
    """End the trade, and give it with its profit."""
    holding = _holding_of(rule)
    opened = holding.trade
    pnl = fill.value - fill.costs - opened.stake
    trade = opened.model_copy(
        update={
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
    rule.holding, rule.rests_until = None, state.age + HOUR
    if holding.counts:
        _credit(rule, trade, pnl / trade.stake)
    for alarm in state.alarms:
        if alarm.heeding.id == holding.heeding_id:
            alarm.saved -= pnl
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


def _credit(rule: Rule, trade: Trade, result: float) -> None:
    won = result > 0
    rule.results.append(won)
    rule.wins += won
    rule.losses += not won
    rule.total_return += result
    if won and trade.regime not in rule.regimes_won:
        rule.regimes_won.append(trade.regime)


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
    episode = recording.remember(
        state,
        out,
        "trade",
        f"I followed “{rule.title}” and {words.made(pnl)}",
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
