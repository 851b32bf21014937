"""What lets a browser install the portal as an app, and show its notifications."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from apps.portal.news import icons

_A_DAY = 86_400


@require_safe
@cache_control(public=True, max_age=_A_DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    pictures = [
        {
            "src": reverse("news:icon", args=[name]),
            "sizes": f"{icon.pixels}x{icon.pixels}",
            "type": "image/png",
            "purpose": icon.purpose,
        }
        for name, icon in icons.ICONS.items()
    ]
    app = {
        "id": "/",
        "name": "Bardo Portal",
        "short_name": "Bardo",
        "description": "Raise a mortal trading agent, and keep the sound of its life for ever.",
        "start_url": reverse("my_golems:index"),
        "scope": "/",
        "display": "standalone",
        "background_color": icons.VOID,
        "theme_color": icons.VOID,
        "icons": pictures,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """From the root, since a worker's scope lies under its own address."""
    script = settings.SITE_DIR / "static" / "js" / "news" / "service-worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript")


@require_safe
@cache_control(public=True, max_age=_A_DAY)
def icon(request: HttpRequest, name: str) -> HttpResponse:
    if name not in icons.ICONS:
        raise Http404
    return HttpResponse(icons.draw(icons.ICONS[name]), content_type="image/png")
