"""What a Golem hands down, and how an heir takes it in."""

from itertools import chain, zip_longest

from apps.golems.mind.character import summary, traits
from apps.golems.mind.learning import curator, habits, playbook, taught_rules
from apps.golems.mind.mortality import bloodstains
from apps.golems.mind.perception.oracle import SLOTS, Corrector
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.legacy import MAX_INHERITED_ENTRIES, Bloodstain, Inheritance
from apps.golems.mind.protocol.limits import MOST_RULES
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry, Origin
from apps.golems.mind.protocol.taught import MOST_OTHERS, MOST_TAUGHT
from apps.golems.mind.protocol.terms import Pad
from apps.golems.mind.state import Rule, State

_HANDOVER, _MOST_INHERITED_CONFIDENCE = 0.85, 0.65
_WORTH_PASSING = 0.3
_SUSPECT = "suspect"
_MOST_CHOSEN = MAX_INHERITED_ENTRIES - 2 * MOST_RULES - MOST_TAUGHT - MOST_OTHERS


def inheritance_of(state: State, stain: Bloodstain | None) -> Inheritance:
    trusted = [
        _compress(state, entry)
        for entry in state.grimoire.beliefs()
        if trust_in(entry, state.age) >= _WORTH_PASSING and "bloodstain" not in entry.tags
    ]
    unwritten = [entry for entry in trusted if not entry.rule]
    entries = {entry.id: entry for entry in select(unwritten, _MOST_CHOSEN)}
    # A heuristic is of no use without the idea behind it, however that idea has fared.
    for rule in state.desk.rules:
        if rule.written:
            if not rule.written.leaving:
                entries[rule.entry_id] = _compress(state, state.grimoire.entries[rule.entry_id])
        elif rule.entry_id in entries:
            entries.setdefault(
                rule.parent_id, _compress(state, state.grimoire.entries[rule.parent_id])
            )
    stains = [held.stain for held in state.stains if held.kin] + ([stain] if stain else [])
    return Inheritance(
        golem_id=state.golem_id,
        entries=tuple(entries[key] for key in sorted(entries)),
        bloodstains=tuple(stains[-bloodstains.MOST_STAINS :]),
        corrector=tuple(corrector.lessons() for corrector in state.oracle.correctors),
        mood=state.affect.mood,
        forecast=state.forecaster.skill(),
        payoffs=habits.bequest(state),
        heritage=summary.heritage_of(state),
    )


def _compress(state: State, entry: Entry) -> Entry:
    confidence, tags = (
        trust_in(entry, state.age),
        tuple(tag for tag in entry.tags if tag != _SUSPECT),
    )
    about_volatility = entry.claim is not None and entry.claim.effect in ("wilder", "calmer")
    if state.cause == "epistemic" and about_volatility and confidence < 0.5:
        tags += (_SUSPECT,)
    return entry.model_copy(
        update={"confidence": round(confidence, 2), "episode_ids": (), "tags": tags}
    )


def select(entries: list[Entry], room: int) -> list[Entry]:
    """A quarter for the longest-lived, half spread over subjects, and the best of the rest."""
    best = sorted(entries, key=lambda entry: -(entry.confidence or 0))
    chosen = {
        entry.id: entry for entry in sorted(best, key=lambda entry: entry.generation)[: room // 4]
    }
    subjects: dict[object, list[Entry]] = {}
    for entry in best:
        subjects.setdefault((entry.type, entry.claim and entry.claim.effect), []).append(entry)
    in_turn = [entry for entry in chain.from_iterable(zip_longest(*subjects.values())) if entry]
    for candidates, limit in ((in_turn, room * 3 // 4), (best, room)):
        for entry in candidates:
            if len(chosen) < limit:
                chosen.setdefault(entry.id, entry)
    return list(chosen.values())


def inherit(state: State, out: Outcome, inheritance: Inheritance) -> None:
    if len(inheritance.corrector) == SLOTS:
        state.oracle.correctors = [Corrector.taught(lessons) for lessons in inheritance.corrector]
    if inheritance.forecast:
        state.forecaster.inherit(inheritance.forecast)
    if inheritance.heritage:
        traits.inherit(state, inheritance.heritage)
    habits.inherit(state, inheritance.payoffs)
    pairs = zip(state.affect.temperament, inheritance.mood, strict=True)
    state.affect.temperament = Pad(*(round(nature + mood / 2, 3) for nature, mood in pairs))

    ids = {entry.id: state.bump("entry") for entry in inheritance.entries}
    for old in inheritance.entries:
        confidence = min((old.confidence or 0) * _HANDOVER, _MOST_INHERITED_CONFIDENCE)
        confidence = round(confidence / 2 if _SUSPECT in old.tags else confidence, 2)
        parent_id = ids.get(old.parent_id or 0)
        entry = old.model_copy(
            update={
                "id": ids[old.id],
                "at": out.at,
                "origin": Origin(
                    kind="ancestor",
                    id=old.id,
                    golem_id=inheritance.golem_id,
                    dream_born=old.origin.dreamed,
                ),
                "parent_id": parent_id,
                "rank": "shadow" if old.rank else None,  # every heuristic must be proved again
                "status": "tentative",
                "confidence": confidence,
                "peak_confidence": confidence,
                "validated": 0,
                "contradicted": 0,
                "strength": 1.0,
                "verdict": "untried",
                "acted_on": False,
                "tested_age": 0,
            }
        )
        if entry.rule and not taught_rules.has_room_for(state, entry.rule):
            continue
        state.grimoire.write(out, entry)
        if entry.rule:
            taught_rules.follow(state, entry, entry.rule)
        elif entry.type == "heuristic" and entry.method and parent_id:
            under = tuple(tag for tag in entry.tags if tag != _SUSPECT)
            state.desk.rules.append(
                Rule(entry.id, parent_id, entry.title, entry.method, under, confidence)
            )
    for stain in inheritance.bloodstains:
        bloodstains.receive(
            state,
            out,
            stain,
            round(0.7 * _HANDOVER ** max(1, state.generation - stain.generation), 2),
        )
    state.study.curated_up_to = state.count("entry")
    curator.choose_watches(state)
    if rules := state.desk.rules:
        playbook.publish(
            state, out, [f"“{rule.title}” was inherited, and starts in shadow." for rule in rules]
        )
