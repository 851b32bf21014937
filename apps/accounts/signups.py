"""Opening and closing the portal to newcomers."""

from apps.accounts.models import Gate


def are_open() -> bool:
    return not Gate.objects.filter(is_open=False).exists()


def set_open(is_open: bool) -> None:
    Gate.objects.update_or_create(id=1, defaults={"is_open": is_open})
