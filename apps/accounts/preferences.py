"""How pages look and behave for one person."""

from typing import TypedDict, Unpack

from apps.accounts.models import User


class Preferences(TypedDict, total=False):
    time_zone: str
    toasts: str
    shortcuts: bool
    decay: bool


def change(user: User, **choices: Unpack[Preferences]) -> None:
    for name, value in choices.items():
        setattr(user, name, value)
    user.save(update_fields=list(choices))


def dismiss_tip(user: User, key: str) -> None:
    user.dismissed_tips = sorted({*user.dismissed_tips, key})
    user.save(update_fields=["dismissed_tips"])
