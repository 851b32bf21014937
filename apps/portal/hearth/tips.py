"""The one next step that the Hearth suggests to a new owner, from what they have done so far."""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import reverse

from apps.accounts.models import User
from apps.engagement.models import Bookmark, Channel
from apps.golems.models import Golem
from apps.voice.models import Exchange

ALL = "all"


class Step(NamedTuple):
    key: str
    text: str
    action: str
    route: str
    is_done: Callable[[User], bool]
    is_ready: Callable[[Golem], bool] = lambda _: True
    is_of_golem: bool = True  # whether its route names the Golem


class Tip(NamedTuple):
    step: Step
    url: str
    is_first: bool  # no step before it has been taken or skipped


def _has_opened(section: str, **seen: int) -> Callable[[User], bool]:
    marks = Bookmark.objects.filter(section=section, **seen)
    return lambda owner: marks.filter(golem__owner=owner).exists()


STEPS = (
    Step(
        "talk",
        "Ask it how it is, or what it makes of the market.",
        "Talk to it",
        "talk:index",
        lambda owner: Exchange.objects.filter(golem__owner=owner).exists(),
    ),
    Step(
        "dream",
        "It has dreamed. See what it guessed, and whether prices agree.",
        "Read its dream",
        "dreams:index",
        _has_opened("dreams", seen__dreams__gt=0),
        lambda golem: golem.vitals.counts.dreams > 0,
    ),
    Step(
        "money",
        "See where its money is, and what living costs it.",
        "See its money",
        "vault:index",
        _has_opened("vault"),
    ),
    Step(
        "beliefs",
        "It has begun to believe things. See which, and how firmly.",
        "See its beliefs",
        "grimoire:index",
        _has_opened("grimoire", seen__insights__gt=0),
        lambda golem: golem.vitals.counts.insights > 0,
    ),
    Step(
        "rule",
        "Test a trading idea of your own on past prices. If you like the result, teach it.",
        "Test a rule",
        "rules:index",
        lambda owner: owner.backtests.exists() or owner.saved_rules.exists(),
        is_of_golem=False,
    ),
    Step(
        "news",
        "You need not keep looking. It can send its news to your phone, a chat app or your email.",
        "Set up notifications",
        "news:index",
        lambda owner: Channel.objects.filter(subscription__user=owner).exists(),
        is_of_golem=False,
    ),
)
KEYS = frozenset({ALL, *(step.key for step in STEPS)})


def tip_for(owner: User, golem: Golem) -> Tip | None:
    """What an owner did for one Golem is not suggested for the next."""
    if ALL in owner.dismissed_tips:
        return None
    for step in STEPS:
        is_open = step.key not in owner.dismissed_tips and step.is_ready(golem)
        if is_open and not step.is_done(owner):
            url = reverse(step.route, args=[golem.pk] if step.is_of_golem else [])
            return Tip(step, url, is_first=step is STEPS[0])
    return None
