"""Off the dev chain, a staff member's powers wait until their session has shown a second factor."""

from collections.abc import Callable
from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added, authenticator_used
from django.conf import settings
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from apps.accounts.models import User

# Holds the id of the authenticator app that the session has shown, so replacing that ends it.
SESSION_KEY = "second_factor"
STAFF_PATHS = ("/admin/", "/operator/")
# allauth would let a password alone open these, and so turn the factor off or read its codes.
FACTOR_ROUTES = (
    "mfa_deactivate_totp",
    "mfa_view_recovery_codes",
    "mfa_download_recovery_codes",
    "mfa_generate_recovery_codes",
)


def is_operator(request: HttpRequest) -> bool:
    """For an operator's powers outside `STAFF_PATHS`."""
    return request.user.is_superuser and not _is_owed(request)


def remove(user: User) -> bool:
    """For someone who has lost both their device and their recovery codes."""
    return bool(Authenticator.objects.filter(user=user).delete()[0])


class Middleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        route = request.resolver_match.url_name if request.resolver_match else None
        if route in FACTOR_ROUTES and request.user.is_authenticated and not _is_shown(request):
            return _ask_for_code(request) if _app_of(request.user.pk) else redirect("mfa_index")
        if route == "mfa_activate_totp" and _lacks_password(request):
            messages.info(request, "Set a password first. It guards the second factor's set-up.")
            return redirect(reverse("account_set_password", query={"next": request.path}))
        if not (request.path.startswith(STAFF_PATHS) and _is_owed(request)):
            return None
        if _app_of(request.user.pk):
            return _ask_for_code(request)
        messages.info(
            request, "This portal can hold real money, so its staff need a second factor."
        )
        return redirect("mfa_activate_totp")


@receiver([authenticator_added, authenticator_used])
def _note_shown(request: HttpRequest, user: User, **details: Any) -> None:
    request.session[SESSION_KEY] = _app_of(user.pk)


def _is_owed(request: HttpRequest) -> bool:
    has_powers = request.user.is_staff or request.user.is_superuser
    return bool(settings.RPC_URL) and has_powers and not _is_shown(request)


def _lacks_password(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not request.user.has_usable_password()


def _is_shown(request: HttpRequest) -> bool:
    shown = request.session.get(SESSION_KEY)
    return shown is not None and shown == _app_of(request.user.pk)


def _app_of(user_id: int | None) -> int | None:
    apps = Authenticator.objects.filter(user_id=user_id, type=Authenticator.Type.TOTP)
    found: int | None = apps.values_list("pk", flat=True).first()
    return found


def _ask_for_code(request: HttpRequest) -> HttpResponse:
    # The browser comes back by GET, which an action would refuse.
    back = {"next": request.get_full_path()} if request.method == "GET" else {}
    return redirect(reverse("mfa_reauthenticate", query=back))
