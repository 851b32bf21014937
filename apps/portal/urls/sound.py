"""Racks, and comparing two Golems through one."""

from django.urls import path, re_path

from apps.nfts.unixfs import CID_PATTERN
from apps.portal.pages import compare, rack

golem_patterns = [
    path("rack/", rack.editor, name="rack"),
    path("rack.json", rack.rack_file, name="rack-file"),
]

urlpatterns = [
    path("compare/", compare.compare, name="compare"),
    path("racks/check/", rack.check, name="rack-check"),
    path("racks/share/", rack.share, name="rack-share"),
    path("racks/presets/<slug:name>.json", rack.preset, name="preset"),
    re_path(rf"^racks/(?P<cid>{CID_PATTERN})/$", rack.shared, name="shared-rack"),
    re_path(rf"^racks/(?P<cid>{CID_PATTERN})\.json$", rack.shared_file, name="shared-rack-file"),
]
