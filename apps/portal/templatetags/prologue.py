"""The world's first days, and the operator's skips."""

from django import template
from django.contrib.auth.models import AnonymousUser

from apps.accounts.models import User
from apps.world import prologue, skipping
from apps.world.models import Egg

register = template.Library()

register.simple_tag(prologue.progress, name="prologue_progress")
register.simple_tag(skipping.under_way, name="skip_under_way")


@register.simple_tag
def waiting_eggs(user: User | AnonymousUser) -> list[Egg]:
    return list(user.eggs.filter(golem=None)) if user.is_authenticated else []
