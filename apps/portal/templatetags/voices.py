"""Saying which voice spoke."""

from typing import Any

from django import template

from apps.golems.models import Golem
from apps.voice.models import Telling

register = template.Library()


@register.inclusion_tag("talk/spoken.html")
def spoken(golem: Golem, subject: str, number: int, text: str) -> dict[str, Any]:
    """A dream or last words: as a model told them if one did, and otherwise as `text`."""
    telling = Telling.objects.filter(golem=golem, subject=subject, number=number).first()
    return {"telling": telling, "text": text}
