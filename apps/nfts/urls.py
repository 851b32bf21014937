from django.urls import path, re_path

from apps.nfts import gateway, views
from apps.nfts.unixfs import CID_PATTERN

urlpatterns = [
    re_path(rf"^ipfs/(?P<cid>{CID_PATTERN})(?:/(?P<path>.*))?$", gateway.serve, name="ipfs"),
    path("tokens/<number:token_id>/metadata.json", views.metadata, name="token-metadata"),
    path("tokens/<number:token_id>/download/", views.download, name="token-download"),
]
