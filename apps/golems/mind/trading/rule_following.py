"""Acting on a written rule as each of its bars closes."""

from collections.abc import Sequence

from apps.golems.mind.learning import rule_records, taught_rules
from apps.golems.mind.protocol.costs import VAULT_GAS
from apps.golems.mind.protocol.language.rule import BOUNDS
from apps.golems.mind.protocol.language.streaming import ClosedBar
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, YEAR, clamp
from apps.golems.mind.state import LendingSpell, Rule, State, Written
from apps.golems.mind.trading import entering, execution, exiting, range_closing, range_opening
from apps.golems.mind.trading.stakes import LEAST_STAKE


def follow(state: State, out: Outcome, bars: Sequence[ClosedBar]) -> None:
    """Every tick, with the bars that closed in it."""
    for rule in tuple(state.desk.rules):
        if not (written := rule.written):
            continue
        if written.leaving:
            _leave(state, out, rule, written.leaving)
            continue
        texts = {each.text for each in written.rule.watched()} if bars else set()
        for bar in bars:
            # A bar that closed before the rule was taught has no values for it.
            if bar.bar_seconds == written.rule.bar_seconds and texts <= bar.values.keys():
                _trade(state, out, rule, written, bar)
                _provide(state, out, rule, written, bar)
                _lend(state, out, rule, written, bar)
                execution.run(state, out)


def _amount(written: Written, bar: ClosedBar, field: str) -> float:
    """0 if it is missing."""
    value = bar.amount(written.rule.text(field))
    return 0.0 if value is None else clamp(value, *BOUNDS[field])


def _trade(state: State, out: Outcome, rule: Rule, written: Written, bar: ClosedBar) -> None:
    if rule.holding:
        if bar.fires(written.rule.text("sell")):
            rule.holding.until = state.age  # in case a buy on a chain is still to be filled
            exiting.close(state, out, rule, "the rule said sell")
    elif state.age >= rule.rests_until and bar.fires(written.rule.text("buy")):
        written.size = _amount(written, bar, "size")
        if written.size:
            entering.enter(state, out, rule)


def _provide(state: State, out: Outcome, rule: Rule, written: Written, bar: ClosedBar) -> None:
    if held := range_closing.range_of(state, rule):
        if bar.fires(written.rule.text("close_range")):
            held.closing = "the rule said close"
    elif bar.fires(written.rule.text("open_range")):
        size, width = _amount(written, bar, "size"), _amount(written, bar, "range_width")
        if size and width and state.senses.yields.is_open("pool", state.seen_until):
            range_opening.open_for(state, out, rule, written, size, width)


def _lend(state: State, out: Outcome, rule: Rule, written: Written, bar: ClosedBar) -> None:
    """It is always followed in shadow. `lending` heeds a rule that has earned a say."""
    rate = state.indicators.inputs.rate
    written.lends = bar.fires(written.rule.text("lend"))
    goes_on = written.lends and rate is not None
    if spell := written.spell:
        spell.made += spell.rate * (state.age - spell.marked_age) / YEAR
        spell.rate, spell.marked_age = rate or 0.0, state.age
        if not goes_on or state.age - spell.since >= DAY:
            rule_records.credit(state, out, rule, "lend", spell.made, state.senses.regime)
            written.spell = LendingSpell(state.age, state.age, spell.rate) if goes_on else None
    elif goes_on:
        cash = max(state.purse.total(("purse", "lent")), LEAST_STAKE)
        gas = 2 * state.senses.gas.cost_of(VAULT_GAS) / cash
        written.spell = LendingSpell(state.age, state.age, rate or 0.0, -gas)


def _leave(state: State, out: Outcome, rule: Rule, reason: str) -> None:
    ending = "I am giving the rule up"
    if rule.holding:
        exiting.close(state, out, rule, ending)
    if held := range_closing.range_of(state, rule):
        range_closing.close(state, out, held, ending)
    execution.run(state, out)
    if not (rule.holding or range_closing.range_of(state, rule)):
        taught_rules.drop(state, out, rule, reason)
