"""Who may open a Golem's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from apps.events import log
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Record
from apps.golems.models import Golem
from apps.portal.arrivals import visit_of

PAGE_LENGTH = 40

Rest = ParamSpec("Rest")
Shape = TypeVar("Shape", bound=Record)
GolemView = Callable[Concatenate[HttpRequest, Golem, Rest], HttpResponse]


def anyone(view: GolemView[Rest]) -> Callable[..., HttpResponse]:
    """Turns the route's `golem_id` into a Golem. To strangers, a hidden one does not exist."""

    @wraps(view)
    def with_golem(request: HttpRequest, golem_id: int, **rest: Any) -> HttpResponse:
        golem = get_object_or_404(Golem.objects.seen_by(request.user).with_vitals(), pk=golem_id)
        return view(request, golem, **rest)  # type: ignore[call-arg]

    return with_golem


def owner_only(view: GolemView[Rest]) -> Callable[..., HttpResponse]:
    """As `anyone`, for its owner alone. Staff are strangers here."""

    @wraps(view)
    def checked(request: HttpRequest, golem: Golem, /, **rest: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            # After signing in, a browser comes back by GET, which an action would refuse.
            is_page = request.method in ("GET", "HEAD")
            back = request.get_full_path() if is_page else reverse("hearth", args=[golem.pk])
            return redirect_to_login(back)
        if not golem.is_owned_by(request.user):
            raise PermissionDenied(f"Only the owner of {golem} may open this.")
        return view(request, golem, **rest)  # type: ignore[call-arg]

    return anyone(checked)


def golem_page(request: HttpRequest, golem: Golem, template: str, **context: Any) -> HttpResponse:
    context |= {
        "visit": context["visit"] if "visit" in context else visit_of(request, golem),
        "golem": golem,
        "vitals": golem.vitals,
        "is_owner": golem.is_owned_by(request.user),
        # Read before the template runs its queries, so that the socket can miss nothing.
        "log_head": log.head(golem.pk).last_sequence,
    }
    return render(request, template, context)


def record_or_404(golem: Golem, shape: type[Shape], number: int) -> Shape:
    record = stored_records.one(golem.pk, shape, number)
    if record is None:
        raise Http404
    return record


def page_of(request: HttpRequest, rows: Any, length: int = PAGE_LENGTH) -> Page[Any]:
    return Paginator(rows, length).get_page(request.GET.get("page"))


def origin_of(request: HttpRequest) -> str:
    """The portal's address as this browser has it, though a proxy may have taken off its TLS."""
    scheme = "https" if settings.PUBLIC_URL.startswith(f"https://{request.get_host()}") else None
    return f"{scheme or request.scheme}://{request.get_host()}"
