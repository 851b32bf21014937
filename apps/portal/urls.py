"""Every folder here with a `urls.py` is a feature, and its name is its routes' namespace."""

from importlib import import_module
from pathlib import Path

from django.urls import include, path

FEATURES = [
    import_module(f"apps.portal.{file.parent.name}.urls")
    for file in sorted(Path(__file__).parent.glob("*/urls.py"))
]
urlpatterns = [path("", include(feature)) for feature in FEATURES]
