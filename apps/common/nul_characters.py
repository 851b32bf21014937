"""PostgreSQL raises on a NUL in text, so no page is ever handed one."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict

View = Callable[[HttpRequest], HttpResponse]


def middleware(get_response: View) -> View:
    def without_nuls(request: HttpRequest) -> HttpResponse:
        request.path, request.path_info = _shown(request.path), _shown(request.path_info)
        request.GET, request.POST = _mended(request.GET), _mended(request.POST)  # type: ignore[assignment]
        return get_response(request)

    return without_nuls


def _mended(fields: QueryDict) -> QueryDict:
    if not any("\0" in value for _, values in fields.lists() for value in values):
        return fields
    mended = fields.copy()
    for name, values in fields.lists():
        mended.setlist(name, [_shown(value) for value in values])
    return mended


def _shown(text: str) -> str:
    """As a browser shows one: with the replacement character."""
    return text.replace("\0", "\ufffd")
