"""The picture of Solaris, which the front page shows too."""

from typing import Any

from django.http import HttpRequest

from apps.golems.models import Golem
from apps.market.models import WorldClock
from apps.portal.solaris import lights
from apps.world import solaris

FORECASTS: dict[solaris.Weather, tuple[str, str]] = {
    "storm": ("Storm", "The living are roused, and unhappy."),
    "aurora": ("Aurora", "The living are roused, and glad."),
    "calm": ("Calm sea", "The living are quiet, and content."),
    "fog": ("Fog", "The living are quiet, and low."),
    "scattered": ("Scattered", "Their moods lean no one way."),
}


def sea_for(request: HttpRequest) -> dict[str, Any]:
    """The context of `solaris/sea.html`."""
    now = WorldClock.objects.values_list("now", flat=True).first() or 0  # it may not have begun
    sea = solaris.sea(now)
    mine = Golem.objects.living().filter(owner_id=request.user.pk or 0).values_list("pk", flat=True)
    clade_lights = lights.clade_lights(sea, now, set(mine))
    return {
        "now": now,
        "sea": sea,
        "clade_lights": [each for each in clade_lights if each.name or each.sunken],
        "lamps": lights.lamps_svg(clade_lights),
        "tones": lights.TONES,
        "forecast": FORECASTS[sea.weather],
    }
