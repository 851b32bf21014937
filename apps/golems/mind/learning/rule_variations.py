"""Dreaming a written rule with one number changed, and comparing the two on later prices."""

from contextlib import suppress

from apps.golems.mind.learning import playbook, taught_rules
from apps.golems.mind.protocol import language, words
from apps.golems.mind.protocol.events.learning import HeuristicFormed
from apps.golems.mind.protocol.language import Number, RuleError, numbers, with_numbers
from apps.golems.mind.protocol.language.rule import MOST_NAME_CHARACTERS
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Origin
from apps.golems.mind.protocol.taught import MOST_VARIATIONS, deeds_of, key_of, shortened
from apps.golems.mind.protocol.terms import DAY
from apps.golems.mind.state import Rule, State, Written

_FACTORS = (0.75, 0.85, 1.15, 1.3)
_TRIES = 6
_REMEMBERED = 16  # variations of one rule, so that it does not dream them again at once
_LEAST_TO_COMPARE = 6  # acts
_PATIENCE = 5 * DAY
# The numbers that can change the results by which a rule is ranked.
_FIELDS = {
    "buy": ("buy", "sell", "hold_hours"),
    "open_range": ("open_range", "close_range", "range_width"),
    "lend": ("lend",),
}


def dream(state: State, out: Outcome, dream_id: int) -> bool:
    """True if it came up with one."""
    rules = state.desk.rules
    roots = [
        (rule, rule.written)
        for rule in rules
        if rule.written
        and not (rule.parent_id or rule.written.leaving)
        and sum(each.parent_id == rule.entry_id for each in rules) < MOST_VARIATIONS
    ]
    for _ in range(_TRIES if roots else 0):
        root, written = state.dice.pick(roots)
        if found := _vary(state, root, written):
            _adopt(state, out, root, *found, dream_id)
            return True
    return False


def review(state: State) -> None:
    """Let go of each variation that has done no better than its rule over the same prices."""
    by_id = {rule.entry_id: rule for rule in state.desk.rules}
    for rule in state.desk.rules:
        written, root = rule.written, by_id.get(rule.parent_id)
        if not (written and root) or written.leaving or rule.rank != "shadow":
            continue
        theirs = root.total_return - written.root_return
        if rule.wins + rule.losses >= _LEAST_TO_COMPARE and rule.total_return <= theirs:
            written.leaving = (
                f"its results add up to {words.signed(rule.total_return)}, and those of"
                f" “{root.title}” to {words.signed(theirs)} over the same prices"
            )
        elif state.age - written.acted_age > _PATIENCE and not rule.holding:
            written.leaving = f"it has had no result in {words.span(_PATIENCE)}"


def _vary(state: State, root: Rule, written: Written) -> tuple[language.Rule, str] | None:
    """A new rule, and what was changed."""
    fields = _FIELDS[deeds_of(written.rule)[0]]
    places = [each for each in enumerate(numbers(written.rule)) if each[1].field in fields]
    if not places:
        return None
    place, number = state.dice.pick(places)
    value = _near(number, state.dice.pick(_FACTORS))
    with suppress(RuleError):
        varied = with_numbers(written.rule, {place: value})
        key = key_of(varied)
        is_new = key not in written.tried and not taught_rules.held(state, key)
        if is_new and taught_rules.has_room_for(state, varied):
            written.tried = [*written.tried[1 - _REMEMBERED :], key]
            change = shortened(f"{number.show(value)} for {number.show(number.value)}", 30)
            name = f"{shortened(root.title, MOST_NAME_CHARACTERS - len(change) - 3)} ({change})"
            told = f"{shortened(number.label, 200)} became {number.show(value)}"
            return varied.model_copy(update={"name": name}), told
    return None


def _near(number: Number, factor: float) -> float:
    # On a bounded scale, an RSI of 85 is as far out as one of 15, and moves as much.
    end = number.most if number.value > number.most / 2 else 0
    value = number.nearest(end + float(f"{(number.value - end) * factor:.2g}"))
    if value == number.value:
        return number.nearest(value + (number.step if factor > 1 else -number.step))
    return value


def _adopt(
    state: State, out: Outcome, root: Rule, varied: language.Rule, change: str, dream_id: int
) -> None:
    credit = f"The idea is my owner's, “{root.title}”. In a dream, {change}."
    origin = Origin(kind="dream", id=dream_id)
    rule = taught_rules.write_down(
        state, out, varied, origin, credit, method="variation", parent_id=root.entry_id
    )
    if rule.written:
        rule.written.root_return = root.total_return
    text = f"{credit} Only later prices can say if that is better."
    out.events.append(HeuristicFormed(text=text, entry_id=rule.entry_id, confidence=0.5))
    playbook.publish(state, out, [f"“{rule.title}” was dreamed, and starts in shadow."])
