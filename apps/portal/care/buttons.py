"""What an owner can do for a Golem. Each act is a letter, read at its next heartbeat."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django import forms

from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems import inbox
from apps.golems.mind.protocol import letters, words
from apps.golems.mind.protocol.letters import Letter
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem, InboxLetter
from apps.portal.care.forms import FeedForm, PauseForm, PressForm, SteerForm

PRESSES = Limit(120, "pressed records", "an hour")


class Act(NamedTuple):
    letter: Letter
    notice: str


def _feed(golem: Golem, chosen: dict[str, Any]) -> Act:
    amount = int(chosen["amount"] * DOLLAR)
    return Act(letters.Feed(amount=amount), f"{words.dollars(amount)} is on its way to {golem}.")


def _steer(golem: Golem, chosen: dict[str, Any]) -> Act:
    return Act(letters.Steer(**chosen), f"{golem} will answer at its next heartbeat.")


def _pause(golem: Golem, chosen: dict[str, Any]) -> Act:
    change = "stop buying" if chosen["paused"] else "trade again"
    return Act(letters.Pause(**chosen), f"{golem} will {change}.")


def _press(golem: Golem, chosen: dict[str, Any]) -> Act:
    vitals = golem.vitals
    if vitals.next_press_at > vitals.due_at:
        wait = words.span(vitals.next_press_at - vitals.at)
        raise Refusal(f"{golem} can press its next record in {wait} of world time.")
    if golem.inbox.filter(read_at=None, kind="press").exists():
        raise Refusal(f"{golem} is about to press a record already.")
    PRESSES.spend(golem.owner_id)
    return Act(letters.Press(**chosen), "Its next heartbeat will be pressed.")


def _retire(golem: Golem, chosen: dict[str, Any]) -> Act:
    return Act(letters.Retire(), f"{golem} is let go.")


_ACTS: dict[str, tuple[type[forms.Form], Callable[[Golem, dict[str, Any]], Act]]] = {
    "feed": (FeedForm, _feed),
    "steer": (SteerForm, _steer),
    "pause": (PauseForm, _pause),
    "press": (PressForm, _press),
    "retire": (forms.Form, _retire),
}


def perform(golem: Golem, name: str, data: Mapping[str, Any]) -> tuple[InboxLetter, str]:
    """Do what the button `name` does with its form's `data`. Gives the letter and a notice."""
    form_class, act = _ACTS[name]
    form = form_class(data)
    if not form.is_valid():
        raise Refusal(
            " ".join(f"{field.label}: {error}" for field in form for error in field.errors)
        )
    letter, notice = act(golem, form.cleaned_data)
    return inbox.post_from_person(golem, letter), notice
