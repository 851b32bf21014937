"""Showing a rule that is written in the rule language."""

from django import template

from apps.golems.mind.protocol import taught
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.language.spelling import figure
from apps.portal.rules.forms import editor_url

register = template.Library()
register.filter("rule_key", taught.key_of)
register.filter("rule_title", taught.title_of)
register.filter("editor_url", editor_url)


@register.filter
def rule_lines(rule: Rule) -> list[tuple[str, str]]:
    """Each field that it has, as its owner typed it."""
    lines = [("bar", rule.bar), *((field, rule.text(field)) for field in rule.trees())]
    return [*lines, ("hold_hours", figure(rule.hold_hours))] if rule.hold_hours else lines
