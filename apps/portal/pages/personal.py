"""Taking one's data away, and leaving."""

from tempfile import TemporaryFile
from typing import Any, cast

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of
from apps.nfts.models import Token
from apps.operations.personal_data import account_deletion, export

SECONDS_BETWEEN_EXPORTS = 60
ERASED = "Your account is deleted."
WAITING = (
    "Your account is closed, and your Golems are hidden. Their records are erased as soon as the"
    " money in their on-chain purses has gone back to you."
)


class LeavingForm(forms.Form):
    username = forms.CharField(label="Your username", help_text="Type it, to be sure.")
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(*args)
        self.request, self.user = request, cast(User, request.user)
        if not self.user.has_usable_password():  # they sign in with a wallet
            del self.fields["password"]

    def clean_username(self) -> None:
        if self.cleaned_data["username"].casefold() != self.user.username.casefold():
            raise forms.ValidationError(f"You are signed in as {self.user.username}.")

    def clean_password(self) -> None:
        # Through allauth, so that guesses here count against its limit on failed sign-ins.
        credentials = {"username": self.user.username, "password": self.cleaned_data["password"]}
        if get_adapter(self.request).authenticate(self.request, **credentials) != self.user:
            raise forms.ValidationError("That is not your password.")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def export_data(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "house/export.html")
    if not cache.add(f"export:{request.user.pk}", True, SECONDS_BETWEEN_EXPORTS):
        messages.error(request, "You may take one export a minute. Try again shortly.")
        return render(request, "house/export.html", status=429)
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
        return redirect("landing")
    context = {
        "form": form,
        "living": user.golems.living().only("name"),
        "minted": Token.objects.minted().filter(golem__owner=user).count(),
        "addresses": addresses_of(user),
    }
    return render(request, "house/leave.html", context)
