"""A form that is posted twice is done once, and the repeat gets the first one's answer."""

from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from apps.common.submissions.answers import StoredResponse
from apps.common.submissions.records import KEY_FIELD, PostedForm

# Later than a double tap, the sender may have gone Back and meant to do it again.
DOUBLE_TAP = timedelta(seconds=5)
REPEATED = "You had sent that already, so it was not done a second time."
UNCERTAIN = (
    "You had sent that already, and the portal did not finish answering."
    " Check whether it was done before you send it again."
)
_REPEAT = "bardo.repeat"
_NEVER_KEPT = "is_never_kept"


def never_kept(response: HttpResponse) -> HttpResponse:
    """For a page that shows a secret. A repeat then runs its view, which must allow for that."""
    setattr(response, _NEVER_KEPT, True)
    return response


class Repeat(NamedTuple):
    answer: StoredResponse | None
    age: timedelta


class OnceMiddleware:
    """Listed before the session and CSRF middleware, whose cookies are part of an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or not request.POST.get(KEY_FIELD):
            return self.get_response(request)
        record = PostedForm(request)
        if first := record.claim():
            repeat = Repeat(record.answer_to(first), timezone.now() - first.received_at)
            return self._repeat(request, repeat)
        response = self.get_response(request)
        is_refused = HTTPStatus.BAD_REQUEST <= response.status_code < 500
        if is_refused or hasattr(response, _NEVER_KEPT) or "Content-Disposition" in response:
            record.release()  # a download changes nothing, and leaves its form on the screen
        else:
            record.keep(StoredResponse.of(request, response).model_dump_json())
        return response

    def _repeat(self, request: HttpRequest, repeat: Repeat) -> HttpResponseBase:
        if repeat.answer and not repeat.answer.is_for(request):
            return self.get_response(request)  # another browser's, so the usual checks refuse it
        request.META[_REPEAT] = repeat
        response = self.get_response(request)
        for cookie in repeat.answer.set_cookies if repeat.answer else []:
            response.cookies.load(cookie)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """A repeat is answered here, in place of its view, where notices can be added."""
        if _REPEAT not in request.META:
            return None
        answer, age = request.META[_REPEAT]
        if answer is None or answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            messages.warning(request, UNCERTAIN)
            return _back(request)
        if answer.body is None:
            return _back(request)
        response: HttpResponse = answer.give(request)
        if "Location" in response and age > DOUBLE_TAP:
            messages.info(request, REPEATED)
        return response


def _back(request: HttpRequest) -> HttpResponse:
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    return HttpResponseRedirect(page if is_ours else "/")
