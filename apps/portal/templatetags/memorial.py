"""Deaths, as pieces that other pages include."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.engagement.metrics import farewells
from apps.golems import stored_records
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import PHASES
from apps.golems.models import Golem
from apps.golems.spectre import Condition
from apps.portal.memorial import epitaphs
from apps.portal.spectre import embedding

register = template.Library()
register.simple_tag(farewells.scores_to_offer, name="farewell_scores")

MOST_DEATHS_SHOWN = 6


@register.simple_tag
def unseen_deaths(user: User | AnonymousUser) -> QuerySet[Golem]:
    """Those of the reader's Golems whose deaths they have not seen."""
    dead = Golem.objects.dead().filter(owner_id=user.pk or 0, mourning=Golem.Mourning.UNSEEN)
    return dead.only("name", "died_at").order_by("-died_at")[:MOST_DEATHS_SHOWN]


@register.simple_tag(takes_context=True)
def death_scene(context: template.Context, golem: Golem) -> dict[str, Any]:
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
