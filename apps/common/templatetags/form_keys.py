"""Takes the place of Django's `{% csrf_token %}`, so that no form can be written without a key."""

from secrets import token_urlsafe

from django.template import Context, Library
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from apps.common.submissions.records import KEY_FIELD

register = Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">',
        CsrfTokenNode().render(context),
        KEY_FIELD,
        token_urlsafe(16),
    )
