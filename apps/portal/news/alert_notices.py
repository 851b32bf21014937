"""A price alert that was met is a notice on the next page that its owner opens."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from apps.common.page_refresh import is_refresh
from apps.engagement import price_alerts

View = Callable[[HttpRequest], HttpResponse]


def middleware(get_response: View) -> View:
    def with_met_alerts(request: HttpRequest) -> HttpResponse:
        is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        # Without a session, asking for the user would make caches vary on the cookie.
        may_be_member = is_page and request.session.session_key and not is_refresh(request)
        if may_be_member and request.user.is_authenticated:
            for alert in price_alerts.take_unseen(request.user):
                messages.info(request, f"{alert.headline}. {price_alerts.outcome(alert)}")
        return get_response(request)

    return with_met_alerts
