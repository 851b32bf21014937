"""Which socket answers which address, and who may open one."""

from typing import Any

from channels.middleware import BaseMiddleware
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import path, re_path

from apps.portal.sockets.golems import EventStream, SongStream
from apps.portal.sockets.news import NewsStream
from apps.portal.sockets.relay import WithRelayPool


class SameOrigin(BaseMiddleware):
    """Turns away other sites' pages, even on this host. Programs send no origin, and may enter."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get(b"origin")
        ours = [f"{scheme}://{headers.get(b'host')}" for scheme in ("http", "https")]
        if origin is not None and origin not in (*ours, *settings.CSRF_TRUSTED_ORIGINS):
            return await WebsocketDenier()(scope, receive, send)
        return await super().__call__(scope, receive, send)


routes: list[Any] = [
    path("ws/golems/<int:golem_id>/", EventStream.as_asgi()),  # type: ignore[arg-type]
    path("ws/golems/<int:golem_id>/song/", SongStream.as_asgi()),  # type: ignore[arg-type]
    path("ws/news/", NewsStream.as_asgi()),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
sockets = SameOrigin(WithRelayPool(CookieMiddleware(URLRouter(routes))))
