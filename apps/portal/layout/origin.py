from django.conf import settings
from django.http import HttpRequest


def origin_of(request: HttpRequest) -> str:
    """The portal's address as this browser has it, though a proxy may have taken off its TLS."""
    scheme = "https" if settings.PUBLIC_URL.startswith(f"https://{request.get_host()}") else None
    return f"{scheme or request.scheme}://{request.get_host()}"
