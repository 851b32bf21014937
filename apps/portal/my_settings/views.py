"""A person's own settings: display, export and deleting the account."""

from tempfile import TemporaryFile
from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from apps.accounts import preferences
from apps.accounts.models import User
from apps.accounts.time_zones import zone_names
from apps.bazaar.collectors.wallets import addresses_of
from apps.nfts.models import Token
from apps.operations.personal_data import account_deletion, export
from apps.portal.my_settings.forms import LeavingForm, PreferencesForm


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    # A copy, since a form that fails would leave its values on the user whom this page is for.
    form = PreferencesForm(
        request.POST if request.POST.get("act") == "save" else None,
        instance=User.objects.get(pk=user.pk),
    )
    if form.is_valid():
        preferences.change(user, **form.cleaned_data)
        messages.success(request, "Your settings are saved.")
        return redirect("my_settings:index")
    return render(request, "my_settings/index.html", {"form": form, "zones": sorted(zone_names())})


SECONDS_BETWEEN_EXPORTS = 60
ERASED = "Your account is deleted."
WAITING = (
    "Your account is closed, and your Golems are hidden. Their records are erased as soon as the"
    " money in their on-chain purses has gone back to you."
)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def export_data(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "my_settings/export_data.html")
    if not cache.add(f"export:{request.user.pk}", True, SECONDS_BETWEEN_EXPORTS):
        messages.error(request, "You may take one export a minute. Try again shortly.")
        return render(request, "my_settings/export_data.html", status=429)
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    export.write(cast(User, request.user), file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="bardo-account.zip")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = LeavingForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        is_erased = account_deletion.depart(user)
        auth.logout(request)
        messages.success(request, ERASED if is_erased else WAITING)
        return redirect("landing:index")
    context = {
        "form": form,
        "living": user.golems.living().only("name"),
        "minted": Token.objects.minted().filter(golem__owner=user).count(),
        "addresses": addresses_of(user),
    }
    return render(request, "my_settings/delete_account.html", context)
