"""Rarity, decay and death, as pieces that other pages include."""

from typing import Any, NamedTuple

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.golems import spectre_looks, stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import PHASES
from apps.golems.models import Golem
from apps.golems.spectre import Condition
from apps.golems.spectre.rarity import GIFTS, LONGEST_PITY, odds
from apps.portal.memorial import epitaphs
from apps.portal.spectre import embedding

register = template.Library()

MOST_UNMOURNED_SHOWN = 6


class Chance(NamedTuple):
    rarity: str
    gift: str
    usual: float
    next: float
    held: int


@register.simple_tag
def rarity_odds(user: User | AnonymousUser, held: dict[str, int] | None = None) -> dict[str, Any]:
    streak = spectre_looks.commons_in_a_row(user if user.is_authenticated else None)
    counts, usual = held or {}, odds(0)
    return {
        "streak": streak,
        "longest": LONGEST_PITY,
        "chances": [
            Chance(name, GIFTS[name], 100 * usual[name], 100 * chance, counts.get(name, 0))
            for name, chance in odds(streak).items()
        ],
    }


@register.simple_tag
def unmourned(user: User | AnonymousUser) -> QuerySet[Golem]:
    """Those of the reader's Golems whose deaths they have not seen."""
    dead = Golem.objects.dead().filter(owner_id=user.pk or 0, mourning=Golem.Mourning.UNSEEN)
    return dead.only("name", "died_at").order_by("-died_at")[:MOST_UNMOURNED_SHOWN]


@register.simple_tag
def fading_money(golem: Golem) -> str:
    """What drifts in the margins: its balance, what it spends in a day, and each cost so far."""
    vitals = golem.vitals
    costs = (f"−{words.dollars(cost)}" for cost in vitals.costs.values() if cost)
    return " ".join(
        (words.dollars(vitals.balance), f"−{words.dollars(vitals.burn_per_day)}", *costs)
    )


@register.simple_tag(takes_context=True)
def last_rites(context: template.Context, golem: Golem) -> dict[str, Any]:
    """What the cinematic is drawn from."""
    owner = context["is_owner"]
    testament = context.get("testament") or stored_records.one(golem.pk, Testament, 1)
    if testament is None:
        return {}
    # Death itself makes every Golem Terminal, so its last phase is that of the hour before.
    phase = stored_records.newest(golem.pk, Hour, 2)[-1].phase
    last = Condition(golem.condition.emotion, PHASES.index(phase))
    shores = {"Library": not golem.is_resident, "Clade": bool(testament.bloodstain)}
    shores["Lethe"] = "lethe" in golem.shared and (owner or golem.is_resident)
    return {
        "form_url": embedding.form_url(golem, stone=1),
        "pose": embedding.pose_json(golem, last),
        "obituary": epitaphs.obituary(testament),
        "epitaph": epitaphs.epitaph(testament, in_its_words=owner or "last_words" in golem.shared),
        "entries": testament.inheritance.size,
        "shores": ["An heir", *(name for name, reached in shores.items() if reached)],
    }
