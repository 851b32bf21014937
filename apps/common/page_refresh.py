from django.http import HttpRequest


def is_refresh(request: HttpRequest) -> bool:
    """Whether an open page is fetching itself again, which is no act of its reader's."""
    return "Bardo-Refresh" in request.headers
