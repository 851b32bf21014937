"""Taking up a written rule, and letting one go. Its settings list those that its owner teaches."""

from typing import Any

from apps.golems.mind.learning import playbook, recording
from apps.golems.mind.learning.grimoire import with_evidence
from apps.golems.mind.protocol import language
from apps.golems.mind.protocol.events.learning import HeuristicFormed, RuleDropped
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry, Origin
from apps.golems.mind.protocol.taught import MOST_OTHERS, key_of, shortened, title_of
from apps.golems.mind.state import Rule, State, Written

_TAKEN_BACK = "my owner took it back"
_LONGEST_READING = 1_200  # so that a Library can import the entry


def held(state: State, key: str) -> Rule | None:
    found = (rule for rule in state.desk.rules if rule.written and rule.written.key == key)
    return next(found, None)


def has_room_for(state: State, rule: language.Rule) -> bool:
    """Those in its settings always have a place."""
    taught = set(map(key_of, state.config.rules))
    others = sum(each.written.key not in taught for each in state.desk.rules if each.written)
    return key_of(rule) in taught or others < MOST_OTHERS


def write_down(
    state: State, out: Outcome, rule: language.Rule, origin: Origin, credit: str, **more: Any
) -> Rule:
    """It starts in shadow. `credit` is a sentence that says whose idea it is."""
    fields: dict[str, Any] = {"confidence": 0.5, "method": "taught", "rank": "shadow"} | more
    text = f"{shortened(' '.join(rule.english()), _LONGEST_READING)} {credit}"
    entry = recording.add_entry(
        state, out, "heuristic", title_of(rule), text, origin, rule=rule, **fields
    )
    return follow(state, entry, rule)


def follow(state: State, entry: Entry, rule: language.Rule) -> Rule:
    heuristic = Rule(
        entry.id,
        entry.parent_id or 0,
        entry.title,
        entry.method or "taught",
        (),
        entry.confidence or 0.0,
        written=Written(rule, key_of(rule), acted_age=state.age),
    )
    state.desk.rules.append(heuristic)
    return heuristic


def match_settings(state: State, out: Outcome, before: tuple[language.Rule, ...] = ()) -> None:
    """Its settings list other rules than they did `before`."""
    wanted = {key_of(rule): rule for rule in state.config.rules}
    for key in map(key_of, before):
        if key not in wanted:
            take_back(state, key)
    for key, rule in wanted.items():
        if (heuristic := held(state, key)) and (written := heuristic.written):
            # If it began as a variation, it no longer depends on that rule.
            written.leaving, heuristic.parent_id = "", 0
            _rename(state, out, heuristic, written, rule)
        else:
            _learn(state, out, rule)


def take_back(state: State, key: str) -> None:
    """Its variations go with it. Each stays until its positions are closed."""
    if root := held(state, key):
        for rule in state.desk.rules:
            if rule.written and root.entry_id in (rule.entry_id, rule.parent_id):
                rule.written.leaving = _TAKEN_BACK


def drop(state: State, out: Outcome, rule: Rule, reason: str) -> None:
    entry = with_evidence(state.grimoire.entries[rule.entry_id], rule.results, state.age)
    state.grimoire.revise(out, entry, status="burned")
    state.desk.rules.remove(rule)
    text = f"I follow “{rule.title}” no longer, because {reason}."
    out.events.append(RuleDropped(text=text, entry_id=rule.entry_id, confidence=rule.confidence))
    playbook.publish(state, out, [text])


def _learn(state: State, out: Outcome, rule: language.Rule) -> None:
    heuristic = write_down(state, out, rule, Origin(kind="owner"), "My owner taught me this.")
    text = f"My owner taught me “{heuristic.title}”. I will practise it with no money first."
    out.events.append(HeuristicFormed(text=text, entry_id=heuristic.entry_id, confidence=0.5))
    playbook.publish(state, out, [f"“{heuristic.title}” was taught, and starts in shadow."])


def _rename(
    state: State, out: Outcome, heuristic: Rule, written: Written, rule: language.Rule
) -> None:
    if rule != written.rule:
        written.rule, heuristic.title = rule, title_of(rule)
        entry = state.grimoire.entries[heuristic.entry_id]
        state.grimoire.revise(out, entry, rule=rule, title=heuristic.title)
