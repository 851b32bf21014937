"""Opening and closing the portal to newcomers."""

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from apps.accounts.models import Gate


def are_open() -> bool:
    return not Gate.objects.filter(is_open=False).exists()


def set_open(is_open: bool) -> None:
    Gate.objects.update_or_create(id=1, defaults={"is_open": is_open})


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return are_open()
