"""What a heuristic's acts have come to, and what the Golem thinks of a written rule for it."""

from apps.golems.mind.learning.payoff import Payoff
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.learning import RuleJudged
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.taught import Deed, Verdict, deeds_of
from apps.golems.mind.protocol.terms import Regime
from apps.golems.mind.state import Rule, State, Written

_MEMORY = 200  # acts
_LEAST_TO_JUDGE = 5
_Z = 1.96
# Each deed's act, its plural, and what its result is measured against.
_ACTS: dict[Deed, tuple[str, str, str]] = {
    "buy": ("trade", "trades", "with ETH's own drift taken out"),
    "open_range": ("range", "ranges", "against holding the same coins"),
    "lend": ("spell of lending", "spells of lending", "against keeping cash"),
}
_VERDICTS: dict[Verdict, str] = {
    "untested": "That is too few to judge by.",
    "luck": "I cannot tell that from luck.",
    "pays": "So far that is more than luck would usually give.",
    "loses": "I disagree with this rule: it loses money.",
}


def credit(
    state: State,
    out: Outcome,
    rule: Rule,
    deed: Deed,
    result: float,
    regime: Regime,
    seconds: int = 0,
) -> None:
    """`result` is after costs, as a share of the stake, which it held in ETH for `seconds`."""
    written, drift = rule.written, state.performance.drift
    if written and deed != deeds_of(written.rule)[0]:
        written.side_payoffs.setdefault(deed, Payoff()).add(result, _MEMORY)
        return
    won = result > 0
    rule.wins += won
    rule.losses += not won
    rule.total_return += result
    if won and regime not in rule.regimes_won:
        rule.regimes_won.append(regime)
    rule.results.append(result > drift * seconds)
    rule.payoff.add(result, _MEMORY, seconds, drift)
    if written:
        written.acted_age = state.age
        _judge(out, rule, written)


def has_earned(state: State, rule: Rule, deed: Deed) -> bool:
    """Whether it may move money. A rule's further deeds must each have paid in shadow too."""
    if not rule.written or deed == deeds_of(rule.written.rule)[0]:
        return rule.rank != "shadow"
    payoff = rule.written.side_payoffs.get(deed, Payoff())
    is_tried = payoff.trials >= state.config.strategy.shadow_trades
    return rule.rank != "shadow" and is_tried and payoff.total > 0


def opinion(rule: Rule) -> str:
    """Empty for a heuristic that is no written rule."""
    if not (written := rule.written):
        return ""
    first, *others = deeds_of(written.rule)
    sentences = [_account(first, rule.payoff)]
    if rule.payoff.trials:
        sentences.append(_VERDICTS[written.verdict])
    sentences += [_account(deed, written.side_payoffs.get(deed, Payoff())) for deed in others]
    return " ".join(sentences)


def _account(deed: Deed, payoff: Payoff) -> str:
    act, acts, against = _ACTS[deed]
    if not (count := round(payoff.trials)):
        return f"It has finished no {act} yet."
    margin = f", give or take {words.percent(_Z * payoff.error)}" if count > 1 else ""
    return (
        f"Its {words.count(count, act, acts)} {'averaged' if count > 1 else 'made'}"
        f" {words.signed(payoff.mean)} after costs{margin}, {against}."
    )


def _judge(out: Outcome, rule: Rule, written: Written) -> None:
    payoff = rule.payoff
    verdict: Verdict = "pays" if payoff.mean > 0 else "loses"
    if payoff.trials < _LEAST_TO_JUDGE:
        verdict = "untested"
    elif abs(payoff.mean) <= _Z * payoff.error:
        verdict = "luck"
    if verdict != written.verdict:
        written.verdict = verdict
        text = f"On “{rule.title}”: {words.lower(opinion(rule))}"
        out.events.append(
            RuleJudged(
                text=text, entry_id=rule.entry_id, confidence=rule.confidence, verdict=verdict
            )
        )
