"""The care buttons, which the Care page and a conversation's `/` commands share."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django import forms

from apps.common.errors import Refusal
from apps.golems import care
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem, InboxLetter
from apps.portal.care.forms import FeedForm, PauseForm, PressForm, RiskForm, SteerForm


class Outcome(NamedTuple):
    letter: InboxLetter
    notice: str


def _feed(golem: Golem, chosen: dict[str, Any]) -> Outcome:
    amount = int(chosen["amount"] * DOLLAR)
    return Outcome(
        care.feed(golem, amount=amount), f"{words.dollars(amount)} is on its way to {golem}."
    )


def _steer(golem: Golem, chosen: dict[str, Any]) -> Outcome:
    return Outcome(care.steer(golem, **chosen), f"{golem} will answer at its next heartbeat.")


def _pause(golem: Golem, chosen: dict[str, Any]) -> Outcome:
    change = "stop buying" if chosen["paused"] else "trade again"
    return Outcome(care.pause(golem, **chosen), f"{golem} will {change}.")


def _risk(golem: Golem, chosen: dict[str, Any]) -> Outcome:
    return Outcome(care.set_risk(golem, **chosen), f"{golem} will be {chosen['risk']}.")


def _press(golem: Golem, chosen: dict[str, Any]) -> Outcome:
    return Outcome(care.press(golem, **chosen), "Its next heartbeat will be pressed.")


def _retire(golem: Golem, chosen: dict[str, Any]) -> Outcome:
    return Outcome(care.retire(golem), f"{golem} is let go.")


_BUTTONS: dict[str, tuple[type[forms.Form], Callable[[Golem, dict[str, Any]], Outcome]]] = {
    "feed": (FeedForm, _feed),
    "steer": (SteerForm, _steer),
    "pause": (PauseForm, _pause),
    "risk": (RiskForm, _risk),
    "press": (PressForm, _press),
    "retire": (forms.Form, _retire),
}


def perform(golem: Golem, name: str, data: Mapping[str, Any]) -> Outcome:
    """Do what the button `name` does with its form's `data`."""
    form_class, act = _BUTTONS[name]
    form = form_class(data)
    if not form.is_valid():
        raise Refusal(
            " ".join(f"{field.label}: {error}" for field in form for error in field.errors)
        )
    return act(golem, form.cleaned_data)
