"""What a heuristic's acts have come to, and what the Golem thinks of a written rule for it."""

from apps.golems.mind.learning.results import Results
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.learning import RuleJudged
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.taught import Deed, Verdict, deeds_of
from apps.golems.mind.protocol.terms import Regime
from apps.golems.mind.state import Rule, State, Written

_MEMORY = 200  # acts
_LEAST_TO_JUDGE = 5
# Each deed's act, its plural, and what its result is measured against.
_ACTS: dict[Deed, tuple[str, str, str]] = {
    "buy": ("trade", "trades", ""),
    "open_range": ("range", "ranges", " against holding the same coins"),
    "lend": ("spell of lending", "spells of lending", " against keeping cash"),
}
_VERDICTS: dict[Verdict, str] = {
    "untested": "That is too few to judge by.",
    "luck": "I cannot tell that from luck.",
    "pays": "So far that is more than luck would usually give.",
    "loses": "I disagree with this rule: so far it has done worse than luck explains.",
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
    if written:
        written.results.setdefault(deed, Results()).add(result, seconds, drift)
        if deed != deeds_of(written.rule)[0]:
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
        _judge(out, rule, written, written.results[deed])


def has_earned(state: State, rule: Rule, deed: Deed) -> bool:
    """Whether it may move money. A rule's further deeds must each have paid in shadow too."""
    if not rule.written or deed == deeds_of(rule.written.rule)[0]:
        return rule.rank != "shadow"
    results = rule.written.results.get(deed, Results())
    is_tried = results.count >= state.config.strategy.shadow_trades
    return rule.rank != "shadow" and is_tried and results.total > 0


def opinion(rule: Rule) -> str:
    """Empty for a heuristic that is no written rule."""
    if not (written := rule.written):
        return ""
    first, *others = deeds_of(written.rule)
    sentences = [_account(first, written.results.get(first))]
    if first in written.results:
        sentences.append(_VERDICTS[written.verdict])
    sentences += [_account(deed, written.results.get(deed)) for deed in others]
    return " ".join(sentences)


def _account(deed: Deed, results: Results | None) -> str:
    act, acts, against = _ACTS[deed]
    if not results:
        return f"It has finished no {act} yet."
    text = (
        f"Its {words.count(results.count, act, acts)} {'averaged' if results.count > 1 else 'made'}"
        f" {_signed(results.mean)}{against}, after costs"
    )
    if deed == "buy":
        text += f". With ETH's own drift taken out, that is {_signed(results.edge)}"
    return f"{text}, give or take {_size(results.margin)}." if results.count > 1 else f"{text}."


def _size(share: float) -> str:
    """A day's interest would show as 0.00%."""
    return words.percent(share) if abs(share) >= 0.0005 else f"{abs(share):.3%}"


def _signed(share: float) -> str:
    return ("−" if share < 0 else "+") + _size(share)


def _judge(out: Outcome, rule: Rule, written: Written, results: Results) -> None:
    verdict: Verdict = "luck"
    if results.count < _LEAST_TO_JUDGE:
        verdict = "untested"
    elif abs(results.edge) > results.margin:
        verdict = "pays" if results.edge > 0 else "loses"
    if verdict != written.verdict:
        written.verdict = verdict
        text = f"On “{rule.title}”: {words.lower(opinion(rule))}"
        out.events.append(
            RuleJudged(
                text=text, entry_id=rule.entry_id, confidence=rule.confidence, verdict=verdict
            )
        )
