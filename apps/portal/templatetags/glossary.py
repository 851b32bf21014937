"""Terms that explain themselves in place."""

import re
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from apps.voice.glossary import GLOSSARY, KEYS_BY_WORD

_TERMS = re.compile(rf"\b({'|'.join(KEYS_BY_WORD)})\b")


register = template.Library()


@register.simple_tag
def term(key: str, text: str = "") -> SafeString:
    name, _ = GLOSSARY[key]
    return format_html(
        '<button type="button" class="term" popovertarget="term-{}">{}</button>', key, text or name
    )


@register.simple_tag
@cache
def term_popovers() -> SafeString:
    """The popover that each `term` opens."""
    return format_html_join(
        "",
        '<p id="term-{}" class="meaning" popover><b>{}.</b> {}</p>',
        ((key, *meaning) for key, meaning in GLOSSARY.items()),
    )


@register.filter
def explained(text: str) -> SafeString:
    """`text`, with each term of art in it able to explain itself."""
    pieces = _TERMS.split(text)  # every other piece is a term
    return format_html_join(
        "",
        "{}",
        ((term(KEYS_BY_WORD[each], each) if at % 2 else each,) for at, each in enumerate(pieces)),
    )
