from typing import Any, cast

from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest

from apps.accounts.models import User
from apps.accounts.time_zones import zone_names


class ZoneField(forms.CharField):
    """Takes "new york" and "europe/paris" as well as the exact name."""

    widget = forms.TextInput({"list": "zones", "autocomplete": "off", "spellcheck": "false"})

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        wanted = typed.replace(" ", "_").casefold()
        whole = (name for name in zone_names() if name.casefold() == wanted)
        city = (name for name in sorted(zone_names()) if name.casefold().endswith(f"/{wanted}"))
        if not typed or (found := next(whole, None) or next(city, None)):
            return typed and str(found)
        raise forms.ValidationError(f"No zone is named {typed}. Try a large city, such as Lisbon.")


class PreferencesForm(forms.ModelForm[User]):
    time_zone = ZoneField(required=False, help_text="Leave it empty to follow this browser.")

    class Meta:
        model = User
        fields = ("time_zone", "toasts", "shortcuts", "decay")
        widgets = {"toasts": forms.RadioSelect}
        labels = {
            "toasts": "News that may interrupt you",
            "shortcuts": "Keyboard shortcuts",
            "decay": "Let pages decay",
        }
        help_texts = {
            "toasts": "Whatever does not interrupt you leaves an unread mark.",
            "shortcuts": "Single keys move between pages. Press ? for the list.",
            "decay": "A dying Golem's pages narrow, blur and tear. It is only paint.",
        }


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
