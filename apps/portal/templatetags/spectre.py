"""A Spectre, and the odds of each rarity."""

from typing import Any, NamedTuple

from django import template
from django.contrib.auth.models import AnonymousUser

from apps.accounts.models import User
from apps.golems import looks
from apps.golems.models import Golem
from apps.golems.spectre.rarity import GIFTS, LONGEST_PITY, odds
from apps.portal.spectre import embedding

register = template.Library()


@register.inclusion_tag("spectre/embed.html", takes_context=True)
def spectre(context: template.Context, golem: Golem | None, **manner: bool) -> dict[str, Any]:
    """The Golem as it is now. With no Golem, the portal's emblem."""
    return embedding.embed_context(golem, context.get("user"), **manner)


class Chance(NamedTuple):
    rarity: str
    gift: str
    usual: float
    next: float
    held: int


@register.simple_tag
def rarity_odds(user: User | AnonymousUser, held: dict[str, int] | None = None) -> dict[str, Any]:
    streak = looks.commons_in_a_row(user if user.is_authenticated else None)
    counts, usual = held or {}, odds(0)
    return {
        "streak": streak,
        "longest": LONGEST_PITY,
        "chances": [
            Chance(name, GIFTS[name], 100 * usual[name], 100 * chance, counts.get(name, 0))
            for name, chance in odds(streak).items()
        ],
    }
