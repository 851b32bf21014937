"""The Playbook: heuristics, the rank that each has earned, and the history of both."""

from typing import Literal

from apps.golems.mind.learning import recording, rule_records
from apps.golems.mind.learning.grimoire import with_evidence
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.events.learning import (
    HeuristicDemoted,
    HeuristicFormed,
    HeuristicPromoted,
)
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry, Origin, PlaybookLine, PlaybookRevision
from apps.golems.mind.protocol.terms import RANKS, Claim, Rank, Signal
from apps.golems.mind.state import Rule, State
from apps.golems.mind.trading import approvals
from apps.golems.mind.trading.strategies import SIGNALS

_TACTICAL, _STRATEGIC, _DROPPED = 0.7, 0.85, 0.4
_LEAST_WINS = 3


def adopt_strategy(state: State, out: Outcome, name: Signal) -> None:
    """The first time that a strategy's signal fires: an episode, an idea, and a rule to try."""
    plan = SIGNALS[name]
    gist = (
        f"I first saw a chance to {words.lower(plan.title)}, at {words.price(state.senses.price)}"
    )
    episode = recording.remember(state, out, "signal", gist, vividness=0.3)
    fragment = recording.add_entry(
        state,
        out,
        "strategy_fragment",
        plan.idea,
        (
            f"{plan.idea}. The thought came to me amid"
            f" {cues.named(state.study.cues[:2])}, at {words.price(state.senses.price)}."
        ),
        Origin(kind="episode", id=episode.id),
        confidence=0.4,
        method=name,
        episode_ids=(episode.id,),
    )
    _draw_heuristic(state, out, fragment, name, ())


def adopt_insight(state: State, out: Outcome, insight: Entry, claim: Claim) -> None:
    _draw_heuristic(state, out, insight, "intuition", claim.cues)


def wording(method: Signal | Literal["intuition"], under: tuple[str, ...]) -> tuple[str, str]:
    """A heuristic's title and text."""
    if method == "intuition":
        title, when = f"Buy amid {cues.named(under)}", cues.condition(under)
        limit = "within an hour of that passing"
    else:
        plan = SIGNALS[method]
        title, when, limit = plan.title, f"when {plan.trigger}", f"after {plan.hours} hours"
    return title, f"Buy {when}. Sell at the stop or the target, or {limit}."


def _draw_heuristic(
    state: State,
    out: Outcome,
    parent: Entry,
    method: Signal | Literal["intuition"],
    under: tuple[str, ...],
) -> None:
    title, text = wording(method, under)
    entry = recording.add_entry(
        state,
        out,
        "heuristic",
        title,
        text,
        parent.origin,
        parent_id=parent.id,
        confidence=0.5,
        method=method,
        rank="shadow",
        tags=under,
    )
    state.desk.rules.append(Rule(entry.id, parent.id, title, method, under, 0.5))
    news = f"A new trading rule, “{title}”, to practise with no money first. {text}"
    out.events.append(HeuristicFormed(text=news, entry_id=entry.id, confidence=0.5))
    publish(state, out, [f"“{title}” entered in shadow."])


def review(state: State, out: Outcome) -> tuple[list[int], list[int], list[int]]:
    """Write results into heuristics and rank them again. Gives those saved, raised and lowered."""
    saved: list[int] = []
    promoted: list[int] = []
    demoted: list[int] = []
    changes = []
    for rule in state.desk.rules:
        stored = entry = state.grimoire.entries[rule.entry_id]
        if rule.results:
            entry = with_evidence(entry, rule.results, state.age, used=True)
            _credit_idea(state, out, rule)
            approvals.update_evidence(state, out, rule)
            saved.append(entry.id)
            rule.results = []
        rule.confidence = round(trust_in(entry, state.age), 2)
        previous, rule.rank = rule.rank, _earned_rank(state, rule)
        if rule.rank != previous:
            status = "tentative" if rule.rank == "shadow" else "active"
            entry = entry.model_copy(update={"rank": rule.rank, "status": status})
            rose = RANKS.index(rule.rank) > RANKS.index(previous)
            (promoted if rose else demoted).append(entry.id)
            changes.append(_announce(out, rule, previous, rose))
            approvals.ask_for_room(state, out, rule)
        elif entry is not stored:
            changes.append(
                f"Confidence in “{rule.title}” went from {stored.confidence:.0%}"
                f" to {rule.confidence:.0%}."
            )
        if entry is not stored:
            state.grimoire.write(out, entry)
    if changes:
        publish(state, out, changes)
    return saved, promoted, demoted


def _credit_idea(state: State, out: Outcome, rule: Rule) -> None:
    idea = state.grimoire.entries.get(rule.parent_id)
    if idea and idea.type == "strategy_fragment":
        state.grimoire.write(out, with_evidence(idea, rule.results, state.age))


def _earned_rank(state: State, rule: Rule) -> Rank:
    config = state.config.strategy
    if rule.wins + rule.losses < config.shadow_trades:
        return "shadow"
    held = RANKS.index(rule.rank)
    if min(rule.total_return, rule.payoff.total) > 0 and rule.wins >= _LEAST_WINS:
        if len(rule.regimes_won) >= 2 and rule.confidence >= (
            _TACTICAL if held == 3 else _STRATEGIC
        ):
            return "strategic"
        if rule.confidence >= (_DROPPED if held >= 2 else _TACTICAL):
            return "tactical"
    # Its own strategy always keeps a small stake. Any other must pay its way.
    return "candidate" if rule.method == config.name else "shadow"


def _announce(out: Outcome, rule: Rule, previous: Rank, rose: bool) -> str:
    stake = "more" if rose else "less"
    if "shadow" in (previous, rule.rank):
        stake = "money" if rose else "nothing"
    text = (
        f"I will now stake {stake} on “{rule.title}”, after {words.count(rule.wins, 'win')}"
        f" and {words.count(rule.losses, 'loss', 'losses')}, practice included."
        f" I am {rule.confidence:.0%} sure of it."
    )
    if rule.rank == "candidate":
        text += " As my own strategy, it has a small stake whatever its record."
    news = HeuristicPromoted if rose else HeuristicDemoted
    out.events.append(
        news(
            text=text,
            entry_id=rule.entry_id,
            confidence=rule.confidence,
            previous=previous,
            rank=rule.rank,
        )
    )
    return text


def lines(state: State) -> tuple[PlaybookLine, ...]:
    ranked = sorted(state.desk.rules, key=lambda rule: (-RANKS.index(rule.rank), -rule.confidence))
    return tuple(
        PlaybookLine(
            heuristic_id=rule.entry_id,
            title=rule.title,
            method=rule.method,
            rank=rule.rank,
            confidence=rule.confidence,
            wins=rule.wins,
            losses=rule.losses,
            opinion=rule_records.opinion(rule),
        )
        for rule in ranked
    )


def publish(state: State, out: Outcome, changes: list[str]) -> None:
    out.records.append(
        PlaybookRevision(
            id=state.bump("playbook"), at=out.at, lines=lines(state), changes=tuple(changes)
        )
    )
