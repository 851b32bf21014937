import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def ticked(text: str) -> SafeString:
    """An OpenAPI description, whose only Markdown is `code`."""
    return mark_safe(re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)))
