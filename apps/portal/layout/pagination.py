"""Cutting a long list into pages."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

PAGE_LENGTH = 40


def page_of(request: HttpRequest, rows: Any, length: int = PAGE_LENGTH) -> Page[Any]:
    return Paginator(rows, length).get_page(request.GET.get("page"))
