"""Knowledge from other Golems: taking it in, and saying how it fared.

Only claims, the names of strategies and written rules travel. The reader words them itself, so no
Golem's text reaches another. A written rule comes only from its owner's Library, with its name.
"""

from typing import Any

from apps.golems.mind.learning import playbook, recording, taught_rules
from apps.golems.mind.protocol import cues, language, words
from apps.golems.mind.protocol.confidence import CONTRADICTED_SHARE, LEAST_TESTS, VALIDATED_SHARE
from apps.golems.mind.protocol.cues import entry_title
from apps.golems.mind.protocol.events.kin import (
    BorrowedJudged,
    BorrowedUsed,
    CladeTaught,
    LetheDrunk,
    LibraryEquipped,
)
from apps.golems.mind.protocol.legacy import Lore
from apps.golems.mind.protocol.letters import Teaching
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry, Origin
from apps.golems.mind.protocol.taught import key_of
from apps.golems.mind.protocol.terms import Channel, Claim, EntryType
from apps.golems.mind.state import Rule, State, WatchedClaim
from apps.golems.mind.trading.strategies import SIGNALS

_HEARD: dict[Channel, str] = {
    "clade": "I had this from a sibling",
    "lethe": "I drew this from Lethe",
    "library": "I had this from the Library",
}


def take(state: State, out: Outcome, teaching: Teaching) -> None:
    """Take in whatever it does not already hold, and has not lately given up."""
    taken = [
        entry for lore in teaching.lore if (entry := _take_one(state, out, teaching.channel, lore))
    ]
    if not taken:
        return
    if rules := [entry for entry in taken if entry.type == "heuristic"]:
        changes = [f"“{rule.title}” was borrowed, and starts in shadow." for rule in rules]
        playbook.publish(state, out, changes)
    what = f"“{taken[0].title}”" if len(taken) == 1 else words.count(len(taken), "entry", "entries")
    ids: dict[str, Any] = {
        "entry_ids": tuple(entry.id for entry in taken),
        "source_ids": tuple(entry.origin.id for entry in taken),
    }
    if sibling := teaching.sibling:
        text = f"{sibling.name} shared {what} with me. Prices will say what that is worth."
        out.events.append(
            CladeTaught(text=text, sibling_id=sibling.golem_id, hue=sibling.hue, **ids)
        )
    elif teaching.channel == "lethe":
        text = f"I drew {what} from Lethe, where strangers leave beliefs. I half believe it."
        out.events.append(LetheDrunk(text=text, **ids))
    else:
        text = f"My owner gave me {what} from the Library, to be proved again."
        out.events.append(LibraryEquipped(text=text, **ids))


def _take_one(state: State, out: Outcome, channel: Channel, lore: Lore) -> Entry | None:
    if lore.rule:
        return _take_written(state, out, channel, lore, lore.rule)
    if lore.type == "heuristic":
        return _take_rule(state, out, channel, lore)
    if lore.claim is None or lore.claim in recording.known_claims(state, lore.type):
        return None
    return _take_claim(state, out, channel, lore, lore.type, lore.claim, verdict="untried")


def _take_claim(
    state: State,
    out: Outcome,
    channel: Channel,
    lore: Lore,
    kind: EntryType,
    claim: Claim,
    **more: Any,
) -> Entry:
    text = f"{words.capital(cues.stated(claim))}. {_HEARD[channel]}, and must test it myself."
    title = entry_title(kind, claim)
    entry = _copy(
        state, out, channel, lore, kind, title, text, claim=claim, tags=claim.cues, **more
    )
    state.study.watches.append(WatchedClaim(entry.id, claim, lore.confidence, kind == "warning"))
    return entry


def _take_written(
    state: State, out: Outcome, channel: Channel, lore: Lore, rule: language.Rule
) -> Entry | None:
    if taught_rules.held(state, key_of(rule)) or not taught_rules.has_room_for(state, rule):
        return None
    heuristic = taught_rules.write_down(
        state,
        out,
        rule,
        _origin(channel, lore),
        f"{_HEARD[channel]}.",
        method=lore.method,
        confidence=lore.confidence,
        verdict="untried",
    )
    return state.grimoire.entries[heuristic.entry_id]


def _take_rule(state: State, out: Outcome, channel: Channel, lore: Lore) -> Entry | None:
    """A heuristic comes with the idea behind it, and starts in shadow like any other."""
    rules, under = state.desk.rules, lore.claim.cues if lore.claim else ()
    known = any((rule.method, rule.cues) == (lore.method, under) for rule in rules)
    if known or state.desk.is_full or lore.method in (None, "taught", "variation"):
        return None
    if lore.method != "intuition":
        plan = SIGNALS[lore.method]
        text = f"{plan.idea}. {_HEARD[channel]}."
        kind: EntryType = "strategy_fragment"
        idea = _copy(state, out, channel, lore, kind, plan.idea, text, method=lore.method)
    elif lore.claim:
        held = (each for each in state.grimoire.beliefs() if each.type == "insight")
        twin = next((each for each in held if each.claim == lore.claim), None)
        idea = twin or _take_claim(state, out, channel, lore, "insight", lore.claim)
    else:
        return None
    title, text = playbook.wording(lore.method, under)
    entry = _copy(
        state,
        out,
        channel,
        lore,
        "heuristic",
        title,
        text,
        parent_id=idea.id,
        method=lore.method,
        rank="shadow",
        tags=under,
        verdict="untried",
    )
    rules.append(Rule(entry.id, idea.id, title, lore.method, under, lore.confidence))
    return entry


def _copy(
    state: State,
    out: Outcome,
    channel: Channel,
    lore: Lore,
    kind: EntryType,
    title: str,
    text: str,
    **more: Any,
) -> Entry:
    return recording.add_entry(
        state, out, kind, title, text, _origin(channel, lore), confidence=lore.confidence, **more
    )


def _origin(channel: Channel, lore: Lore) -> Origin:
    return Origin(
        kind=channel, id=lore.source_id, golem_id=lore.author_id, dream_born=lore.dream_born
    )


def judge(state: State, out: Outcome, entry: Entry) -> None:
    """After new evidence, say whether a borrowed entry has held up, if that has changed."""
    if entry.verdict is None or entry.tests < LEAST_TESTS:
        return
    share = entry.validated / entry.tests
    if CONTRADICTED_SHARE < share < VALIDATED_SHARE:
        return
    held = share >= VALIDATED_SHARE
    verdict = "validated" if held else "contradicted"
    if verdict != entry.verdict:
        state.grimoire.revise(out, entry, verdict=verdict)
        text = (
            f"“{entry.title}”, which I was given, has {'held' if held else 'not held'} up:"
            f" right {words.count(entry.validated, 'time')} in {entry.tests}."
        )
        out.events.append(BorrowedJudged(text=text, validated=held, **_source(entry)))


def act_on(state: State, out: Outcome, entry_id: int) -> None:
    """Money moved, or was held back, because of this entry and the one that it was drawn from."""
    entries = state.grimoire.entries
    acted = entries.get(entry_id)
    for entry in (acted, entries.get(acted.parent_id or 0) if acted else None):
        if entry and entry.verdict and not entry.acted_on:
            state.grimoire.revise(out, entry, acted_on=True)
            text = f"For the first time I acted on “{entry.title}”, which I was given."
            out.events.append(BorrowedUsed(text=text, **_source(entry)))


def _source(entry: Entry) -> dict[str, Any]:
    origin = entry.origin
    return {
        "channel": origin.kind,
        "entry_id": entry.id,
        "source_id": origin.id,
        "author_id": origin.golem_id,
        "dream_born": origin.dream_born,
    }
