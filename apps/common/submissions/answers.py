"""A response, in a form that can be stored and given again."""

from typing import Self

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from pydantic import BaseModel, ConfigDict


class StoredResponse(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    status: int
    headers: dict[str, str]
    body: bytes | None  # None for a stream, which is gone once it is sent
    notices: list[tuple[int, str]]
    # Signing in or out changes these, and the browser may or may not have had the first answer.
    cookies_before: dict[str, str]
    cookies_after: dict[str, str]
    set_cookies: list[str]

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponseBase) -> Self:
        before = _identity(request)
        changed = {name: response.cookies[name] for name in before if name in response.cookies}
        waiting = messages.get_messages(request) if "Location" in response else []
        return cls(
            status=response.status_code,
            headers=dict(response.headers),
            body=response.content if isinstance(response, HttpResponse) else None,
            notices=[(notice.level, str(notice)) for notice in waiting],
            cookies_before=before,
            cookies_after=before | {name: cookie.value for name, cookie in changed.items()},
            set_cookies=[cookie.OutputString() for cookie in changed.values()],
        )

    def is_for(self, request: HttpRequest) -> bool:
        return _identity(request) in (self.cookies_before, self.cookies_after)

    def give(self, request: HttpRequest) -> HttpResponse:
        """Its notices are shown once, whether or not the browser still holds them."""
        held = [(notice.level, str(notice)) for notice in messages.get_messages(request)]
        for level, text in dict.fromkeys([*held, *self.notices]):
            messages.add_message(request, level, text)
        if location := self.headers.get("Location"):
            return HttpResponseRedirect(location, status=self.status, headers=self.headers)
        return HttpResponse(self.body, status=self.status, headers=self.headers)


def _identity(request: HttpRequest) -> dict[str, str]:
    names = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return {name: request.COOKIES.get(name, "") for name in names}
