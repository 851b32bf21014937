"""Parts of the world that other pages include."""

from collections.abc import Iterable
from typing import Any

from django import template

from apps.golems.models import Golem
from apps.portal.lineage import chart_strips
from apps.world import learning_speed

register = template.Library()

MOST_GENERATIONS = 24


@register.inclusion_tag("lineage/learning_chart.html", takes_context=True)
def learning_chart(context: template.Context, line: Iterable[Golem]) -> dict[str, Any]:
    """`line` holds the Golems that this reader may see, with their vitals, the eldest first."""
    golems = list(line)[-MOST_GENERATIONS:]
    owner = all(golem.is_owned_by(context["request"].user) for golem in golems)
    ranked = all(golem.is_resident or "leaderboards" in golem.shared for golem in golems)
    strips = chart_strips.strips(learning_speed.of_line(golems), owner=owner, ranked=ranked)
    return {"golems": golems, "strips": strips}
