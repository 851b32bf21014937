"""Who may open a page: anyone, a Golem's owner, or the operator."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from apps.accounts.second_factor import is_operator
from apps.golems.models import Golem

Rest = ParamSpec("Rest")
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
            back = request.get_full_path() if is_page else reverse("hearth:index", args=[golem.pk])
            return redirect_to_login(back)
        if not golem.is_owned_by(request.user):
            raise PermissionDenied(f"Only the owner of {golem} may open this.")
        return view(request, golem, **rest)  # type: ignore[call-arg]

    return anyone(checked)


OperatorView = Callable[..., HttpResponse]


def operator_only(view: OperatorView) -> OperatorView:
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not is_operator(request):
            raise PermissionDenied("Only the portal's operator may open this.")
        return view(request, **arguments)

    return checked
