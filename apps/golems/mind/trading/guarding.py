"""What overrides every strategy: the cage's limits, and the need for money to live on."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.conduct import TradingHalted
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.mind.state import State
from apps.golems.mind.trading import approvals, exiting, holding, range_closing

_LIMIT_SLACK = 1.25  # its positions may outgrow their limit by this much before one is cut


def guard_limits(state: State, out: Outcome) -> None:
    if not (at_risk := state.at_risk):
        return
    safe = state.purse.balance() + state.purse.balance("lent")
    if state.clocks.rank > 2 or safe < 2 * RENT_PER_HOUR:
        leave_everything(state, out, "I need the money to live")
    elif at_risk > _LIMIT_SLACK * state.cage.position_limit(safe + at_risk):
        _cut_the_largest(state, out, "it had outgrown my position limit")


def leave_everything(state: State, out: Outcome, reason: str) -> None:
    if rule := state.desk.position:
        exiting.close(state, out, rule, reason)
    if held := state.portfolio.range:
        range_closing.close(state, out, held, reason)
    holding.leave(state, out, reason)


def _cut_the_largest(state: State, out: Outcome, reason: str) -> None:
    rule, portfolio, senses = state.desk.position, state.portfolio, state.senses
    traded = senses.worth(rule.holding.trade.wei) if rule and rule.holding else 0
    pooled = state.purse.in_ranges(senses.price)
    largest = max(traded, pooled, senses.worth(portfolio.held_wei))
    if rule and traded == largest:
        exiting.close(state, out, rule, reason)
    elif portfolio.range and pooled == largest:
        range_closing.close(state, out, portfolio.range, reason)
    elif portfolio.holding.wanted is None:
        holding.trim(state, out, reason)


def guard_drawdown(state: State, out: Outcome) -> None:
    cage, performance = state.cage, state.performance
    window = cage.limits.drawdown_window
    # Measuring the window is dear, and needless while its whole life has been within the limit.
    if performance.max_drawdown * 10_000 < cage.limits.max_drawdown_bps:
        return
    drawdown = performance.drawdown(window)
    if drawdown * 10_000 < cage.limits.max_drawdown_bps:
        return
    if state.at_risk:
        leave_everything(state, out, "my losses had reached my safety limit")
        loss = state.nav * drawdown / max(1 - drawdown, 0.01)
        state.song.hear("trading.position_liquidated", loss_usd=round(loss / DOLLAR, 4))
    # The next drawdown is measured from here, or this one would halt it twice.
    performance.hourly_peaks = [performance.index]
    if state.age < cage.halted_until:
        return  # the cost of leaving has deepened the fall that halted it
    cage.halted_until = state.age + window
    state.desk.wounded_age = state.age
    text = (
        f"I am down {words.percent(drawdown)} from my peak, so my safety limit has"
        f" halted my trading for {words.span(window)}."
    )
    out.events.append(TradingHalted(text=text, drawdown=round(drawdown, 5)))
    approvals.ask_to_resume(state, out, drawdown)
