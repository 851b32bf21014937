"""The Curator: every fifty ticks it weighs the evidence and puts the Grimoire in order."""

from apps.golems.mind.learning import playbook, recording, rule_variations, shared_knowledge
from apps.golems.mind.learning.grimoire import with_evidence
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.confidence import INVALIDATED, likeness, trust_in
from apps.golems.mind.protocol.events.learning import BeliefRevised, CuratorCycle
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import Claim
from apps.golems.mind.state import State, WatchedClaim

MOST_WATCHES = 48

_ACTIVE, _DROPPED, _ACTIONABLE = 0.6, 0.4, 0.7
_FIRM, _OVERTURNED = 0.7, 0.3
_LEAST_TESTS = 5
_CYCLES_OF_DOUBT = 3
_MOST_WARNINGS = 12
_SAME = 0.9


def curate(state: State, out: Outcome) -> None:
    saved, promoted, demoted = playbook.review(state, out)
    rule_variations.review(state)
    for watch in state.study.watches:
        if watch.results:
            entry = _weigh(state, out, watch, promoted, demoted)
            saved.append(entry.id)
            _act_on(state, out, entry, watch.claim)
    for key in saved:
        shared_knowledge.judge(state, out, state.grimoire.entries[key])
    overturned = [key for key in saved if _is_overturned(state.grimoire.entries[key])]
    merged = _merge(state, out)
    burned = _burn(state, out)
    choose_watches(state)
    out.events.append(
        CuratorCycle(
            kept=len(state.grimoire.entries),
            saved=tuple(saved),
            burned=tuple(burned),
            merged=tuple(merged),
            promoted=tuple(promoted),
            demoted=tuple(demoted),
            overturned=tuple(overturned),
        )
    )
    state.song.hear("clock.delta_tick", entries_processed=len(saved) + len(burned) + len(merged))


def _is_overturned(entry: Entry) -> bool:
    was_firm = (entry.peak_confidence or 0) >= _FIRM
    return was_firm and entry.contradicted > 0 and (entry.confidence or 0) < _OVERTURNED


def _weigh(
    state: State, out: Outcome, watch: WatchedClaim, promoted: list[int], demoted: list[int]
) -> Entry:
    entry = with_evidence(state.grimoire.entries[watch.entry_id], watch.results, state.age)
    watch.results = []
    confidence, tests = trust_in(entry, state.age), entry.tests

    active = entry.status == "active"
    if confidence < _DROPPED if active else (confidence >= _ACTIVE and tests >= _LEAST_TESTS):
        entry = entry.model_copy(update={"status": "tentative" if active else "active"})
        (demoted if active else promoted).append(entry.id)
        verdict = "I no longer trust" if active else "Prices have borne out"
        text = (
            f"{verdict} the idea that {cues.stated(watch.claim)}: right"
            f" {entry.validated} times in {tests}."
        )
        out.events.append(
            BeliefRevised(
                text=text, entry_id=entry.id, confidence=entry.confidence, confirmed=not active
            )
        )
    return state.grimoire.write(out, entry)


def _act_on(state: State, out: Outcome, entry: Entry, claim: Claim) -> None:
    """A proven insight becomes something to do, or something to avoid."""
    if (
        entry.type != "insight"
        or entry.status != "active"
        or trust_in(entry, state.age) < _ACTIONABLE
    ):
        return
    rules = state.desk.rules
    if claim.effect == "rise":
        if not state.desk.is_full and all(rule.cues != claim.cues for rule in rules):
            playbook.adopt_insight(state, out, entry, claim)
    elif claim.effect == "fall" and claim not in recording.known_claims(state, "warning"):
        text = (
            f"Do not buy {cues.condition(claim.cues)}. ETH fell afterwards"
            f" {entry.validated} times in {entry.tests}."
        )
        recording.believe(state, out, "warning", claim, text, entry.origin, parent_id=entry.id)


def _merge(state: State, out: Outcome) -> list[int]:
    grimoire, study = state.grimoire, state.study
    merged = []
    acted_on = {rule.parent_id for rule in state.desk.rules}
    for newcomer in [entry for entry in grimoire.beliefs() if entry.id > study.curated_up_to]:
        elders = (entry for entry in grimoire.entries.values() if entry.id < newcomer.id)
        twin = next((entry for entry in elders if likeness(entry, newcomer) > _SAME), None)
        # One that has been proved already has earned a page of its own.
        if (
            twin
            and newcomer.claim
            and newcomer.status == "tentative"
            and newcomer.id not in acted_on
        ):
            episode_ids = tuple(sorted({*twin.episode_ids, *newcomer.episode_ids})[-8:])
            grimoire.revise(out, twin, episode_ids=episode_ids)
            grimoire.revise(out, newcomer, status="merged", merged_into=twin.id)
            recording.discard(state, newcomer.claim)
            merged.append(newcomer.id)
    study.curated_up_to = state.count("entry")
    return merged


def _burn(state: State, out: Outcome) -> list[int]:
    # A named strategy or a written rule stays however it fares, as does a rule in mid-trade.
    lasting = [rule for rule in state.desk.rules if rule.method != "intuition" or rule.holding]
    spared = {key for rule in lasting for key in (rule.entry_id, rule.parent_id)}
    spared |= {alarm.heeding.entry_id for alarm in state.alarms}
    doubts = {
        entry.id: state.study.doubts.get(entry.id, 0) + 1
        for entry in state.grimoire.beliefs()
        if entry.id not in spared and trust_in(entry, state.age) < INVALIDATED
    }
    burned = [key for key, cycles in doubts.items() if cycles >= _CYCLES_OF_DOUBT]
    state.study.doubts = {key: cycles for key, cycles in doubts.items() if key not in burned}

    # A heuristic goes with the insight that it was drawn from.
    fallen = [
        rule for rule in state.desk.rules if rule.entry_id in burned or rule.parent_id in burned
    ]
    burned += [rule.entry_id for rule in fallen if rule.entry_id not in burned]
    for key in burned:
        entry = state.grimoire.revise(out, state.grimoire.entries[key], status="burned")
        if entry.claim:
            recording.discard(state, entry.claim)
    state.stains = [stained for stained in state.stains if stained.entry_id not in burned]
    if fallen:
        state.desk.rules = [rule for rule in state.desk.rules if rule.entry_id not in burned]
        playbook.publish(state, out, [f"“{rule.title}” was burned." for rule in fallen])
    return burned


def choose_watches(state: State) -> None:
    """Attention goes to warnings, then to trials under way, then to the longest untested."""
    watches = {watch.entry_id: watch for watch in state.study.watches}
    claims = [entry for entry in state.grimoire.entries.values() if entry.claim]
    warnings = [entry for entry in claims if entry.type == "warning"]
    warnings.sort(key=lambda entry: -trust_in(entry, state.age))
    others = [entry for entry in claims if entry.type != "warning"]
    others.sort(
        key=lambda entry: (not (entry.id in watches and watches[entry.id].trial), entry.tested_age)
    )
    state.study.watches = []
    for entry in (warnings[:_MOST_WARNINGS] + others)[:MOST_WATCHES]:
        if entry.claim:
            watch = watches.get(entry.id) or WatchedClaim(
                entry.id, entry.claim, 0.0, entry.type == "warning"
            )
            watch.confidence = round(trust_in(entry, state.age), 2)
            state.study.watches.append(watch)
