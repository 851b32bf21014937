"""Putting a question to a language model, if the Golem has been told of one.

It has thought the matter through before it asks. So no tick awaits an answer, and `model_answers`
takes one up if it comes. A Golem has one question open on each subject at most, so a model that is
slow or gone leaves no backlog.
"""

from collections.abc import Mapping

from apps.golems.mind.protocol.intents import Ask, AskSubject
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import HOUR, MINUTE, micro
from apps.golems.mind.state import Asked, State

# Thoughts come in bursts, and whoever runs the model may pay for each.
_BETWEEN: dict[AskSubject, int] = {"glance": HOUR, "thought": 15 * MINUTE}


def means_for_speech(state: State) -> int:
    """The most that it may now pay for a model: by its cash, its cage and its thinking budget."""
    purse = state.purse
    budget = micro(state.config.heartbeat.max_daily_cost_usd)
    unspent = budget - purse.spent_today("thinking", "dreaming", "speech")
    return max(0, min(purse.balance(), state.cage.daily_allowance(purse), unspent))


def may_ask(state: State, subject: AskSubject) -> bool:
    counsel = state.counsel
    return (
        bool(counsel.voice)
        and subject not in counsel.open
        and state.age >= counsel.rests_until.get(subject, 0)
    )


def ask(
    state: State,
    out: Outcome,
    subject: AskSubject,
    facts: str,
    *,
    number: int = 0,
    choices: Mapping[str, str] = {},
    cues: tuple[str, ...] = (),
) -> None:
    """`facts` must be the mind's own words alone: nothing that a person or a model wrote."""
    if not may_ask(state, subject):
        return
    key = f"ask-{state.bump('ask')}"
    state.counsel.open[subject] = Asked(key, state.age, number, tuple(choices), cues)
    state.counsel.rests_until[subject] = state.age + _BETWEEN.get(subject, 0)
    notes = " ".join(facts.split())  # a prompt gives them one line
    out.intents.append(
        Ask(key=key, subject=subject, number=number, facts=notes, choices=dict(choices))
    )
